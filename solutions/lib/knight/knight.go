// Package knight is the state space of a chess knight on a square board.
package knight

import "batchjudge/solutions/lib/grid"

// Board is an empty board with that many squares a side.
type Board int

var jumps = [...]grid.Cell{
	{X: 1, Y: 2}, {X: 2, Y: 1}, {X: 2, Y: -1}, {X: 1, Y: -2},
	{X: -1, Y: -2}, {X: -2, Y: -1}, {X: -2, Y: 1}, {X: -1, Y: 2},
}

func (b Board) Index(c grid.Cell) int { return int(c.Y)*int(b) + int(c.X) }

func (b Board) Next(buf []grid.Cell, c grid.Cell) []grid.Cell {
	for _, jump := range &jumps {
		if to := c.Plus(jump); to.In(int(b), int(b)) {
			buf = append(buf, to)
		}
	}
	return buf
}

func (b Board) Previous(buf []grid.Cell, c grid.Cell) []grid.Cell { return b.Next(buf, c) }

// Estimate is a lower bound on the moves between two squares. A move covers at
// most two squares along one axis and three along both, and changes colour.
func Estimate(from, to grid.Cell) int {
	columns, rows := grid.Apart(from, to)
	moves := max((columns+1)/2, (rows+1)/2, (columns+rows+2)/3)
	return moves + (moves+columns+rows)%2
}
