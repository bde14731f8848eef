// Breadth-first search from both ends, which take turns to expand a level.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(eightpuzzle.Distance, search.Alternating)
}
