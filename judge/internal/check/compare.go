// Package check decides whether an output is right: by comparing it with the
// answer, or by reading what a checker program said of it.
//
// Most outputs are nearly the answer byte for byte, so a comparison does not
// split them into tokens. It skips what the two have in common, a block at a
// time, and asks only where they part whether the rule forgives it. That is
// either inside a token, or in the gap of white space between two.
package check

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"

	"batchjudge/judge/internal/problem"
)

// Compare returns the first difference that the rule does not forgive, or nil.
// A wrong token is preferred to an earlier fault of layout. Unless the rule is
// Unordered, it takes linear time and constant memory. It may leave the readers
// unfinished.
func Compare(output, answer io.Reader, rule problem.Comparison) (*Difference, error) {
	out, ans := open(output), open(answer)
	defer out.close()
	defer ans.close()
	return compare(out, ans, rule)
}

func compare(out, ans *stream, rule problem.Comparison) (*Difference, error) {
	rule.Mode = cmp.Or(rule.Mode, problem.Lines)
	switch rule.Mode {
	case problem.Lines, problem.Tokens, problem.Spaces, problem.LineTokens, problem.Unordered:
	case problem.Exact:
		rule = problem.Comparison{Mode: problem.Exact}
	case problem.WholeLines:
		out.r, ans.r = unixLines{bufio.NewReader(out.r)}, unixLines{bufio.NewReader(ans.r)}
	case problem.ExactLines:
		out.r, ans.r = &endedLines{r: bufio.NewReader(out.r)}, &endedLines{r: bufio.NewReader(ans.r)}
		rule.Mode = problem.Spaces
	default:
		return nil, fmt.Errorf("unknown comparison %q", rule.Mode)
	}
	c := comparer{out: out, ans: ans, rule: rule, white: asciiWhite}
	if rule.Testlib {
		c.white = testlibWhite
		out.skipBOM()
	}
	var d *Difference
	var badAnswer error
	if rule.Mode == problem.Unordered {
		d, badAnswer = c.unordered()
	} else {
		d = c.run()
	}
	if err := out.failure(); err != nil {
		return nil, fmt.Errorf("reading the output: %w", err)
	}
	if err := ans.failure(); err != nil {
		return nil, fmt.Errorf("reading the answer: %w", err)
	}
	return d, badAnswer
}

// A comparer moves through both texts in step: both are inside a token, or
// neither is.
type comparer struct {
	out, ans *stream
	rule     problem.Comparison
	white    byteSet
	// layout is the first fault in white space. From there on the mode is Tokens.
	layout *Difference
}

func (c *comparer) run() *Difference {
	for {
		c.skipEqual()
		got, want := c.out.peek(), c.ans.peek()
		var d *Difference
		switch {
		case got == eof && want == eof:
			return c.layout
		case got == want:
		case c.inGap(got, want):
			d = c.gap(got, want)
		case c.rule.IgnoreCase && lower(got) == lower(want):
			c.skipFolded()
		default:
			d = c.tokens()
		}
		if d != nil {
			return d
		}
	}
}

// skipEqual passes what the two windows have in common. It also passes the
// gaps that some outputs have by the million, for which gap is too slow.
func (c *comparer) skipEqual() {
	out, ans := c.out.ahead(1), c.ans.ahead(1)
	white, blank := c.white, c.white&^newline
	anyGap, anyLineEnd := c.rule.Mode == problem.Tokens, c.ignoresLineEnds()
	i, j := 0, 0
	for {
		n := commonPrefix(out[i:], ans[j:])
		i, j = i+n, j+n
		if i == len(out) || j == len(ans) || !anyLineEnd {
			break
		}
		p, q := blank.span(out, i), blank.span(ans, j)
		if p == len(out) || q == len(ans) {
			break
		}
		if out[p] == '\n' && ans[q] == '\n' {
			i, j = p+1, q+1
			continue
		}
		if !anyGap || !white.has(out[i]) || !white.has(ans[j]) {
			break
		}
		if p, q = white.span(out, p), white.span(ans, q); p == len(out) || q == len(ans) {
			break
		}
		i, j = p, q
	}
	c.out.pos += i
	c.ans.pos += j
}

func (c *comparer) ignoresLineEnds() bool {
	m := c.rule.Mode
	return m == problem.Lines || m == problem.Tokens || m == problem.LineTokens
}

// commonPrefix goes by words, and by blocks once the match has proved long.
func commonPrefix(a, b []byte) int {
	const word, long, block = 8, 64, 1024
	n, i := min(len(a), len(b)), 0
	for ; i+word <= n; i += word {
		if x := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); x != 0 {
			return i + bits.TrailingZeros64(x)/8
		}
		if i == long {
			for i+word+block <= n && bytes.Equal(a[i:i+word+block], b[i:i+word+block]) {
				i += block
			}
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

func (c *comparer) skipFolded() {
	out, ans := c.out.ahead(1), c.ans.ahead(1)
	i := 0
	for i < len(out) && i < len(ans) && lower(int(out[i])) == lower(int(ans[i])) {
		i++
	}
	c.out.pos += i
	c.ans.pos += i
}

func lower(b int) int {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// inGap reports whether the texts, whose next bytes differ, part between tokens.
func (c *comparer) inGap(got, want int) bool {
	outEnds, ansEnds := got == eof || c.white.has(byte(got)), want == eof || c.white.has(byte(want))
	if outEnds == ansEnds {
		return outEnds
	}
	return c.out.pos == 0 || c.white.has(c.out.buf[c.out.pos-1])
}

// gap passes white space that differs: up to a line end that both texts have,
// or else up to the next tokens.
func (c *comparer) gap(got, want int) *Difference {
	outAt, ansAt := c.out.place(), c.ans.place()
	outBlanks, ansBlanks := c.out.skip(c.white&^newline), c.ans.skip(c.white&^newline)
	outBreaks, ansBreaks := c.out.peek() == '\n', c.ans.peek() == '\n'
	if outBreaks && ansBreaks && c.ignoresLineEnds() {
		c.out.pos++
		c.ans.pos++
		return nil
	}
	c.out.skip(c.white)
	c.ans.skip(newline)
	ansBlankLines := c.ans.skip(c.white)

	var forgiven bool
	switch outEnded, ansEnded := c.out.peek() == eof, c.ans.peek() == eof; {
	case outEnded && !ansEnded:
		return differ(outAt, c.ans.place(), "the output ended early, expected "+c.quote(c.ans))
	case ansEnded && !outEnded:
		return differ(c.out.place(), ansAt, "extra output "+c.quote(c.out))
	case outEnded && c.rule.Mode == problem.WholeLines:
		// As in testlib's fcmp, a line that the output lacks counts as empty, and
		// one empty line at the answer's end is not compared.
		pastAnswer := ansAt.column == 1 && c.ans.place().line <= ansAt.line+1
		forgiven = !ansBlanks && !ansBlankLines && (pastAnswer || !outBlanks)
	case outEnded:
		forgiven = c.ignoresLineEnds()
	case c.rule.Mode == problem.LineTokens:
		forgiven = !outBreaks && !ansBreaks
	default:
		forgiven = c.rule.Mode == problem.Tokens
	}
	if forgiven {
		return nil
	}
	return c.badLayout(outAt, ansAt, got, want)
}

// badLayout records a fault in white space, and returns it if it is final.
func (c *comparer) badLayout(outAt, ansAt place, got, want int) *Difference {
	d := differ(outAt, ansAt, "expected "+c.name(want, c.ans)+", got "+c.name(got, c.out))
	switch c.rule.Mode {
	case problem.Exact:
		return d
	case problem.Lines:
		if !c.rule.NoPE {
			d.Verdict = problem.PE
		}
	}
	c.layout, c.rule.Mode = d, problem.Tokens
	return nil
}

// tokens passes two tokens that differ, if they are numbers within tolerance.
func (c *comparer) tokens() *Difference {
	remark := ""
	if c.rule.Absolute > 0 || c.rule.Relative > 0 {
		got, gotRead := c.out.token(c.white, c.out.reach)
		want, wantRead := c.ans.token(c.white, c.ans.reach)
		if max(len(got), len(want)) <= c.out.reach {
			var ok bool
			if ok, remark = near(got, want, c.rule); ok {
				c.out.pos += len(got) - gotRead
				c.ans.pos += len(want) - wantRead
				return nil
			}
		}
	}
	return differ(c.out.place(), c.ans.place(), "expected "+c.quote(c.ans)+", got "+c.quote(c.out)+remark)
}
