// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(maze.Problem, search.BFS)
}
