package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pmezard/go-difflib/difflib"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	// diffWindow bounds the lines given to difflib, which is quadratic.
	diffWindow = 100
	// diffLead is how much of a long line is kept before the difference.
	diffLead = 32
	// minCaret is how far into a line a difference must be to need pointing out.
	minCaret = 6
)

func hasDiff(d *result.Detail) bool { return d != nil && d.Line > 0 && d.Answer != nil }

// A diffSide is the excerpt of the answer or of the output, without what the
// comparison ignored at the ends of lines.
type diffSide struct {
	lines []string
	// first is the number of the first line in the whole text.
	first int
	more  bool
	// accepted holds the indexes of the lines that are right, although the other
	// side has no such line.
	accepted map[int]bool
	// from and to bound the indexes of the lines that the diff covers. from is
	// negative while it covers none.
	from, to int
}

func newDiffSide(e result.Excerpt, exact bool) *diffSide {
	s := &diffSide{first: max(e.FirstLine, 1), more: e.More, accepted: map[int]bool{}, from: -1}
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

// index finds a line by its number in the whole text.
func (s *diffSide) index(number int) (i int, found bool) {
	i = number - s.first
	return i, 0 <= i && i < len(s.lines)
}

func (s *diffSide) cover(from, n int) {
	if s.from < 0 && n > 0 {
		s.from = from
	}
	s.to = max(s.to, from+n)
}

func (s *diffSide) isCovered() bool { return s.first == 1 && s.from <= 0 && s.to == len(s.lines) }

// header is the side's part of the line that starts with @@.
func (s *diffSide) header() string {
	if s.from < 0 {
		return fmt.Sprintf("%d,0", s.first-1)
	}
	return fmt.Sprintf("%d,%d", s.first+s.from, s.to-s.from)
}

// A diffWriter draws a unified diff with the line numbers of the whole texts.
type diffWriter struct {
	answer, output *diffSide
	rows           []doc.Sentence
	// endsInEllipsis is set while the last row is one, and elided once any is.
	endsInEllipsis, elided bool
	// digits is the width of a line number.
	digits int
	// The output's line of index caretLine differs after caret characters, of which
	// the first skip are left out of every changed line.
	caretLine, caret, skip int
	// showSpaces is set when the spacing is what is wrong.
	showSpaces bool
	length     length
}

// diff shows the lines around the first difference. The case must have one.
// It also reports whether that is all of both texts.
func diff(c *result.Case, length length) (listing doc.Listing, whole bool) {
	d := c.Detail
	answer, output := newDiffSide(*d.Answer, d.Exact), newDiffSide(d.Output, d.Exact)
	lastNumber := max(answer.first+len(answer.lines), output.first+len(output.lines)) - 1
	w := &diffWriter{answer: answer, output: output, length: length, digits: len(strconv.Itoa(lastNumber))}
	w.showSpaces = c.Verdict == problem.PE

	compared := applyAccepted(d.Accepted, answer, output)
	same := linesBeforeDifference(answer, output, d.Line)
	w.placeCaret(d, same)
	start := max(0, same-w.length.diffContext)
	w.context(start, start, same-start)
	stoppedShort := w.changes(compared, same)
	if (stoppedShort || answer.more || output.more) && !w.endsInEllipsis {
		w.ellipsis()
	}
	header := doc.Sentence{doc.Faint("@@ -" + answer.header() + " +" + output.header() + " @@")}
	return doc.Listing{Label: "diff (- answer, + output)", Lines: slices.Insert(w.rows, 0, header)},
		!w.elided && answer.isCovered() && output.isCovered()
}

// applyAccepted notes the lines that are right without a partner. It returns the
// output's lines, each replaced by the answer's that the comparison took it for.
func applyAccepted(pairs []result.LinePair, answer, output *diffSide) []string {
	compared := slices.Clone(output.lines)
	for _, pair := range pairs {
		i, inAnswer := answer.index(pair.Answer)
		j, inOutput := output.index(pair.Output)
		switch {
		case inAnswer && inOutput:
			compared[j] = answer.lines[i]
		case pair.Output == 0:
			answer.accepted[i] = true
		case pair.Answer == 0:
			output.accepted[j] = true
		}
	}
	return compared
}

// linesBeforeDifference counts the lines that the comparison passed in step.
func linesBeforeDifference(answer, output *diffSide, line int) int {
	most := min(len(answer.lines), len(output.lines), line-output.first)
	n := 0
	for n < most && len(strings.Fields(answer.lines[n])) == len(strings.Fields(output.lines[n])) {
		n++
	}
	return n
}

// placeCaret finds where the output goes wrong, after so many lines in step.
func (w *diffWriter) placeCaret(d *result.Detail, same int) {
	w.caretLine = -1
	j, found := w.output.index(d.Line)
	if !found || same >= len(w.answer.lines) {
		return
	}
	// Only a line in step with the answer's can be compared with it.
	opposite := ""
	if j == same {
		opposite = w.answer.lines[same]
	}
	w.caretLine, w.caret = j, charactersBeforeDifference(opposite, w.output.lines[j], d.Column)
	if w.caret >= diffLead*3/2 {
		w.skip = w.caret - diffLead
	}
}

// charactersBeforeDifference prefers the column. That counts bytes, and so is of
// no use once the excerpt has cut the line or spelled out bytes in it.
func charactersBeforeDifference(answer, output string, column int) int {
	n := 0
	inLine := 0 < column && column <= len(output)
	if inLine && !strings.HasPrefix(output, "…") && !strings.Contains(output[:column], `\x`) {
		n = column - 1
	} else {
		for n < min(len(answer), len(output)) && answer[n] == output[n] {
			n++
		}
	}
	for n > 0 && n < len(output) && !utf8.RuneStart(output[n]) {
		n--
	}
	return utf8.RuneCountInString(output[:n])
}

// changes draws the first changes after so many lines, and reports whether it
// stopped short of the end.
func (w *diffWriter) changes(compared []string, same int) bool {
	a, b := w.answer.lines[same:], compared[same:]
	a, b = a[:min(len(a), diffWindow)], b[:min(len(b), diffWindow)]
	ops := difflib.NewMatcherWithJunk(a, b, false, nil).GetOpCodes()
	for n, op := range ops {
		i, j, length := same+op.I1, same+op.J1, op.I2-op.I1
		// Where two excerpts end at different places, that is no difference.
		ragged := n > 0 && n == len(ops)-1 && (op.Tag == 'd' && w.output.more || op.Tag == 'i' && w.answer.more)
		shown := min(length, w.length.diffContext)
		switch {
		case ragged || len(w.rows) >= w.length.diffRows:
			return true
		case op.Tag != 'e':
			w.oneSide(w.answer, i, length)
			w.oneSide(w.output, j, op.J2-op.J1)
		case n == 0:
			w.context(i+length-shown, j+length-shown, shown)
		default:
			w.context(i, j, shown)
			if length > shown {
				return true
			}
		}
	}
	return false
}

func (w *diffWriter) add(row ...doc.Span) {
	w.rows, w.endsInEllipsis = append(w.rows, row), false
}

func (w *diffWriter) gutter(answerNumber, outputNumber, sign string) string {
	return fmt.Sprintf("%*s %*s %1s ", w.digits, answerNumber, w.digits, outputNumber, sign)
}

func (w *diffWriter) ellipsis() {
	// A brief report gives the paths of the whole texts instead.
	if !w.length.brief {
		w.add(doc.Faint(w.gutter("", "", "") + "…"))
	}
	w.endsInEllipsis, w.elided = true, true
}

// context draws n lines that both sides have, from index i of the answer and j
// of the output.
func (w *diffWriter) context(i, j, n int) {
	w.answer.cover(i, n)
	w.output.cover(j, n)
	for k := range n {
		gutter := w.gutter(strconv.Itoa(w.answer.first+i+k), strconv.Itoa(w.output.first+j+k), "")
		w.add(doc.Faint(gutter), shownLine(strings.TrimSuffix(w.output.lines[j+k], "\n"), false))
	}
}

// oneSide draws n lines that only this side has.
func (w *diffWriter) oneSide(s *diffSide, from, n int) {
	s.cover(from, n)
	for i := from; i < from+min(n, w.length.diffRun); i++ {
		answerNumber, outputNumber, sign, tone := strconv.Itoa(s.first+i), "", "-", doc.ToneGood
		if s == w.output {
			answerNumber, outputNumber, sign, tone = "", answerNumber, "+", doc.ToneBad
		}
		line, ended := strings.CutSuffix(s.lines[i], "\n")
		if s.accepted[i] {
			w.add(doc.Faint(w.gutter(answerNumber, outputNumber, "")), shownLine(line, false))
			continue
		}
		shown, caret := []rune(w.markSpaces(text.Valid(line))), w.caret
		if w.skip > 0 && len(shown) > w.skip {
			shown, caret = append([]rune("…"), shown[w.skip:]...), caret-w.skip+1
		}
		w.add(
			doc.Span{Text: w.gutter(answerNumber, outputNumber, sign), Tone: tone},
			doc.Span{Text: text.Clip(string(shown), maxLineBytes), Tone: tone},
			doc.Faint(unseen(line, ended)))
		if s == w.output && i == w.caretLine && minCaret <= caret && caret <= len(shown) {
			w.add(doc.Faint(w.gutter("", "", "") + words.Spaces(words.Width(text.Line(string(shown[:caret])))) + "^"))
		}
	}
	if n > w.length.diffRun {
		w.ellipsis()
	}
}

// unseen names what is wrong with a line but takes no room.
func unseen(line string, ended bool) string {
	switch {
	case line == "":
		return "(empty line)"
	case !ended:
		return " (no newline at the end)"
	}
	return ""
}

// markSpaces draws as dots the spaces that would otherwise go unseen.
func (w *diffWriter) markSpaces(line string) string {
	body := strings.TrimRight(line, " \t\r")
	if w.showSpaces {
		body = ""
	}
	return body + strings.ReplaceAll(line[len(body):], " ", "·")
}
