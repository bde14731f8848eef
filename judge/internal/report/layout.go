package report

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"batchjudge/judge/internal/text"
)

const (
	barWidth = 14
	// minElastic is the least room in which a note is still worth reading.
	minElastic = 12
)

// A slot is a field made safe and measured for a terminal.
type slot struct {
	title   string
	right   bool
	columns []measured
}

type measured struct {
	column
	width int
}

func measure(f field, widest int) slot {
	s := slot{title: abridge(text.Line(f.title), widest), right: f.right()}
	for _, c := range f.columns {
		m := measured{column: c}
		m.cells = slices.Clone(c.cells)
		for i := range m.cells {
			cell := &m.cells[i]
			if cell.text = text.Line(cell.text); cell.share > 0 {
				cell.text, m.width = bar(cell.share), barWidth
			} else {
				cell.text = either(c.elastic, cut, abridge)(cell.text, either(c.elastic, 2*pipeWidth, widest))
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

// inner is the least width of the slot's cells, a space apart.
func (s slot) inner() int {
	w := len(s.columns) - 1
	for _, c := range s.columns {
		if c.elastic {
			c.width = min(c.width, minElastic)
		}
		w += c.width
	}
	return w
}

func (s slot) width() int { return max(s.inner(), width(s.title)) }

// A layout is a table dealt into panels, each led by the first field.
type layout struct {
	panels [][]slot
	gap    int
}

// arrange drops the columns that are more spare than allowed, and uses as many
// panels as the room demands.
func arrange(slots []slot, allowed, gap, room int) layout {
	list := [][]slot{{slots[0]}}
	used := slots[0].width()
	for _, s := range slots[1:] {
		s.columns = slices.DeleteFunc(slices.Clone(s.columns), func(c measured) bool { return c.spare > allowed })
		if len(s.columns) == 0 {
			continue
		}
		if used += gap + s.width(); used > room && len(list[len(list)-1]) > 1 {
			list = append(list, []slot{slots[0]})
			used = slots[0].width() + gap + s.width()
		}
		list[len(list)-1] = append(list[len(list)-1], s)
	}
	return layout{list, gap}
}

// table uses the fewest panels, then the most columns, then the widest gaps.
func (t *terminal) table(tab table) {
	slots := make([]slot, len(tab))
	for i, f := range tab {
		slots[i] = measure(f, t.room()*2/5)
	}
	var best layout
	for allowed := range maxSpare + 1 {
		for _, gap := range []int{2, 3} {
			if l := arrange(slots, allowed, gap, t.room()); best.panels == nil || len(l.panels) <= len(best.panels) {
				best = l
			}
		}
	}
	for i, panel := range best.panels {
		t.gap = t.gap || i > 0
		var head string
		for _, s := range panel {
			head += t.pad(faint.of(s.title), s.width(), s.right) + blanks(best.gap)
		}
		t.println(head)
		for row := range tab.rows() {
			t.println(t.row(panel, row, best.gap))
		}
	}
}

func (t *terminal) row(panel []slot, row, gap int) string {
	var line strings.Builder
	// A pipe has no edge at which to cut a note.
	left := either(t.Width > 0, t.room(), 2*pipeWidth)
	for _, s := range panel {
		slack := s.width() - s.inner()
		line.WriteString(blanks(either(s.right, slack, 0)))
		for _, c := range s.columns {
			cell := c.cells[row]
			if c.elastic {
				cell.text = cut(cell.text, max(left, minElastic))
			}
			line.WriteString(t.pad(cell, c.width, c.right) + " ")
		}
		line.WriteString(blanks(either(s.right, 0, slack) + gap - 1))
		left -= s.width() + gap
	}
	return line.String()
}

func (t *terminal) pad(cell span, w int, right bool) string {
	painted, padding := t.paint(cell.tone, cell.text), blanks(w-width(cell.text))
	return either(right, padding+painted, painted+padding)
}

// abridge is cut for names, which often differ only at their ends.
func abridge(s string, n int) string {
	if width(s) <= n {
		return s
	}
	head := cut(s, n/2)
	from := len(s)
	for n -= width(head); ; {
		_, size := utf8.DecodeLastRuneInString(s[:from])
		if width(s[from-size:]) > n {
			return head + s[from:]
		}
		from -= size
	}
}
