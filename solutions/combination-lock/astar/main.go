// A* search, guided by the turns that a lock with no forbidden setting needs.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(lock.Problem, search.AStar(lock.Estimate))
}
