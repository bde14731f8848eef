// Package markdown draws a document for a CI job's summary, or for a write-up.
package markdown

import (
	"io"
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// maxBytes stays well within the 1 MiB that GitHub allows a job summary.
const maxBytes = 512 << 10

// Recognize reports whether a file that starts so is a report that Write drew.
func Recognize(start string) bool {
	title, rest, _ := strings.Cut(start, "\n")
	for _, command := range result.Commands {
		if strings.HasPrefix(title+" ", "## judge "+command+" ") {
			return strings.HasPrefix(rest, "\n")
		}
	}
	return false
}

// Write draws the findings, then the body. It leaves out charts.
func Write(w io.Writer, d document.Document) error {
	var p page
	p.put("## " + escape(d.Title) + "\n\n")
	p.blocks(d.Findings...)
	p.blocks(d.Body...)
	if d.Measured {
		p.put("### Measured on\n\n")
		p.blocks(d.Provenance)
	}
	if p.full {
		p.text.WriteString("\n*The rest is left out for its length; `--html` writes it all.*\n")
	}
	_, err := io.WriteString(w, strings.TrimRight(p.text.String(), "\n")+"\n")
	return err
}

type page struct {
	text strings.Builder
	full bool
}

// put writes a piece whole or not at all, and nothing after one that did not fit.
func (p *page) put(piece string) {
	if p.text.Len()+len(piece) > maxBytes {
		p.full = true
	}
	if !p.full {
		p.text.WriteString(piece)
	}
}

func (p *page) blocks(list ...document.Block) {
	for _, b := range list {
		if document.IsEmpty(b) || p.full {
			continue
		}
		switch b := b.(type) {
		case document.Section:
			p.section(b)
		case document.Sentence:
			p.put(paragraph(inline(b...)) + "\n\n")
		case document.Omission:
			p.blocks(b.Sentence())
		case document.Table:
			p.table(b)
		case document.Listing:
			p.listing(b)
		case document.Facts:
			p.facts(b)
		}
	}
}

func (p *page) section(s document.Section) {
	marks := "### "
	if s.Minor {
		marks = "#### "
	}
	// Two spaces set apart the parts of a title, and Markdown would show one.
	p.put(marks + escape(strings.ReplaceAll(s.Title.String(), "  ", words.Dot)) + "\n\n")
	p.blocks(s.Body...)
}

func (p *page) listing(l document.Listing) {
	var code strings.Builder
	for _, line := range l.Lines {
		code.WriteString(text.Line(line.String()) + "\n")
	}
	ticks := fence(code.String(), 3)
	p.put(words.If(l.Label != "", escape(l.Label)+"\n\n") + ticks + "text\n" + code.String() + ticks + "\n\n")
}

func (p *page) facts(list document.Facts) {
	for _, f := range list {
		p.put("- " + paragraph(escape(f.Label)) + ": " + inline(f.Value) + "\n")
	}
	p.put("\n")
}

// table gives each field one column, since Markdown's cannot span.
func (p *page) table(t document.Table) {
	titles, rule := "|", "|"
	for _, f := range t {
		titles += " " + escape(f.Title) + " |"
		if f.Right() {
			rule += "--:|"
		} else {
			rule += "---|"
		}
	}
	p.put(titles + "\n" + rule + "\n")
	for row := range t.Rows() {
		var line strings.Builder
		for _, f := range t {
			above, below := f.Stacked(row, inline)
			// Brackets set a cell apart well enough.
			first := strings.ReplaceAll(strings.Join(above, words.Dot), words.Dot+"(", " (")
			line.WriteString("| " + words.Join("<br>", first, strings.Join(below, "<br>")) + " ")
		}
		p.put(line.String() + "|\n")
	}
	p.put("\n")
}
