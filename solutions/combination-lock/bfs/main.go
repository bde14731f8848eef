// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(lock.Problem, search.BFS)
}
