// Package terminal draws a document as lines of text.
package terminal

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/text"
)

// Write draws the body, and then the findings.
func Write(w io.Writer, d document.Document, style Style) error {
	p := &printer{style: style, out: bufio.NewWriter(w)}
	p.blocks(d.Body, true)
	p.blankLineDue = true
	p.blocks(d.Findings, false)
	return p.out.Flush()
}

// Text draws blocks for a format that has room for text alone.
func Text(blocks ...document.Block) string {
	var b strings.Builder
	p := &printer{out: bufio.NewWriterSize(&b, 256)}
	p.blocks(blocks, false)
	p.out.Flush()
	return strings.TrimSuffix(b.String(), "\n")
}

// indentStep is the indent of a section's body, and of a sentence's later lines.
const indentStep = 2

type printer struct {
	style  Style
	out    *bufio.Writer
	indent int
	// started is set after the first line, which no blank one precedes.
	started, blankLineDue bool
}

func (p *printer) room() int { return p.style.Columns() - p.indent }

func (p *printer) println(line string) {
	if p.blankLineDue && p.started {
		p.out.WriteByte('\n')
	}
	p.blankLineDue, p.started = false, true
	p.out.WriteString(strings.TrimRight(words.Spaces(p.indent)+joblog.Text.Disarm(line), " "))
	p.out.WriteByte('\n')
}

// blocks draws a list of blocks, with blank lines between them if spaced.
func (p *printer) blocks(list []document.Block, spaced bool) {
	// Without blank lines, only an indent shows that a sentence goes on.
	hang := indentStep
	if spaced {
		hang = 0
	}
	for _, b := range list {
		if document.IsEmpty(b) {
			continue
		}
		if _, attached := b.(document.Omission); spaced && !attached {
			p.blankLineDue = true
		}
		switch b := b.(type) {
		case document.Section:
			p.section(b)
		case document.Sentence:
			p.wrap(b, hang)
		case document.Omission:
			p.wrap(b.Sentence(), hang)
		case document.Table:
			p.table(b)
		case document.Listing:
			p.listing(b)
		case document.Facts:
			p.facts(b)
		}
	}
}

func (p *printer) section(s document.Section) {
	p.blankLineDue = true
	p.wrap(s.Title, indentStep)
	p.indent += indentStep
	p.blocks(s.Body, !s.Minor)
	p.indent -= indentStep
}

// wrap breaks a sentence into lines, and indents the later ones by hang.
func (p *printer) wrap(s document.Sentence, hang int) {
	// line holds the spans that are painted, and pending the words of the current one.
	var line, pending strings.Builder
	used := 0
	for _, span := range s {
		for word := range strings.SplitAfterSeq(text.Line(span.Text), cmp.Or(span.BreakAfter, " ")) {
			width := words.Width(strings.TrimSuffix(word, " "))
			if p.style.Width > 0 && width > 0 && used > hang && used+width > p.room() {
				p.println(line.String() + p.style.paint(span.Tone, strings.TrimRight(pending.String(), " ")))
				line.Reset()
				line.WriteString(words.Spaces(hang))
				pending.Reset()
				used = hang
			}
			pending.WriteString(word)
			used += words.Width(word)
		}
		line.WriteString(p.style.paint(span.Tone, pending.String()))
		pending.Reset()
	}
	if used > 0 {
		p.println(line.String())
	}
}

func (p *printer) listing(l document.Listing) {
	if l.Label != "" {
		p.wrap(document.Sentence{document.Faint(l.Label)}, indentStep)
	}
	room := p.room() - words.Width("│ ")
	if l.Whole {
		room = math.MaxInt
	}
	for _, line := range l.Lines {
		p.println(p.style.paint(document.ToneFaint, "│") + " " + p.style.Line(line, room))
	}
}

func (p *printer) facts(list document.Facts) {
	const gap = "  "
	widest := 0
	for _, f := range list {
		widest = max(widest, min(words.Width(text.Line(f.Label)), p.room()/2))
	}
	for _, f := range list {
		label := text.Line(f.Label)
		label += words.Spaces(widest-words.Width(label)) + gap
		if f.Value.Tone == document.ToneLiteral {
			p.println(p.style.Line(document.Sentence{document.Faint(label), f.Value}, math.MaxInt))
		} else {
			p.wrap(document.Sentence{document.Plain(label), f.Value}, widest+len(gap))
		}
	}
}
