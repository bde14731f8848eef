// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/rewrite"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(rewrite.Problem, search.BFS)
}
