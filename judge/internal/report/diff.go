package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pmezard/go-difflib/difflib"

	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	diffContext = 3
	// diffWindow bounds the lines given to difflib, which is quadratic.
	diffWindow = 100
	// diffRun bounds the lines shown of one side of a change, and diffRows the
	// rows after which no further change is begun.
	diffRun  = 6
	diffRows = 12
	// diffLead is how much of a long line is kept before the difference.
	diffLead = 32
	// minCaret is how far into a line a difference must be to need pointing out.
	minCaret = 6
)

// A side is the answer or the output, as the comparison saw it.
type side struct {
	lines []string
	first int
	more  bool
	// from and to bound the indexes of the lines that the hunk covers.
	from, to int
}

func sideOf(e result.Excerpt, exact bool) side {
	s := side{first: max(e.FirstLine, 1), more: e.More}
	for line := range strings.Lines(e.Text) {
		if !exact {
			line = strings.TrimRight(line, " \t\r\n") + "\n"
		} else if e.More && !strings.HasSuffix(line, "\n") {
			line += "\n"
		}
		s.lines = append(s.lines, line)
	}
	for !exact && !e.More && len(s.lines) > 0 && s.lines[len(s.lines)-1] == "\n" {
		s.lines = s.lines[:len(s.lines)-1]
	}
	return s
}

func (s *side) cover(from, n int) {
	if s.from < 0 && n > 0 {
		s.from = from
	}
	s.to = max(s.to, from+n)
}

// span is the side's part of a hunk's header.
func (s side) span() string {
	if s.from < 0 {
		return strconv.Itoa(s.first-1) + ",0"
	}
	return strconv.Itoa(s.first+s.from) + "," + strconv.Itoa(s.to-s.from)
}

// A differ draws a unified diff with the line numbers of the whole texts.
type differ struct {
	listing
	answer, output side
	digits         int
	// skip is the number of characters left out at the start of changed lines.
	skip int
	// The output's line of index caretLine differs after caret characters.
	caretLine, caret int
	// spaces is set when the spacing is what is wrong.
	spaces bool
}

// difference shows the lines around the first difference.
func difference(d *result.Detail, spaces bool) listing {
	f := differ{answer: sideOf(*d.Answer, d.Exact), output: sideOf(d.Output, d.Exact), spaces: spaces}
	f.label = "diff (- answer, + output)"
	a, b := f.answer.lines, f.output.lines
	f.digits = len(strconv.Itoa(max(f.answer.first+len(a), f.output.first+len(b)) - 1))

	// Lines before the difference were accepted, even if a tolerance or the
	// case of letters makes them unequal as text.
	same := 0
	for same < min(len(a), len(b), d.Line-f.output.first) && len(strings.Fields(a[same])) == len(strings.Fields(b[same])) {
		same++
	}
	if same < min(len(a), len(b)) {
		at := differsAt(a[same], b[same], d.Column)
		f.skip = either(at < diffLead*3/2, 0, at-diffLead)
		f.caretLine, f.caret = same, at
	}
	f.answer.from, f.output.from = -1, -1
	f.context(max(0, same-diffContext), max(0, same-diffContext), min(same, diffContext))
	more := f.hunk(same, d.Accepted) || d.Answer.More || d.Output.More
	if more && (len(f.lines) == 0 || !strings.HasSuffix(f.lines[len(f.lines)-1].String(), " …")) {
		f.aside("…")
	}
	f.lines = slices.Insert(f.lines, 0, sentence{faint.f("@@ -%s +%s @@", f.answer.span(), f.output.span())})
	return f.listing
}

// hunk draws the first changes after so many lines, and reports whether it
// stopped short of the end.
func (f *differ) hunk(same int, accepted []result.LinePair) bool {
	a, b := f.answer.lines, slices.Clone(f.output.lines)
	for _, pair := range accepted {
		if i, j := pair.Answer-f.answer.first, pair.Output-f.output.first; 0 <= i && i < len(a) && 0 <= j && j < len(b) {
			b[j] = a[i]
		}
	}
	a, b = a[same:], b[same:]
	ops := difflib.NewMatcherWithJunk(a[:min(len(a), diffWindow)], b[:min(len(b), diffWindow)], false, nil).GetOpCodes()
	for n, op := range ops {
		i, j := same+op.I1, same+op.J1
		// Where two excerpts end at different places, that is no difference.
		ragged := n > 0 && n == len(ops)-1 && (op.Tag == 'd' && f.output.more || op.Tag == 'i' && f.answer.more)
		if ragged || len(f.lines) >= diffRows {
			return true
		}
		if op.Tag != 'e' {
			f.change(false, i, op.I2-op.I1)
			f.change(true, j, op.J2-op.J1)
			continue
		}
		length := op.I2 - op.I1
		if n == 0 {
			shown := min(length, diffContext)
			f.context(i+length-shown, j+length-shown, shown)
			continue
		}
		f.context(i, j, min(length, diffContext))
		if length > diffContext {
			return true
		}
	}
	return false
}

// differsAt counts the characters of the output's line b before the difference.
// The column, which counts bytes, is of no use once the line has been cut or
// has had bytes spelled out.
func differsAt(a, b string, column int) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	if column > 0 && column <= len(b) && !strings.HasPrefix(b, "…") && !strings.Contains(b[:column], `\x`) {
		n = column - 1
	}
	for n > 0 && n < len(b) && !utf8.RuneStart(b[n]) {
		n--
	}
	return utf8.RuneCountInString(b[:n])
}

func (f *differ) context(i, j, n int) {
	f.answer.cover(i, n)
	f.output.cover(j, n)
	for k := range n {
		line := text.Clip(strings.TrimSuffix(f.output.lines[j+k], "\n"), maxLineBytes)
		gutter := faint.f("%*d %*d   ", f.digits, f.answer.first+i+k, f.digits, f.output.first+j+k)
		f.lines = append(f.lines, sentence{gutter, plain.of(line)})
	}
}

// change draws n lines that only the output has, or only the answer.
func (f *differ) change(output bool, from, n int) {
	s, t := either(output, &f.output, &f.answer), either(output, bad, good)
	s.cover(from, n)
	for i := from; i < from+min(n, diffRun); i++ {
		line, ended := strings.CutSuffix(s.lines[i], "\n")
		runes, caret := []rune(f.showSpaces(text.Valid(line))), f.caret
		if f.skip > 0 && len(runes) > f.skip {
			runes, caret = append([]rune("…"), runes[f.skip:]...), caret-f.skip+1
		}
		at := strconv.Itoa(s.first + i)
		unseen := bracketed(joined(", ", when(line == "", "empty line"), when(!ended, "no newline at the end")))
		f.lines = append(f.lines, sentence{
			t.f("%*s %*s %s ", f.digits, when(!output, at), f.digits, when(output, at), either(output, "+", "-")),
			t.of(text.Clip(string(runes), maxLineBytes)), faint.of(when(line != "" && unseen != "", " ") + unseen)})
		if output && i == f.caretLine && caret >= minCaret && caret <= len(runes) {
			f.aside(blanks(width(text.Line(string(runes[:caret])))) + "^")
		}
	}
	if n > diffRun {
		f.aside("…")
	}
}

func (f *differ) aside(s string) { f.remark(blanks(2*f.digits+4) + s) }

// showSpaces draws as dots the spaces that would otherwise go unseen.
func (f *differ) showSpaces(line string) string {
	body := strings.TrimRight(line, " \t\r")
	if f.spaces {
		body = ""
	}
	return body + strings.ReplaceAll(line[len(body):], " ", "·")
}
