// Breadth-first search from both ends, the smaller frontier first.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(lock.Problem, search.Bidirectional)
}
