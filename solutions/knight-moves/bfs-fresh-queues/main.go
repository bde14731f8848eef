// A specimen: breadth-first search that allocates its queue and table for each
// query. Compare it with bfs to see what reusing them is worth.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(knight.Chessboard, freshBFS)
}

func freshBFS(s *search.Searcher[grid.Cell], q search.Query[grid.Cell]) search.Result[grid.Cell] {
	*s = search.Searcher[grid.Cell]{Expanded: s.Expanded}
	return search.BFS(s, q)
}
