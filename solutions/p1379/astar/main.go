// A* search, guided by the tiles' Manhattan distances.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(eightpuzzle.OneBoard, search.AStar(eightpuzzle.Manhattan(eightpuzzle.Ring)))
}
