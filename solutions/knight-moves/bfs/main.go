// Breadth-first search from the start.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(knight.Chessboard, search.BFS)
}
