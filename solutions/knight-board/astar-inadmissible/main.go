// A specimen, wrong on purpose: A* that prices a jump at 23, about ten times its
// length, and the way ahead at ten times the Manhattan distance. One jump can
// take 30 off that estimate, so it is too high, and the search may settle for a
// longer path. Small boards hide the mistake.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(knight.AnyBoard, search.BestFirst(cost))
}

func cost(moves int, at, goal grid.Cell) int {
	return 23*moves + 10*grid.Manhattan(at, goal)
}
