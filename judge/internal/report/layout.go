package report

import (
	"math"
	"slices"
	"strings"

	"batchjudge/judge/internal/text"
)

const (
	fieldGap = 3
	barWidth = 14
	// minElastic is the least room in which a note is still worth reading.
	minElastic = 12
)

// A slot is a field made safe and measured for a terminal.
type slot struct {
	title   string
	columns []measured
}

type measured struct {
	column
	width int
}

func measure(f field, widest int) slot {
	s := slot{title: cut(text.Line(f.title), widest)}
	for _, c := range f.columns {
		m := measured{column: c}
		m.cells = slices.Clone(c.cells)
		for i := range m.cells {
			cell := &m.cells[i]
			if cell.text = text.Line(cell.text); cell.share > 0 {
				cell.text, m.width = bar(cell.share), barWidth
			} else if !c.elastic {
				cell.text = cut(cell.text, widest)
			}
			m.width = max(m.width, width(cell.text))
		}
		s.columns = append(s.columns, m)
	}
	return s
}

// bar draws a share in eighths of a column, and never as nothing.
func bar(share float64) string {
	eighths := max(1, int(math.Round(min(share, 1)*barWidth*8)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// columnGap keeps the columns of a field closer than the fields are.
const columnGap = 1

// inner is the least width of the slot's cells.
func (s slot) inner() int {
	w := columnGap * (len(s.columns) - 1)
	for _, c := range s.columns {
		if c.elastic {
			c.width = min(c.width, minElastic)
		}
		w += c.width
	}
	return w
}

func (s slot) width() int { return max(s.inner(), width(s.title)) }

// panels drops the columns that are more spare than allowed, and deals the
// fields into as many tables as the room demands, each led by the first field.
func panels(slots []slot, allowed, room int) [][]slot {
	list := [][]slot{{slots[0]}}
	used := slots[0].width()
	for _, s := range slots[1:] {
		s.columns = slices.DeleteFunc(slices.Clone(s.columns), func(c measured) bool { return c.spare > allowed })
		if len(s.columns) == 0 {
			continue
		}
		if used += fieldGap + s.width(); used > room && len(list[len(list)-1]) > 1 {
			list = append(list, []slot{slots[0]})
			used = slots[0].width() + fieldGap + s.width()
		}
		list[len(list)-1] = append(list[len(list)-1], s)
	}
	return list
}

// table draws as many columns as it can without needing a further panel.
func (t *terminal) table(tab table) {
	if tab.rows() == 0 {
		return
	}
	slots := make([]slot, len(tab))
	for i, f := range tab {
		slots[i] = measure(f, t.room()*2/5)
	}
	best := panels(slots, 0, t.room())
	for allowed := 1; allowed <= maxSpare; allowed++ {
		if richer := panels(slots, allowed, t.room()); len(richer) <= len(best) {
			best = richer
		}
	}
	for i, panel := range best {
		t.gap = t.gap || i > 0
		t.panel(panel, tab.rows())
	}
}

func (t *terminal) panel(slots []slot, rows int) {
	var head row
	for _, s := range slots {
		head.put(t, faint.of(s.title), s.width(), len(s.columns) == 1 && s.columns[0].right, fieldGap)
	}
	t.println(head.String())
	for i := range rows {
		var r row
		for _, s := range slots {
			slack := s.width() - s.inner()
			for j, c := range s.columns {
				w, gap, cell := c.width, columnGap, c.cells[i]
				if len(s.columns) == 1 && c.right {
					w += slack
				} else if j == len(s.columns)-1 {
					gap += slack
				}
				if j == len(s.columns)-1 {
					gap += fieldGap - columnGap
				}
				if c.elastic {
					cell.text = cut(cell.text, max(t.room()-r.used, minElastic))
				}
				r.put(t, cell, w, c.right, gap)
			}
		}
		t.println(r.String())
	}
}

// A row is a line of a table in the making.
type row struct {
	strings.Builder
	used int
}

func (r *row) put(t *terminal, cell span, w int, right bool, gap int) {
	before, after := 0, w-width(cell.text)
	if right {
		before, after = after, 0
	}
	r.WriteString(blanks(before) + t.paint(cell.tone, cell.text) + blanks(after+gap))
	r.used += w + gap
}
