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
)

// Head returns the first lines of a text.
func Head(r io.Reader) (result.Excerpt, error) { return excerpt(r, 1, headLines, place{}) }

// Excerpts returns the lines around a difference, given readers at the start
// of the texts. With no difference, it returns their heads.
func Excerpts(output, answer io.Reader, d *Difference) (out, ans result.Excerpt, err error) {
	var outErr, ansErr error
	if d == nil {
		out, outErr = Head(output)
		ans, ansErr = Head(answer)
	} else {
		out, outErr = around(output, place{d.Line, d.Column})
		ans, ansErr = around(answer, place{d.AnswerLine, d.AnswerColumn})
	}
	return out, ans, errors.Join(outErr, ansErr)
}

func around(r io.Reader, at place) (result.Excerpt, error) {
	return excerpt(r, max(1, at.line-linesBefore), at.line+linesAfter, at)
}

func excerpt(r io.Reader, first, last int, focus place) (result.Excerpt, error) {
	s := open(r)
	defer s.close()
	s.skipLines(first - 1)
	var b strings.Builder
	for line := first; line <= last && s.peek() != eof; line++ {
		from := 0
		if line == focus.line && focus.column > lineWidth-margin {
			from = focus.column - 1 - margin
		}
		b.WriteString(s.clippedLine(from))
	}
	more := s.peek() != eof
	return result.Excerpt{Text: text.Valid(b.String()), FirstLine: first, More: more}, s.failure()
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
	rest := s.ahead(lineWidth + 1)
	line, _, _ := bytes.Cut(rest[:min(len(rest), lineWidth+1)], []byte{'\n'})
	shown := window(line, from > 0, lineWidth)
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
	rest := in.ahead(lineWidth)
	first, _, _ := bytes.Cut(rest[:min(len(rest), lineWidth)], []byte{'\n'})
	tests, err := strconv.Atoi(string(bytes.TrimSpace(first)))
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
