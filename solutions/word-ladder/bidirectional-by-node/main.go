// A specimen, wrong on purpose: bidirectional search whose sides take turns to
// expand one node, not one level. The first meeting may then be one step longer
// than a meeting that the rest of the level would have found.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/wordladder"
)

func main() {
	contest.Solve(wordladder.Problem, byNode)
}

func byNode(s *search.Searcher[wordladder.Word], q search.Query[wordladder.Word]) search.Result[wordladder.Word] {
	return s.Meet(q, func(turn int, _ [2]int) (search.Side, int) { return search.Side(turn % 2), 1 })
}
