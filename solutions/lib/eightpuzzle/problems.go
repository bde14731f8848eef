package eightpuzzle

import (
	"strings"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
)

const maxBoards = 1000

type query = search.Query[Board]

var (
	// Distance is the problem eight-puzzle, whose goal is Ring.
	Distance = contest.Problem[Board]{Read: readBoards, Append: contest.AppendDistance[Board]}
	Ring     = NewBoard("123804765")

	// OneBoard is the problem p1379, whose one board can reach Ring.
	OneBoard = contest.Problem[Board]{Read: readSolvable, Append: contest.AppendDistance[Board]}

	// Path is the problem eight-puzzle-path, whose goal is Rows.
	Path = contest.Problem[Board]{Read: readTiles, Append: appendMoves}
	Rows = NewBoard("123456780")
)

// Unsolvable is the answer of Path for a board that cannot reach the goal.
const Unsolvable = "unsolvable"

func readBoards(in *contest.Input) []query {
	return contest.UntilEnd(in, "boards", maxBoards, func() query { return readBoard(in) })
}

func readBoard(in *contest.Input) query {
	return newQuery(in, in.Word("a board", "012345678", cells, cells), Ring)
}

func readSolvable(in *contest.Input) []query {
	q := readBoard(in)
	if q.Start.parity() != q.Goal.parity() {
		in.Reject("the board cannot reach the goal")
	}
	return []query{q}
}

func readTiles(in *contest.Input) []query {
	var digits strings.Builder
	for range cells {
		digits.WriteString(in.Word("a tile", "12345678x", 1, 1))
	}
	return []query{newQuery(in, strings.ReplaceAll(digits.String(), "x", "0"), Rows)}
}

func newQuery(in *contest.Input, digits string, goal Board) query {
	for _, digit := range digits {
		if strings.Count(digits, string(digit)) > 1 {
			in.Reject("a board must hold each tile, and the gap, exactly once")
		}
	}
	return query{Space: Space{}, Start: NewBoard(digits), Goal: goal}
}

func appendMoves(out []byte, _ query, r search.Result[Board]) []byte {
	path := r.Path()
	if path == nil {
		return append(out, Unsolvable...)
	}
	const letters = "u.l.r.d" // by how far the gap moves, from -3 cells to 3
	for i, b := range path[1:] {
		out = append(out, letters[3+b.gap()-path[i].gap()])
	}
	return out
}
