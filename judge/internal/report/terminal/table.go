package terminal

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/text"
)

const (
	// minElastic is the least room in which a note is still worth reading.
	minElastic = 12
	// maxElastic bounds a note even in a pipe, which has no edge.
	maxElastic = 2 * pipeWidth
)

// A sizedField is a field whose text has been made safe, and measured.
type sizedField struct {
	title   string
	right   bool
	columns []sizedColumn
}

type sizedColumn struct {
	document.Column
	width int
}

// measure also abridges each name that is wider than widest.
func measure(f document.Field, widest int) sizedField {
	sized := sizedField{title: words.Abridge(text.Line(f.Title), widest), right: f.Right()}
	for _, column := range f.Columns {
		c := sizedColumn{Column: column}
		c.Cells = slices.Clone(c.Cells)
		for i := range c.Cells {
			cell := &c.Cells[i]
			switch {
			case cell.Bar > 0:
				cell.Text, c.width = cell.BarText(), document.BarWidth
			case c.Elastic:
				cell.Text = words.Cut(text.Line(cell.Text), maxElastic)
			default:
				cell.Text = words.Abridge(text.Line(cell.Text), widest)
			}
			c.width = max(c.width, words.Width(cell.Text))
		}
		sized.columns = append(sized.columns, c)
	}
	return sized
}

// cellsWidth is the least width of the field's cells, a space apart.
func (f sizedField) cellsWidth() int {
	width := len(f.columns) - 1
	for _, c := range f.columns {
		if c.Elastic {
			width += min(c.width, minElastic)
		} else {
			width += c.width
		}
	}
	return width
}

func (f sizedField) width() int { return max(f.cellsWidth(), words.Width(f.title)) }

// A panel is as many fields as fit side by side. A table that is too wide is
// drawn as several, each led by its first field.
type panel []sizedField

// splitIntoPanels leaves out the columns that are needed less than least.
func splitIntoPanels(fields []sizedField, least document.Need, gap, room int) []panel {
	names := fields[0]
	panels := []panel{{names}}
	used := names.width()
	for _, f := range fields[1:] {
		f.columns = slices.DeleteFunc(slices.Clone(f.columns), func(c sizedColumn) bool { return c.Need > least })
		if len(f.columns) == 0 {
			continue
		}
		if used+gap+f.width() > room && len(panels[len(panels)-1]) > 1 {
			panels = append(panels, panel{names})
			used = names.width()
		}
		used += gap + f.width()
		panels[len(panels)-1] = append(panels[len(panels)-1], f)
	}
	return panels
}

// arrange prefers the fewest panels, then the most columns, then the widest gap.
func arrange(fields []sizedField, room int) (best []panel, bestGap int) {
	for least := document.Essential; least <= document.Dispensable; least++ {
		for _, gap := range []int{2, 3} {
			if panels := splitIntoPanels(fields, least, gap, room); best == nil || len(panels) <= len(best) {
				best, bestGap = panels, gap
			}
		}
	}
	return best, bestGap
}

func (p *printer) table(t document.Table) {
	fields := make([]sizedField, len(t))
	for i, f := range t {
		fields[i] = measure(f, p.room()*2/5)
	}
	panels, gap := arrange(fields, p.room())
	for i, panel := range panels {
		if i > 0 {
			p.blankLineDue = true
		}
		var titles strings.Builder
		for _, f := range panel {
			titles.WriteString(p.pad(document.Faint(f.title), f.width(), f.right) + words.Spaces(gap))
		}
		p.println(titles.String())
		for row := range t.Rows() {
			p.println(p.row(panel, row, gap))
		}
	}
}

func (p *printer) row(fields panel, row, gap int) string {
	var line strings.Builder
	room := maxElastic
	if p.style.Width > 0 {
		room = p.room()
	}
	for _, f := range fields {
		slack := words.Spaces(f.width() - f.cellsWidth())
		if f.right {
			line.WriteString(slack)
		}
		for _, c := range f.columns {
			cell := c.Cells[row]
			if c.Elastic {
				cell.Text = words.Cut(cell.Text, max(room, minElastic))
			}
			line.WriteString(p.pad(cell, c.width, c.Right) + " ")
		}
		if !f.right {
			line.WriteString(slack)
		}
		line.WriteString(words.Spaces(gap - 1))
		room -= f.width() + gap
	}
	return line.String()
}

func (p *printer) pad(cell document.Span, width int, right bool) string {
	painted, padding := p.style.paint(cell.Tone, cell.Text), words.Spaces(width-words.Width(cell.Text))
	if right {
		return padding + painted
	}
	return painted + padding
}
