// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(eightpuzzle.OneBoard, search.BFS)
}
