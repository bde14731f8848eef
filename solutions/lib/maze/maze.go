// Package maze is the state space of a walk through a grid with walls.
package maze

import (
	"strings"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/search"
)

// MaxSide bounds the rows and the columns.
const MaxSide = 1000

// Problem is the problem maze.
var Problem = contest.Problem[grid.Cell]{Read: read, Append: contest.AppendDistance[grid.Cell]}

type maze struct {
	width, height int
	cells         string // row by row
}

var steps = [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

func (m *maze) Index(c grid.Cell) int { return int(c.Y)*m.width + int(c.X) }

func (m *maze) Next(buf []grid.Cell, c grid.Cell) []grid.Cell {
	for _, step := range &steps {
		if to := c.Plus(step); to.In(m.width, m.height) && m.cells[m.Index(to)] != '#' {
			buf = append(buf, to)
		}
	}
	return buf
}

func (m *maze) Previous(buf []grid.Cell, c grid.Cell) []grid.Cell { return m.Next(buf, c) }

func read(in *contest.Input) []search.Query[grid.Cell] {
	height := in.Int("the number of rows", 1, MaxSide)
	width := in.Int("the number of columns", 1, MaxSide)
	rows := make([]string, height)
	for y := range rows {
		rows[y] = in.Word("a row", ".#SG", width, width)
	}
	m := &maze{width, height, strings.Join(rows, "")}
	return []search.Query[grid.Cell]{{Space: m, Start: m.only(in, "S"), Goal: m.only(in, "G")}}
}

// only finds the one cell that bears a mark.
func (m *maze) only(in *contest.Input, mark string) grid.Cell {
	if strings.Count(m.cells, mark) != 1 {
		in.Reject("the maze must have exactly one " + mark)
	}
	index := strings.Index(m.cells, mark)
	return grid.Cell{X: int16(index % m.width), Y: int16(index / m.width)}
}
