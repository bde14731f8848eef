package knight

import (
	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/search"
)

// Bounds from the statements.
const (
	MaxPairs     = 100_000
	MinSide      = 4
	MaxSide      = 300
	maxScenarios = 1000
)

type query = search.Query[grid.Cell]

var (
	// Chessboard is the problem knight-moves.
	Chessboard = contest.Problem[grid.Cell]{Read: readPairs, Append: appendSentence}
	// AnyBoard is the problem knight-board.
	AnyBoard = contest.Problem[grid.Cell]{Read: readScenarios, Append: contest.AppendDistance[grid.Cell]}
)

func readPairs(in *contest.Input) []query {
	return contest.UntilEnd(in, "pairs", MaxPairs, func() query {
		return query{Space: Board(8), Start: readSquare(in), Goal: readSquare(in)}
	})
}

func readSquare(in *contest.Input) grid.Cell {
	name := in.Match("a square from a1 to h8", func(s string) bool { return len(s) == 2 && square(s).In(8, 8) })
	return square(name)
}

func square(name string) grid.Cell {
	return grid.Cell{X: int16(name[0]) - 'a', Y: int16(name[1]) - '1'}
}

func appendSquare(out []byte, c grid.Cell) []byte { return append(out, byte('a'+c.X), byte('1'+c.Y)) }

func appendSentence(out []byte, q query, r search.Result[grid.Cell]) []byte {
	out = appendSquare(append(out, "To get from "...), q.Start)
	out = appendSquare(append(out, " to "...), q.Goal)
	out = contest.AppendDistance(append(out, " takes "...), q, r)
	return append(out, " knight moves."...)
}

func readScenarios(in *contest.Input) []query {
	queries := make([]query, in.Int("the number of scenarios", 1, maxScenarios))
	for i := range queries {
		side := in.Int("the side of the board", MinSide, MaxSide)
		queries[i] = query{Space: Board(side), Start: readCell(in, side), Goal: readCell(in, side)}
	}
	return queries
}

func readCell(in *contest.Input, side int) grid.Cell {
	return grid.Cell{X: int16(in.Int("x", 0, side-1)), Y: int16(in.Int("y", 0, side-1))}
}
