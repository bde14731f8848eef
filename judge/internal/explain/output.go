package explain

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// nearMiss says how an output that was compared with an answer is nearly right.
func (q inquiry) nearMiss(output sandbox.Output) (found findings) {
	compared := q.spec.Answer != nil && len(q.spec.Checkers) == 0 && q.spec.Interactor == nil
	if !compared || q.result.Verdict != problem.WA && q.result.Verdict != problem.PE || q.passes(output, q.spec.Comparison) {
		return found
	}
	if advice := q.looserRule(output); advice != "" {
		found.add(result.FormatCause, diag.Place{}, advice)
		return found
	}
	q.spec.Answer.Read(func(answer io.Reader) error {
		if text := extraOrMissingLines(output.Reader(), answer); text != "" {
			found.add(result.FormatCause, diag.Place{}, text)
		}
		return nil
	})
	return found
}

func (q inquiry) passes(output sandbox.Output, rule problem.Comparison) (passes bool) {
	q.spec.Answer.Read(func(answer io.Reader) error {
		difference, err := check.Compare(output.Reader(), answer, rule)
		passes = difference == nil && err == nil
		return nil
	})
	return passes
}

// looserRule names the least change of the comparison under which the output passes.
func (q inquiry) looserRule(output sandbox.Output) string {
	stated := q.spec.Comparison
	if stated.Mode == problem.Exact {
		if stated.Mode = problem.Lines; q.passes(output, stated) {
			return "only blanks at the ends of lines differ, or the line ends themselves; it would pass with --check lines"
		}
	}
	rule := stated
	if rule.Mode = problem.Tokens; q.passes(output, rule) {
		return "only the spacing differs; it would pass with --check tokens"
	}
	rule = stated
	if rule.IgnoreCase = true; q.passes(output, rule) {
		return "only the case of letters differs; it would pass with --ignore-case"
	}
	advice := ""
	for _, tolerance := range []float64{1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9} {
		rule = stated
		if rule.Absolute, rule.Relative = tolerance, tolerance; !q.passes(output, rule) {
			break
		}
		advice = strings.Replace(fmt.Sprintf("the numbers are nearly right; it would pass with --tolerance %.0e", tolerance), "e-0", "e-", 1)
	}
	return advice
}

// A lineReader yields the tokens of each line that has any.
type lineReader struct {
	lines  *bufio.Reader
	number int
}

func (r *lineReader) next() []string {
	for {
		line, err := r.lines.ReadString('\n')
		r.number++
		if tokens := strings.Fields(line); len(tokens) > 0 || err != nil {
			return tokens
		}
	}
}

// extraOrMissingLines describes an output that is the answer with other lines mixed
// in, or is the start of the answer. It returns "" for any other.
func extraOrMissingLines(output, answer io.Reader) string {
	out, ans := &lineReader{lines: bufio.NewReader(output)}, &lineReader{lines: bufio.NewReader(answer)}
	var matched, extra int
	var firstExtra string
	want := ans.next()
	for got := out.next(); len(got) > 0; got = out.next() {
		switch {
		case slices.Equal(got, want):
			matched, want = matched+1, ans.next()
		case extra == 0 && len(got) < len(want) && slices.Equal(got, want[:len(got)]) && len(out.next()) == 0:
			return fmt.Sprintf("the output is right as far as it goes, but stops early, after %d of the %d words of line %d", len(got), len(want), ans.number)
		case extra == 0 && len(got) < len(want) && slices.Equal(got, want[:len(got)]):
			return ""
		default:
			if extra++; extra == 1 {
				firstExtra = fmt.Sprintf("line %d, %s", out.number, diag.Quote(text.Clip(strings.Join(got, " "), 40)))
			}
		}
	}
	switch {
	case matched == 0:
	case len(want) == 0 && extra == 1:
		return "the output would be right without " + firstExtra + "; print debugging lines on stderr"
	case len(want) == 0 && extra > 1:
		return fmt.Sprintf("the output would be right without %d of its lines, the first being %s; print debugging lines on stderr", extra, firstExtra)
	case len(want) > 0 && extra == 0:
		total := matched + 1
		for len(ans.next()) > 0 {
			total++
		}
		return fmt.Sprintf("the output is right as far as it goes, but stops early, after %d of %d lines", matched, total)
	}
	return ""
}
