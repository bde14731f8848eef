// A* search, guided by the Manhattan distance.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(maze.Problem, search.AStar(grid.Manhattan))
}
