package knight

import (
	"testing"

	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/search"
)

func TestChessboardPairsByDistance(t *testing.T) {
	want := [7]int{64, 336, 1080, 1536, 900, 176, 4}
	for name, algorithm := range map[string]search.Algorithm[grid.Cell]{
		"bfs": search.BFS[grid.Cell], "bidirectional": search.Bidirectional[grid.Cell],
		"alternating": search.Alternating[grid.Cell], "astar": search.AStar(Estimate),
	} {
		var s search.Searcher[grid.Cell]
		var got [7]int
		for pair := range int16(64 * 64) {
			start, goal := grid.Cell{X: pair % 8, Y: pair / 8 % 8}, grid.Cell{X: pair / 64 % 8, Y: pair / 512}
			got[algorithm(&s, query{Space: Board(8), Start: start, Goal: goal}).Distance]++
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestEstimateIsNeverTooHigh(t *testing.T) {
	centre := grid.Cell{X: 30, Y: 30}
	for moves := range 25 {
		for _, c := range search.Layer(Board(61), centre, moves) {
			if got := Estimate(c, centre); got > moves {
				t.Fatalf("%v is %d moves away, but estimated at %d", c, moves, got)
			}
		}
	}
}
