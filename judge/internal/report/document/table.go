package document

import (
	"math"
	"slices"
)

// A Table is a row of fields, of which the first names the rows. All its columns
// are equally long.
type Table []Field

// A Field is one or more columns under a title.
type Field struct {
	Title   string
	Columns []Column
}

// A Column has a cell for each row.
type Column struct {
	Cells []Span
	Right bool
	Need  Need
	// Below puts the column on a second line of its field, where cells can have one.
	Below bool
	// Elastic marks a last column that may be cut to fit.
	Elastic bool
}

// A Need says how readily a column gives way where there is no room.
type Need int

const (
	Essential Need = iota
	Useful
	Optional
	Dispensable
)

// Texts makes a column with a cell for each item.
func Texts[T any](items []T, cell func(T) Span) Column {
	c := Column{Cells: make([]Span, len(items))}
	for i, item := range items {
		c.Cells[i] = cell(item)
	}
	return c
}

// Numbers makes a column that is aligned right.
func Numbers[T any](items []T, cell func(T) Span) Column {
	c := Texts(items, cell)
	c.Right = true
	return c
}

// Notes makes an elastic column.
func Notes[T any](items []T, cell func(T) Span) Column {
	c := Texts(items, cell)
	c.Elastic = true
	return c
}

// Bars makes a column that draws each value as a share of the greatest.
func Bars[T any](items []T, value func(T) float64) Column {
	most := math.SmallestNonzeroFloat64
	for _, item := range items {
		most = max(most, value(item))
	}
	return Texts(items, func(item T) Span { return Span{Tone: ToneLiteral, Bar: value(item) / most} })
}

// As returns the column with another need.
func (c Column) As(need Need) Column {
	c.Need = need
	return c
}

// OnSecondLine returns the column with Below set.
func (c Column) OnSecondLine() Column {
	c.Below = true
	return c
}

func (c Column) blank() bool {
	return !slices.ContainsFunc(c.Cells, func(s Span) bool { return !s.blank() })
}

// Add appends a field without its blank columns, if that leaves any.
func (t *Table) Add(title string, columns ...Column) {
	if columns = slices.DeleteFunc(columns, Column.blank); len(columns) > 0 {
		*t = append(*t, Field{title, columns})
	}
}

// Rows counts the rows.
func (t Table) Rows() int {
	if len(t) == 0 {
		return 0
	}
	return len(t[0].Columns[0].Cells)
}

func (t Table) empty() bool { return t.Rows() == 0 }

// Right reports whether the field's title belongs at its right.
func (f Field) Right() bool { return len(f.Columns) == 1 && f.Columns[0].Right }

// Stacked draws those of a row's cells that are not blank, for the field's first
// line and for its second.
func (f Field) Stacked(row int, draw func(...Span) string) (above, below []string) {
	for _, c := range f.Columns {
		switch cell := c.Cells[row]; {
		case cell.blank():
		case c.Below:
			below = append(below, draw(cell))
		default:
			above = append(above, draw(cell))
		}
	}
	return above, below
}
