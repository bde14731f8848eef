package plot

import (
	"math"
	"slices"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A rowPlot stacks labelled rows over one logarithmic axis.
type rowPlot struct {
	canvas
	x axis
	// bottom is where the last row ends.
	bottom float64
}

// newRowPlot makes a plot whose axis covers the values.
func newRowPlot(values []float64) *rowPlot {
	return &rowPlot{x: logAxis(values, 2*margin, width-2*margin), bottom: titleRoom}
}

// addRow writes a row's labels, and returns the height at which to draw in it.
func (p *rowPlot) addRow(name, value string) float64 {
	p.label(margin, p.bottom+10, "start", width*3/5, document.Plain(name))
	p.label(width-margin, p.bottom+10, "end", width/3, document.Faint(value))
	p.bottom += rowHeight
	return p.bottom - 13
}

// finishWithAxis draws the grid, and those of its labels that do not overlap.
func (p *rowPlot) finishWithAxis(title string, label func(float64) string) string {
	free := math.Inf(-1)
	for _, v := range p.x.ticks() {
		x := p.x.at(v)
		p.line(x, titleRoom, x, p.bottom, gridPen)
		if half := float64(words.Width(label(v))*charWidth) / 2; x-half >= free {
			p.label(x, p.bottom+16, "middle", width, document.Faint(label(v)))
			free = x + half + charWidth
		}
	}
	return p.finish(title, p.bottom+axisRoom)
}

// times draws a dot for each run, and a stroke for each limit.
func times(c document.TimesChart) string {
	var values []float64
	for _, row := range c.Rows {
		for _, run := range row.Runs {
			values = append(values, run.Time, run.Limit)
		}
	}
	p := newRowPlot(values)
	for _, row := range c.Rows {
		y := p.addRow(row.Solution, "")
		drawn := marks{}
		for _, run := range row.Runs {
			if x := p.x.at(run.Limit); drawn.add(x, ink) {
				p.line(x, y-8, x, y+8, pen{ink, 2, .8})
			}
			if x, colour := p.x.at(run.Time), colourOf(run.Tone); drawn.add(x, colour) {
				p.dot(x, y, colour, false, run.Case+": "+run.Verdict+", "+words.Measured(result.Millis(run.Time)))
			}
		}
	}
	return p.finishWithAxis("CPU time of each case (●) and its limit (|)", timeLabel)
}

// marks remembers what a row shows, since thousands of runs fall on a few
// hundred places.
type marks map[mark]bool

type mark struct {
	place  int
	colour string
}

// add reports whether a mark would show anything new.
func (m marks) add(x float64, colour string) bool {
	key := mark{int(x / 2), colour}
	isNew := !m[key]
	m[key] = true
	return isNew
}

// ratios draws a bar from 1 to each ratio, and a line along its interval.
func ratios(c document.RatioChart) string {
	values := []float64{1}
	for _, row := range c.Rows {
		values = append(values, row.Ratio, row.Low, row.High)
	}
	p := newRowPlot(values)
	same := p.x.at(1)
	for _, row := range c.Rows {
		y, colour := p.addRow(row.Label, row.Finding.Text), colourOf(row.Finding.Tone)
		if row.Interval != "" {
			p.line(p.x.at(row.Low), y, p.x.at(row.High), y, pen{colour, 2, 1})
		}
		p.line(same, y-7, same, y+7, pen{ink, 1.5, .7})
		if row.Ratio > 0 {
			x := p.x.at(row.Ratio)
			p.line(same, y, x, y, pen{colour, 8, .25})
			p.dot(x, y, colour, row.Bound, words.Join(" ", row.Finding.Text, words.Brackets(row.Interval)))
		}
	}
	return p.finishWithAxis(c.Solution+" against "+c.Baseline+", with 95% intervals", func(ratio float64) string {
		return words.Ratio(ratio, "faster", "slower")
	})
}

// limits draws a bar for each solution, which changes colour at the limit that it needs.
func limits(c document.LimitsChart) string {
	values := slices.Clone(c.Limits)
	for _, row := range c.Rows {
		values = append(values, row.Needs)
	}
	p := newRowPlot(values)
	for _, row := range c.Rows {
		y, x := p.addRow(row.Solution, row.Label), p.x.at(row.Needs)
		beyond := pen{colourOf(row.Beyond), 8, .8}
		if row.Beyond == document.ToneFaint {
			beyond.opacity = .3
		}
		p.line(p.x.start, y, x, y, pen{amber, 8, .8})
		p.line(x, y, p.x.end, y, beyond)
	}
	if c.From < c.To {
		from, to := p.x.at(c.From), p.x.at(c.To)
		p.line((from+to)/2, titleRoom, (from+to)/2, p.bottom, pen{blue, to - from, .12})
	}
	if c.Suggested > 0 {
		const halfLabel = 70
		x := p.x.at(c.Suggested)
		p.line(x, titleRoom, x, p.bottom, pen{blue, 2, 1})
		label := document.Strong("suggested: " + timeLabel(c.Suggested))
		p.label(min(max(x, halfLabel), width-halfLabel), p.bottom+13, "middle", width, label)
		p.bottom += 18
	}
	return p.finishWithAxis("TLE (amber) and passing (green), by time limit", timeLabel)
}
