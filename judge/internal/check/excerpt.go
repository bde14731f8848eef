package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	headLines   = 12
	linesBefore = 3
	linesAfter  = 40
	// lineWidth is the most bytes that an excerpt keeps of a line.
	lineWidth = 200
	// margin is how many of them, at least, lie on each side of a difference.
	margin = 40
	// comparedWidth is how much of a line decides whether a diff marks it.
	comparedWidth = longestNumber
)

// Head returns the first lines of a text.
func Head(r io.Reader) (result.Excerpt, error) {
	head, err := readPassage(r, 1, headLines, place{})
	return head.Excerpt, err
}

// Excerpts fills in what a report needs to show an output beside its answer,
// given readers at the start of both: the lines around the difference, and
// which of them the rule accepts. With no difference, it gives their heads.
func Excerpts(detail *result.Detail, output, answer io.Reader, rule problem.Comparison, d *Difference) error {
	detail.Exact = rule.Mode == problem.Exact || rule.Mode == problem.Spaces
	if d == nil {
		out, outErr := Head(output)
		ans, ansErr := Head(answer)
		detail.Output, detail.Answer = out, &ans
		return errors.Join(outErr, ansErr)
	}
	out, outErr := around(output, place{d.Line, d.Column})
	ans, ansErr := around(answer, place{d.AnswerLine, d.AnswerColumn})
	detail.Output, detail.Answer = out.Excerpt, &ans.Excerpt
	detail.Line, detail.Column, detail.PlaceInMessage = d.Line, d.Column, true
	detail.Accepted = acceptedLines(out, ans, rule, d)
	return errors.Join(outErr, ansErr)
}

// A passage is an excerpt together with the lines that it was cut from.
type passage struct {
	result.Excerpt
	// lines are cut to comparedWidth bytes, and all end in LF.
	lines []string
}

// line returns the line of this number in the whole text, if the passage has it.
func (p passage) line(number int) (string, bool) {
	if i := number - p.FirstLine; 0 <= i && i < len(p.lines) {
		return p.lines[i], true
	}
	return "", false
}

func around(r io.Reader, at place) (passage, error) {
	return readPassage(r, max(1, at.line-linesBefore), at.line+linesAfter, at)
}

func readPassage(r io.Reader, first, last int, focus place) (passage, error) {
	s := open(r)
	defer s.close()
	s.skipLines(first - 1)
	var shown strings.Builder
	var lines []string
	for line := first; line <= last && s.peek() != eof; line++ {
		from := 0
		if line == focus.line && focus.column > lineWidth-margin {
			from = focus.column - 1 - margin
		}
		lines = append(lines, string(s.lineAhead(comparedWidth))+"\n")
		shown.WriteString(s.clippedLine(from))
	}
	more := s.peek() != eof
	return passage{result.Excerpt{Text: text.Valid(shown.String()), FirstLine: first, More: more}, lines}, s.failure()
}

// lineAhead returns up to n bytes of the rest of the line, without passing them.
func (s *stream) lineAhead(n int) []byte {
	rest := s.ahead(n)
	line, _, _ := bytes.Cut(rest[:min(len(rest), n)], []byte{'\n'})
	return line
}

// skipLines passes n line ends, and reports whether the text had so many.
func (s *stream) skipLines(n int) bool {
	for n > 0 {
		rest := s.ahead(1)
		if len(rest) == 0 {
			return false
		}
		// Counting pays only on the way to a distant line.
		if n > 1 {
			if count := bytes.Count(rest, []byte{'\n'}); count < n {
				n -= count
				s.pos += len(rest)
				continue
			}
		}
		for line := range bytes.Lines(rest) {
			s.pos += len(line)
			if line[len(line)-1] == '\n' {
				n--
			}
			if n == 0 {
				break
			}
		}
	}
	return true
}

// clippedLine reads a line, and returns its end and a window that starts at
// the given offset in it.
func (s *stream) clippedLine(from int) string {
	for left := from; left > 0 && s.peek() != eof; {
		n := min(left, len(s.ahead(1)))
		s.pos += n
		left -= n
	}
	shown := window(s.lineAhead(lineWidth+1), from > 0, lineWidth)
	if s.skipLines(1) {
		shown += "\n"
	}
	return shown
}

// WhichTest guesses which test of a multi-test input a wrong answer belongs
// to: the input's first line must be a count, and the answer that many lines.
// It returns "" if it cannot tell.
func WhichTest(input, answer io.Reader, d *Difference) string {
	if d == nil || d.Verdict != problem.WA {
		return ""
	}
	in, ans := open(input), open(answer)
	defer in.close()
	defer ans.close()
	in.skip(asciiWhite)
	tests, err := strconv.Atoi(string(bytes.TrimSpace(in.lineAhead(lineWidth))))
	if err != nil || tests < 2 || d.AnswerLine < 1 || d.AnswerLine > tests {
		return ""
	}
	ans.skipLines(tests - 1)
	ans.skip(asciiWhite &^ newline)
	if next := ans.peek(); next == eof || next == '\n' {
		return ""
	}
	ans.skipLines(1)
	ans.skip(asciiWhite)
	if ans.peek() != eof || ans.failure() != nil {
		return ""
	}
	return fmt.Sprintf("probably test %d of %d", d.AnswerLine, tests)
}
