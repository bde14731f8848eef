// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/wordladder"
)

func main() {
	contest.Solve(wordladder.Problem, search.BFS)
}
