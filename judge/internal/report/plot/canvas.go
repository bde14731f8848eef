package plot

import (
	"fmt"
	"html"
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/text"
)

// The measures of a plot, in pixels. It is narrow, to be read on a phone.
const (
	width     = 440
	margin    = 16
	titleRoom = 34
	rowHeight = 34
	axisRoom  = 28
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
	// ink is the colour of the page's text.
	ink = "currentColor"
)

func colourOf(tone document.Tone) string {
	switch tone {
	case document.ToneFaint:
		return grey
	case document.ToneGood:
		return green
	case document.ToneWarn:
		return amber
	case document.ToneBad:
		return red
	}
	return blue
}

const (
	opening = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 `
	// standaloneStyle applies only where the plot is a file of its own.
	standaloneStyle = `svg:root{background:#fff;color:#1f2328}` +
		`@media(prefers-color-scheme:dark){svg:root{background:#0d1117;color:#e6edf3}}`
)

func escape(s string) string { return html.EscapeString(text.Line(s)) }

// A canvas collects the shapes of a plot.
type canvas struct{ shapes strings.Builder }

// A pen says how a line looks.
type pen struct {
	colour             string
	thickness, opacity float64
}

var gridPen = pen{grey, 1, .25}

func (c *canvas) line(x1, y1, x2, y2 float64, p pen) {
	fmt.Fprintf(&c.shapes, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%.3g" opacity="%g"/>`+"\n",
		x1, y1, x2, y2, p.colour, p.thickness, p.opacity)
}

// dot is hollow for a value that is only a bound. The tip shows under the pointer.
func (c *canvas) dot(x, y float64, colour string, hollow bool, tip string) {
	opacity := .7
	if hollow {
		opacity = 0
	}
	fmt.Fprintf(&c.shapes, `<circle cx="%.1f" cy="%.1f" r="3.5" stroke="%s" fill="%s" fill-opacity="%g">`,
		x, y, colour, colour, opacity)
	fmt.Fprintf(&c.shapes, "<title>%s</title></circle>\n", escape(tip))
}

// label writes text, anchored at its start, middle or end and cut to room pixels.
func (c *canvas) label(x, y float64, anchor string, room int, s document.Span) {
	var look string
	switch s.Tone {
	case document.ToneStrong:
		look = ` font-weight="600"`
	case document.ToneFaint:
		look = ` opacity=".65"`
	}
	fmt.Fprintf(&c.shapes, `<text x="%.1f" y="%.1f" text-anchor="%s"%s>%s</text>`+"\n",
		x, y, anchor, look, escape(words.Cut(text.Line(s.Text), room/charWidth)))
}

// finish adds the title, and returns the whole plot.
func (c *canvas) finish(title string, height float64) string {
	c.label(margin, 20, "start", width-margin, document.Strong(title))
	return fmt.Sprintf(opening+`%d %.0f" width="%[1]d" height="%.0[2]f" role="img" `+
		`font-family="system-ui,sans-serif" font-size="12" fill="currentColor">`+
		"\n<title>%s</title><style>%s</style>\n%s</svg>\n",
		width, height, escape(title), standaloneStyle, c.shapes.String())
}
