// Breadth-first search from both ends, the smaller frontier first.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(maze.Problem, search.Bidirectional)
}
