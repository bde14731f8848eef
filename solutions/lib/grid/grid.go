// Package grid has the coordinates that boards and mazes share.
package grid

// Cell is a square of a grid, or the step from one square to another.
type Cell struct{ X, Y int16 }

// Plus is the cell one step from c.
func (c Cell) Plus(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

// In reports whether c lies on a grid of that size.
func (c Cell) In(width, height int) bool {
	return uint(c.X) < uint(width) && uint(c.Y) < uint(height)
}

// Apart returns how many columns and rows separate two cells.
func Apart(a, b Cell) (columns, rows int) {
	return int(max(a.X-b.X, b.X-a.X)), int(max(a.Y-b.Y, b.Y-a.Y))
}

// Manhattan is the number of side steps between two cells of an empty grid.
func Manhattan(a, b Cell) int {
	columns, rows := Apart(a, b)
	return columns + rows
}
