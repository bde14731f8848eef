// Package report draws a result.Run.
//
// A Run is first composed into a document of headings, sentences, tables and
// listings, which is then rendered for a terminal, as Markdown or as HTML. A
// document holds users' text raw: each renderer passes every span through
// text.Line and its own escaping, so no other code has to remember to.
package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A tone is what a piece of text means, which a renderer turns into a look.
type tone uint8

const (
	plain tone = iota
	strong
	faint
	good
	warn
	bad
	// literal is a path or a command, to be copied.
	literal
)

// A span is text in one tone.
type span struct {
	text string
	tone tone
	// link is the anchor of a section.
	link string
	// share is the length of a bar, from 0 to 1, drawn instead of text.
	share float64
}

func (t tone) of(text string) span { return span{text: text, tone: t} }

func (t tone) f(format string, args ...any) span { return t.of(fmt.Sprintf(format, args...)) }

func (s span) to(anchor string) span {
	s.link = anchor
	return s
}

// A block is a section, sentence, table, listing, facts or Plot. One that is
// nil or empty is not drawn.
type block interface{ isBlock() }

func (section) isBlock()  {}
func (sentence) isBlock() {}
func (table) isBlock()    {}
func (listing) isBlock()  {}
func (facts) isBlock()    {}
func (Plot) isBlock()     {}

type sentence []span

func (s sentence) String() string {
	var b strings.Builder
	for _, part := range s {
		b.WriteString(part.text)
	}
	return b.String()
}

type section struct {
	title  sentence
	anchor string
	// minor marks a section about one solution or case, not a whole problem.
	minor bool
	// closed asks that the body be hidden until it is wanted, where it can be.
	closed bool
	body   []block
}

// A listing is text whose layout matters.
type listing struct {
	label string
	lines []sentence
	// whole forbids cutting lines to fit.
	whole bool
}

// facts are labelled values, which are never cut. Paths and commands are not
// wrapped either.
type facts []fact

type fact struct {
	label string
	value span
}

// add leaves out an empty value.
func (f *facts) add(label string, value span) {
	if value.text != "" {
		*f = append(*f, fact{label, value})
	}
}

// A table is a row of fields, of which the first names the rows.
type table []field

// A field is one or more columns under a title.
type field struct {
	title   string
	columns []column
}

type column struct {
	cells []span
	right bool
	// spare columns give way where there is no room, the highest first.
	spare int
	// below puts the column on a second line of its field, where cells can have one.
	below bool
	// elastic marks a last column that may be cut to fit.
	elastic bool
}

const maxSpare = 3

func columnOf[T any](items []T, cell func(T) span) column {
	c := column{cells: make([]span, len(items))}
	for i, item := range items {
		c.cells[i] = cell(item)
	}
	return c
}

func numbersOf[T any](items []T, cell func(T) span) column {
	c := columnOf(items, cell)
	c.right = true
	return c
}

func notesOf[T any](items []T, cell func(T) span) column {
	c := columnOf(items, cell)
	c.elastic = true
	return c
}

// barsOf draws each value as a share of the greatest.
func barsOf[T any](items []T, value func(T) float64) column {
	most := math.SmallestNonzeroFloat64
	for _, item := range items {
		most = max(most, value(item))
	}
	return columnOf(items, func(item T) span { return span{tone: literal, share: value(item) / most} })
}

func (c column) spared(rank int) column {
	c.spare = rank
	return c
}

func (c column) lowered() column {
	c.below = true
	return c
}

func (c column) empty() bool {
	return !slices.ContainsFunc(c.cells, func(s span) bool { return s.text != "" || s.share > 0 })
}

// add appends a field without its empty columns, if that leaves any.
func (t *table) add(title string, columns ...column) {
	if columns = slices.DeleteFunc(columns, column.empty); len(columns) > 0 {
		*t = append(*t, field{title, columns})
	}
}

func (t table) rows() int {
	if len(t) == 0 {
		return 0
	}
	return len(t[0].columns[0].cells)
}

// right reports whether the field's title belongs at its right.
func (f field) right() bool { return len(f.columns) == 1 && f.columns[0].right }

// stacked returns a row's cells for the field's first line, and for its second.
func (f field) stacked(row int) (above, below []span) {
	for _, c := range f.columns {
		if line := either(c.below, &below, &above); c.cells[row] != (span{tone: c.cells[row].tone}) {
			*line = append(*line, c.cells[row])
		}
	}
	return above, below
}

func isEmpty(b block) bool {
	switch b := b.(type) {
	case sentence:
		return len(b) == 0
	case table:
		return b.rows() == 0
	case listing:
		return len(b.lines) == 0
	case facts:
		return len(b) == 0
	}
	return b == nil
}

// each renders the cells one by one, with sep between them.
func each(cells []span, render func(...span) string, sep string) (s string) {
	for _, cell := range cells {
		s = joined(sep, s, render(cell))
	}
	return s
}
