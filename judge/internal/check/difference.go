package check

import (
	"fmt"
	"unicode/utf8"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// A Difference is where and how an output fails to match its answer.
type Difference struct {
	// Verdict is WA or PE.
	Verdict problem.Verdict
	// Line and Column place it in the output, AnswerLine and AnswerColumn in the
	// answer. All count from 1, and columns count bytes.
	Line, Column             int
	AnswerLine, AnswerColumn int
	// Message is one short line, safe to print.
	Message string
}

func differ(out, ans place, what string) *Difference {
	return &Difference{
		Verdict: problem.WA,
		Line:    out.line, Column: out.column,
		AnswerLine: ans.line, AnswerColumn: ans.column,
		Message: fmt.Sprintf("line %d, column %d: %s", out.line, out.column, what),
	}
}

// quoteReach is how much of a token is quoted on either side of a difference.
const quoteReach = 24

// quote shows the stream's current token.
func (c *comparer) quote(s *stream) string {
	token, before := s.token(c.white, quoteReach)
	from := max(0, before-quoteReach)
	return `"` + text.Line(window(token[from:], from > 0, before-from+quoteReach)) + `"`
}

// window gives up to n bytes of b, which is the tail of something if cut is
// set. It splits no character, and marks each cut.
func window(b []byte, cut bool, n int) string {
	if !cut {
		return text.Clip(string(b), n)
	}
	skip := 0
	for skip < utf8.UTFMax-1 && skip < len(b) && !utf8.RuneStart(b[skip]) {
		skip++
	}
	return "…" + text.Clip(string(b[skip:]), n-skip)
}

// name describes the byte at which a gap differs. If that starts a token, the
// stream is still there.
func (c *comparer) name(b int, s *stream) string {
	switch b {
	case eof:
		return "the end of the output"
	case '\n':
		return "a line break"
	case ' ':
		return "a space"
	case '\t':
		return "a tab"
	case '\r':
		return `a carriage return (\r)`
	}
	if c.white.has(byte(b)) {
		return fmt.Sprintf("%q", string(rune(b)))
	}
	return c.quote(s)
}
