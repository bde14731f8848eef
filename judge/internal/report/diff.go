package report

import (
	"fmt"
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
)

// A side is the answer or the output, as the comparison saw it.
type side struct {
	lines []string
	first int
}

func sideOf(e result.Excerpt, exact bool) side {
	s := side{first: max(e.FirstLine, 1)}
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

// A differ draws a unified diff with the line numbers of the whole texts.
type differ struct {
	listing
	answer, output side
	digits         int
	// skip is the number of characters left out at the start of changed lines.
	skip int
	// spaces is set when the spacing is what is wrong.
	spaces bool
}

// difference shows the lines around the first difference.
func difference(d *result.Detail, spaces bool) listing {
	f := differ{answer: sideOf(*d.Answer, d.Exact), output: sideOf(d.Output, d.Exact), spaces: spaces}
	f.label = "first difference at line " + number(d.Line) + when(d.Column > 0, ", column "+number(d.Column)) + " (- answer, + output)"
	a, b := f.answer.lines, f.output.lines
	f.digits = len(strconv.Itoa(max(f.answer.first+len(a), f.output.first+len(b)) - 1))

	// Lines before the difference were accepted, even if a tolerance or the
	// case of letters makes them unequal as text.
	same := 0
	for same < min(len(a), len(b), d.Line-f.output.first) && len(strings.Fields(a[same])) == len(strings.Fields(b[same])) {
		same++
	}
	if same < min(len(a), len(b)) {
		f.skip = leadToSkip(a[same], b[same], d.Column)
	}
	f.context(max(0, same-diffContext), max(0, same-diffContext), min(same, diffContext))
	a, b = a[same:min(len(a), same+diffWindow)], b[same:min(len(b), same+diffWindow)]
	ops := difflib.NewMatcherWithJunk(a, b, false, nil).GetOpCodes()
	more := d.Answer.More || d.Output.More
	for n, op := range ops {
		i, j := same+op.I1, same+op.J1
		// Where two excerpts end at different places, that is no difference.
		ragged := n > 0 && n == len(ops)-1 && (op.Tag == 'd' && d.Output.More || op.Tag == 'i' && d.Answer.More)
		if ragged || len(f.lines) >= diffRows {
			more = true
			break
		}
		if op.Tag != 'e' {
			f.change(f.answer, i, op.I2-op.I1, good, "%*d %*s - ")
			f.change(f.output, j, op.J2-op.J1, bad, "%[3]*[4]s %[1]*[2]d + ")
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
			more = true
			break
		}
	}
	if more && (len(f.lines) == 0 || !strings.HasSuffix(f.lines[len(f.lines)-1].String(), " …")) {
		f.aside("…")
	}
	return f.listing
}

// leadToSkip says how much of two long lines to drop for their difference to
// be in sight.
func leadToSkip(a, b string, column int) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	at := utf8.RuneCountInString(b[:n])
	if !strings.HasPrefix(b, "…") && column <= utf8.RuneCountInString(b) {
		at = max(at, column-1)
	}
	if at < diffLead*3/2 {
		return 0
	}
	return at - diffLead
}

func (f *differ) context(i, j, n int) {
	for k := range n {
		line := text.Clip(strings.TrimSuffix(f.output.lines[j+k], "\n"), maxLineBytes)
		gutter := faint.f("%*d %*d   ", f.digits, f.answer.first+i+k, f.digits, f.output.first+j+k)
		f.lines = append(f.lines, sentence{gutter, plain.of(line)})
	}
}

// change draws n lines that only one side has. The gutter's format is given a
// width and the line's number, then a width and a blank.
func (f *differ) change(s side, from, n int, t tone, gutter string) {
	for k, line := range s.lines[from : from+min(n, diffRun)] {
		line, ended := strings.CutSuffix(line, "\n")
		if runes := []rune(text.Valid(line)); f.skip > 0 && len(runes) > f.skip {
			line = "…" + string(runes[f.skip:])
		}
		row := sentence{t.f(gutter, f.digits, s.first+from+k, f.digits, ""), t.of(f.showSpaces(text.Clip(line, maxLineBytes)))}
		unseen := joined(", ", when(line == "", "empty line"), when(!ended, "no newline at the end"))
		f.lines = append(f.lines, slices.Concat(row, sentence{faint.of(when(unseen != "", when(line != "", " ")+"("+unseen+")"))}))
	}
	if n > diffRun {
		f.aside("…")
	}
}

func (f *differ) aside(s string) { f.remark(fmt.Sprintf("%*s%s", 2*f.digits+4, "", s)) }

// showSpaces draws as dots the spaces that would otherwise go unseen.
func (f *differ) showSpaces(line string) string {
	body := strings.TrimRight(line, " \t\r")
	if f.spaces {
		body = ""
	}
	return body + strings.ReplaceAll(line[len(body):], " ", "·")
}
