// Breadth-first search from both ends, which take turns to expand a level.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(knight.Chessboard, search.Alternating)
}
