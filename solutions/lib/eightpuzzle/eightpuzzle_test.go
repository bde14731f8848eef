package eightpuzzle

import (
	"slices"
	"testing"

	"batchjudge/solutions/lib/search"
)

func TestBoardsByDistance(t *testing.T) {
	for moves, want := range map[int]int{
		0: 1, 1: 4, 2: 8, 3: 8, 4: 16, 5: 32, 6: 60, 7: 72, 8: 136, 9: 200, 10: 376, 30: 148, 31: 0,
	} {
		if got := len(search.Layer(Space{}, Ring, moves)); got != want {
			t.Errorf("%d boards need %d moves, want %d", got, moves, want)
		}
	}
	if !slices.Contains(search.Layer(Space{}, Ring, 30), NewBoard("057628341")) {
		t.Error("057628341 is not among the farthest boards")
	}
}

func TestKnownDistances(t *testing.T) {
	var s search.Searcher[Board]
	for board, want := range map[string]int{
		"123804765": 0, "283104765": 4, "021345678": 24, "057628341": 30, "012345678": search.Unreachable,
	} {
		for name, algorithm := range map[string]search.Algorithm[Board]{
			"bfs": search.BFS[Board], "bidirectional": search.Bidirectional[Board],
			"alternating": search.Alternating[Board], "astar": search.AStar(Manhattan(Ring)),
		} {
			if got := algorithm(&s, query{Space: Space{}, Start: NewBoard(board), Goal: Ring}).Distance; got != want {
				t.Errorf("%s on %s: got %d, want %d", name, board, got, want)
			}
		}
	}
}

func TestKnownExpansions(t *testing.T) {
	for _, c := range []struct {
		name, board string
		algorithm   search.Algorithm[Board]
		low, high   int
	}{
		{"bfs", "012345678", search.BFS[Board], 181_440, 181_440},
		{"bfs", "057628341", search.BFS[Board], 180_000, 181_440},
		{"bidirectional", "057628341", search.Bidirectional[Board], 9000, 9600},
	} {
		var s search.Searcher[Board]
		c.algorithm(&s, query{Space: Space{}, Start: NewBoard(c.board), Goal: Ring})
		if s.Expanded < c.low || s.Expanded > c.high {
			t.Errorf("%s on %s expanded %d boards, want %d to %d", c.name, c.board, s.Expanded, c.low, c.high)
		}
	}
}
