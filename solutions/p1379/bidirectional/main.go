// Breadth-first search from both ends, the smaller frontier first.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(eightpuzzle.OneBoard, search.Bidirectional)
}
