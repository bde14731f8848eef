package report

import (
	"fmt"
	"html"
	"math"
	"strings"

	"batchjudge/judge/internal/text"
)

// The measures of a plot, in pixels. It is narrow, to be read on a phone.
const (
	plotWidth  = 440
	plotMargin = 16
	titleRoom  = 34
	rowHeight  = 34
	axisRoom   = 28
	// charWidth is a generous guess, since no font is at hand to ask.
	charWidth = 7
)

// Colours that stand out on both a light and a dark page.
const (
	green = "#2da44e"
	amber = "#d49a1a"
	red   = "#e5534b"
	grey  = "#8b949e"
	blue  = "#3b8eea"
)

var (
	palette    = [...]string{blue, "#e8833a", green, "#a371f7", "#db61a2", "#20a9b0", amber, grey}
	toneColour = [...]string{plain: blue, strong: blue, faint: grey, good: green, warn: amber, bad: red, literal: blue}
)

// standalone styles a plot only where it is a file of its own.
const standalone = `svg:root{background:#fff;color:#1f2328}` +
	`@media(prefers-color-scheme:dark){svg:root{background:#0d1117;color:#e6edf3}}`

func escapeMarkup(s string) string { return html.EscapeString(text.Line(s)) }

// A canvas collects the shapes of a plot.
type canvas struct{ strings.Builder }

func (c *canvas) line(x1, y1, x2, y2 float64, colour string, thickness, opacity float64) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%.3g" opacity="%g"/>`+"\n", x1, y1, x2, y2, colour, thickness, opacity)
}

func (c *canvas) gridLine(x1, y1, x2, y2 float64) { c.line(x1, y1, x2, y2, grey, 1, .25) }

// dot is hollow for a value that is only a bound.
func (c *canvas) dot(x, y float64, colour string, hollow bool, tip string) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="3.5" stroke="%s" fill="%s" fill-opacity="%g"><title>%s</title></circle>`+"\n",
		x, y, colour, colour, either(hollow, 0, .7), escapeMarkup(tip))
}

// label writes text, anchored at its start, middle or end and cut to room pixels.
func (c *canvas) label(x, y float64, anchor string, room int, s span) {
	look := [...]string{strong: ` font-weight="600"`, faint: ` opacity=".65"`, literal: ""}[s.tone]
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" text-anchor="%s"%s>%s</text>`+"\n",
		x, y, anchor, look, html.EscapeString(cut(text.Line(s.text), room/charWidth)))
}

func (c *canvas) plot(name, title string, height float64) Plot {
	c.label(plotMargin, 20, "start", plotWidth-plotMargin, strong.of(title))
	return Plot{Name: name, SVG: fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %.0f" width="%[1]d" height="%.0[2]f" role="img" `+
		`font-family="system-ui,sans-serif" font-size="12" fill="currentColor">`+"\n<title>%s</title><style>%s</style>\n%s</svg>\n",
		plotWidth, height, escapeMarkup(title), standalone, c.String())}
}

// An axis maps the values from low to high onto the pixels from start to end.
type axis struct {
	low, high, start, end float64
	linear                bool
}

// logAxis spans the positive values, with a little to spare.
func logAxis(values []float64, start, end float64) axis {
	a := axis{low: math.Inf(1), start: start, end: end}
	for _, v := range values {
		if v > 0 {
			a.low, a.high = min(a.low, v), max(a.high, v)
		}
	}
	if a.high == 0 {
		a.low, a.high = 1, 1
	}
	spare := max(math.Pow(a.high/a.low, .05), 1.1)
	a.low, a.high = a.low/spare, a.high*spare
	return a
}

func (a axis) at(v float64) float64 {
	v = min(max(v, a.low), a.high)
	share := math.Log(v/a.low) / math.Log(a.high/a.low)
	if a.linear {
		share = (v - a.low) / (a.high - a.low)
	}
	return a.start + share*(a.end-a.start)
}

const maxTicks = 6

// ticks returns the densest series of round values that leaves room for labels.
func (a axis) ticks() (list []float64) {
	first, last := math.Floor(math.Log10(a.low)), math.Ceil(math.Log10(a.high))
	for _, steps := range [][]float64{{1, 1.1, 1.25, 1.5, 2, 3, 4, 5, 6, 8, 9}, {1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1}} {
		list = nil
		for e := first; e <= last && e < first+40; e++ {
			for _, step := range steps {
				if v := step * math.Pow(10, e); v >= a.low && v <= a.high {
					list = append(list, v)
				}
			}
		}
		if len(list) <= maxTicks {
			break
		}
	}
	return thin(list)
}

func thin(values []float64) (kept []float64) {
	for i := 0; i < len(values); i += (len(values) + maxTicks - 1) / maxTicks {
		kept = append(kept, values[i])
	}
	return kept
}

// A rowPlot stacks labelled rows over one logarithmic axis.
type rowPlot struct {
	canvas
	axis
	// bottom is where the last row ends.
	bottom float64
}

func newRowPlot(values []float64) *rowPlot {
	return &rowPlot{axis: logAxis(values, 2*plotMargin, plotWidth-2*plotMargin), bottom: titleRoom}
}

// row starts a row, and returns the height at which to draw in it.
func (p *rowPlot) row(name, value string) float64 {
	p.label(plotMargin, p.bottom+10, "start", plotWidth*3/5, plain.of(name))
	p.label(plotWidth-plotMargin, p.bottom+10, "end", plotWidth/3, faint.of(value))
	p.bottom += rowHeight
	return p.bottom - 13
}

func (p *rowPlot) finish(name, title string, tick func(float64) string) Plot {
	free := math.Inf(-1)
	for _, v := range p.ticks() {
		p.gridLine(p.at(v), titleRoom, p.at(v), p.bottom)
		if half := float64(width(tick(v))*charWidth) / 2; p.at(v)-half >= free {
			p.label(p.at(v), p.bottom+16, "middle", plotWidth, faint.of(tick(v)))
			free = p.at(v) + half + charWidth
		}
	}
	return p.plot(name, title, p.bottom+axisRoom)
}
