package report

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A Style says what a terminal can do, and how much to show on it.
type Style struct {
	Color bool
	// Width is zero in a pipe, where tables get 120 columns and sentences are
	// not wrapped.
	Width int
	// Show prints the output and stderr of each case that has a Detail.
	Show bool
}

const (
	pipeWidth = 120
	minWidth  = 30
)

func (s Style) columns() int { return max(cmp.Or(s.Width, pipeWidth), minWidth) }

var ansi = [...]string{strong: "1", faint: "2", good: "32", warn: "33", bad: "1;31", literal: "36"}

// paint colours text that is already safe to show.
func (s Style) paint(t tone, safe string) string {
	if !s.Color || t == plain || safe == "" {
		return safe
	}
	return "\x1b[" + ansi[t] + "m" + safe + "\x1b[0m"
}

// clipped paints a sentence, cut to so many columns.
func (s Style) clipped(parts sentence, room int) (line string) {
	for _, part := range parts {
		safe := cut(text.Line(part.text), room)
		room -= width(safe)
		line += s.paint(part.tone, safe)
	}
	return line
}

// Terminal writes the report that people read as they work.
func Terminal(w io.Writer, r *result.Run, s Style) error {
	room := screenScope
	room.show = s.Show
	d := compose(r, room)
	t := &terminal{Style: s, out: bufio.NewWriter(w)}
	t.blocks(d.body, true)
	t.gap = true
	t.blocks(d.findings, false)
	return t.out.Flush()
}

// plainText renders blocks for a format that has room for text alone.
func plainText(blocks ...block) string {
	var b strings.Builder
	t := &terminal{out: bufio.NewWriterSize(&b, 256)}
	t.blocks(blocks, false)
	t.out.Flush()
	return strings.TrimSuffix(b.String(), "\n")
}

type terminal struct {
	Style
	out    *bufio.Writer
	indent int
	// started is set after the first line, and gap when a blank one is due
	// before the next.
	started, gap bool
}

func (t *terminal) room() int { return t.columns() - t.indent }

func (t *terminal) println(line string) {
	if t.gap && t.started {
		t.out.WriteByte('\n')
	}
	t.gap, t.started = false, true
	if strings.HasPrefix(strings.TrimLeft(line, " "), "::") {
		// GitHub Actions would obey this line of a job's log.
		line = strings.Replace(line, ":", `\x3a`, 1)
	}
	t.out.WriteString(strings.TrimRight(blanks(t.indent)+line, " "))
	t.out.WriteByte('\n')
}

func blanks(n int) string { return strings.Repeat(" ", max(n, 0)) }

// blocks draws a list of blocks, with blank lines between them if airy.
func (t *terminal) blocks(list []block, airy bool) {
	for _, b := range list {
		if isEmpty(b) {
			continue
		}
		// A remark on what was left out belongs to the table above it.
		if s, ok := b.(sentence); !ok || !strings.HasPrefix(s[0].text, "…") {
			t.gap = t.gap || airy
		}
		switch b := b.(type) {
		case section:
			t.gap = true
			t.wrap(b.title, 2)
			t.indent += 2
			t.blocks(b.body, !b.minor)
			t.indent -= 2
		case sentence:
			t.wrap(b, 2*count(!airy))
		case table:
			t.table(b)
		case listing:
			t.listing(b)
		case facts:
			t.facts(b)
		}
	}
}

// wrap breaks a sentence at spaces, and indents the later lines by hang.
func (t *terminal) wrap(s sentence, hang int) {
	var line strings.Builder
	used := 0
	for _, part := range s {
		var run strings.Builder
		// The items of a summary stay whole.
		at := either(part.tone == faint && strings.HasPrefix(part.text, dot), dot, " ")
		for word := range strings.SplitAfterSeq(text.Line(part.text), at) {
			if w := width(strings.TrimSuffix(word, " ")); t.Width > 0 && w > 0 && used > hang && used+w > t.room() {
				t.println(line.String() + t.paint(part.tone, strings.TrimRight(run.String(), " ")))
				line.Reset()
				line.WriteString(blanks(hang))
				run.Reset()
				used = hang
			}
			run.WriteString(word)
			used += width(word)
		}
		line.WriteString(t.paint(part.tone, run.String()))
	}
	if used > 0 {
		t.println(line.String())
	}
}

func (t *terminal) listing(l listing) {
	if l.label != "" {
		t.wrap(sentence{faint.of(l.label)}, 2)
	}
	room := t.room() - 2
	if l.whole {
		room = math.MaxInt
	}
	for _, row := range l.lines {
		t.println(t.paint(faint, "│") + " " + t.clipped(row, room))
	}
}

func (t *terminal) facts(list facts) {
	widest := 0
	for _, f := range list {
		widest = max(widest, min(width(text.Line(f.label)), t.room()/2))
	}
	for _, f := range list {
		label := text.Line(f.label)
		label += blanks(widest-width(label)) + "  "
		if f.value.tone == literal {
			t.println(t.paint(faint, label) + t.paint(literal, text.Line(f.value.text)))
		} else {
			t.wrap(sentence{plain.of(label), f.value}, widest+2)
		}
	}
}

// width counts the columns that safe text takes.
func width(s string) int {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// cut shortens safe text to at most n columns, and marks the cut.
func cut(s string, n int) string {
	if len(s) <= n || width(s) <= n {
		return s
	}
	if n <= 0 {
		return ""
	}
	for g := uniseg.NewGraphemes(s); g.Next(); {
		if n -= g.Width(); n < 1 {
			from, _ := g.Positions()
			return s[:from] + "…"
		}
	}
	return s
}
