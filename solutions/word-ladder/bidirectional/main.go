// Breadth-first search from both ends, the smaller frontier first.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/wordladder"
)

func main() {
	contest.Solve(wordladder.Problem, search.Bidirectional)
}
