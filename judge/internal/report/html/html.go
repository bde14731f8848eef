// Package html draws a document as one page that needs no other file.
package html

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/plot"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/text"
)

//go:embed page.css
var styleSheet string

// opening starts every page. Its policy forbids scripts and the network, as a
// second line of defence.
const opening = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`

// Recognize reports whether a file that starts so is a page that Write drew.
func Recognize(start string) bool { return strings.HasPrefix(start, opening+"judge ") }

// Write draws the findings, then the body, then the provenance.
func Write(w io.Writer, d document.Document) error {
	p := page{bufio.NewWriter(w)}
	p.WriteString(opening + escape(d.Title) + "</title>\n<style>\n" + styleSheet + "</style>\n</head>\n")
	p.WriteString("<body>\n<header>\n<h1>" + escape(d.Title) + "</h1>\n")
	p.blocks(d.Findings...)
	p.WriteString("</header>\n<main>\n")
	p.blocks(d.Body...)
	p.WriteString("</main>\n<footer>\n")
	p.blocks(d.Provenance)
	p.WriteString("</footer>\n</body>\n</html>\n")
	return p.Flush()
}

type page struct{ *bufio.Writer }

func escape(s string) string { return html.EscapeString(text.Line(s)) }

// attribute is empty if its value is. The value must need no escaping.
func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + value + `"`
}

var toneClass = [...]string{
	document.ToneStrong:  "strong",
	document.ToneFaint:   "faint",
	document.ToneGood:    "good",
	document.ToneWarn:    "warn",
	document.ToneBad:     "bad",
	document.ToneLiteral: "literal",
}

func inline(spans ...document.Span) string {
	var b strings.Builder
	for _, s := range spans {
		safe := escape(s.Text)
		switch {
		case s.Bar > 0:
			fmt.Fprintf(&b, `<span class="bar"><span style="width:%.1f%%"></span></span>`, 100*min(s.Bar, 1))
		case s.Link != "":
			fmt.Fprintf(&b, `<a class="%s" href="#%s">%s</a>`, toneClass[s.Tone], s.Link, safe)
		case s.Tone != document.TonePlain && safe != "":
			fmt.Fprintf(&b, `<span class="%s">%s</span>`, toneClass[s.Tone], safe)
		default:
			b.WriteString(safe)
		}
	}
	return b.String()
}

func (p page) blocks(list ...document.Block) {
	for _, b := range list {
		if document.IsEmpty(b) {
			continue
		}
		switch b := b.(type) {
		case document.Section:
			p.section(b)
		case document.Sentence:
			fmt.Fprintf(p, "<p>%s</p>\n", inline(b...))
		case document.Omission:
			p.blocks(b.Sentence())
		case document.Table:
			p.table(b)
		case document.Listing:
			p.listing(b)
		case document.Facts:
			p.facts(b)
		case document.Chart:
			p.WriteString(plot.SVG(b))
		}
	}
}

func (p page) section(s document.Section) {
	element, heading, class := "section", "h2", ""
	if s.Minor {
		heading, class = "h3", "minor"
	}
	title := "<" + heading + ">" + inline(s.Title...) + "</" + heading + ">"
	if s.Closed {
		element, title = "details", "<summary>"+title+"</summary>"
	}
	fmt.Fprintf(p, "<%s%s%s>%s\n", element, attribute("class", class), attribute("id", s.Anchor), title)
	p.blocks(s.Body...)
	fmt.Fprintf(p, "</%s>\n", element)
}

func (p page) listing(l document.Listing) {
	p.WriteString("<figure>")
	if l.Label != "" {
		p.WriteString("<figcaption>" + escape(l.Label) + "</figcaption>")
	}
	p.WriteString("<pre>\n")
	for _, line := range l.Lines {
		p.WriteString(inline(line...) + "\n")
	}
	p.WriteString("</pre></figure>\n")
}

func (p page) facts(list document.Facts) {
	p.WriteString("<dl>\n")
	for _, f := range list {
		fmt.Fprintf(p, "<dt>%s</dt><dd>%s</dd>\n", escape(f.Label), inline(f.Value))
	}
	p.WriteString("</dl>\n")
}

func (p page) table(t document.Table) {
	p.WriteString("<div class=\"scroll\"><table>\n<thead><tr>")
	for _, f := range t {
		class := attribute("class", words.If(f.Right(), "right"))
		fmt.Fprintf(p, `<th colspan="%d"%s>%s</th>`, len(f.Columns), class, escape(f.Title))
	}
	p.WriteString("</tr></thead>\n<tbody>\n")
	for row := range t.Rows() {
		p.WriteString("<tr>")
		for _, f := range t {
			p.cells(f, row)
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</tbody></table></div>\n")
}

// cells draws a cell for each column or, if the field has two lines, one for all.
func (p page) cells(f document.Field, row int) {
	if slices.ContainsFunc(f.Columns, func(c document.Column) bool { return c.Below }) {
		above, below := f.Stacked(row, inline)
		fmt.Fprintf(p, `<td colspan="%d">%s<small>%s</small></td>`,
			len(f.Columns), strings.Join(above, " "), strings.Join(below, "<br>"))
		return
	}
	for i, c := range f.Columns {
		class := words.Join(" ", words.If(c.Right, "right"), words.If(i > 0, "joined"), words.If(c.Elastic, "note"))
		p.WriteString("<td" + attribute("class", class) + ">" + inline(c.Cells[row]) + "</td>")
	}
}
