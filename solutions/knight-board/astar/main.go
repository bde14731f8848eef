// A* search, guided by how far one jump can go.
package main

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/search"
)

func main() {
	contest.Solve(knight.AnyBoard, search.AStar(knight.Estimate))
}
