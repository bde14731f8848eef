package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

func numbered(first, last int) string {
	var b strings.Builder
	for i := first; i <= last; i++ {
		fmt.Fprintln(&b, i)
	}
	return b.String()
}

func TestExcerptsSurroundTheDifference(t *testing.T) {
	long := strings.Repeat("界", 1000)
	for _, c := range []struct {
		name, output, answer string
		out, ans             result.Excerpt
	}{
		{"distant", numbered(1, 90000) + "\xff\n" + numbered(90002, 99999), numbered(1, 90010),
			result.Excerpt{Text: numbered(89998, 90000) + `\xff` + "\n" + numbered(90002, 90041), FirstLine: 89998, More: true},
			result.Excerpt{Text: numbered(89998, 90010), FirstLine: 89998}},
		{"silent", "", "1\r\n2", result.Excerpt{FirstLine: 1}, result.Excerpt{Text: "1\r\n2", FirstLine: 1}},
		{"long lines", long + "\n" + long + "a" + long + "\nz", long + "\n" + long + "b",
			result.Excerpt{Text: long[:198] + "…\n…" + long[:39] + "a" + long[:159] + "…\nz", FirstLine: 1},
			result.Excerpt{Text: long[:198] + "…\n…" + long[:39] + "b", FirstLine: 1}},
		{"none", "1\n", "1 \n", result.Excerpt{Text: "1\n", FirstLine: 1}, result.Excerpt{Text: "1 \n", FirstLine: 1}},
	} {
		d := mustCompare(t, c.output, c.answer, lines)
		var detail result.Detail
		err := Excerpts(&detail, strings.NewReader(c.output), strings.NewReader(c.answer), lines, d)
		out, ans := detail.Output, *detail.Answer
		if err != nil || out != c.out || ans != c.ans {
			t.Errorf("%s: got %+v and %+v, %v; want %+v and %+v", c.name, out, ans, err, c.out, c.ans)
		}
	}
}

func TestHeadClips(t *testing.T) {
	wide := strings.Repeat("x", lineWidth)
	for input, want := range map[string]result.Excerpt{
		numbered(1, 12):          {Text: numbered(1, 12), FirstLine: 1},
		numbered(1, 13):          {Text: numbered(1, 12), FirstLine: 1, More: true},
		wide + "\n" + wide + "y": {Text: wide + "\n" + wide + "…", FirstLine: 1},
	} {
		if got, err := Head(strings.NewReader(input)); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestWhichTest(t *testing.T) {
	for _, c := range []struct{ input, output, answer, want string }{
		{"3\n…", "a\nx\nc\n", "a\nb\nc\n", "probably test 2 of 3"},
		{"3\r\n…", "a\nb", "a\r\nb\r\nc\r\n\r\n", "probably test 3 of 3"},
		{"3\n…", "x b c", "a\nb\nc", "probably test 1 of 3"},
		{"3\n…", "a\nb\nc\nd\n", "a\nb\nc\n", ""},
		{"3\n…", "a b c\n", "a\nb\nc\n", ""},
		{"3\n…", "x\n", "a\nb\n\n", ""},
		{"3\n…", "x\n", "a\nb\nc\nd\n", ""},
		{"3 4\n…", "x\n", "a\nb\nc\n", ""},
		{"1\n…", "x\n", "a\n", ""},
	} {
		d := mustCompare(t, c.output, c.answer, lines)
		if got := WhichTest(strings.NewReader(c.input), strings.NewReader(c.answer), d); got != c.want {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestLinesThatTheRuleAcceptsAreListed(t *testing.T) {
	type pairs = []result.LinePair
	near := problem.Comparison{Absolute: 1e-2}
	tokens := problem.Comparison{Mode: problem.Tokens}
	wide := func(number string) string { return strings.Repeat(number+" ", comparedWidth) + "\n" }
	for _, c := range []struct {
		name, output, answer string
		rule                 problem.Comparison
		want                 pairs
	}{
		{"tolerance", "1.50\n9\n3.50\n9\n", "1.5\n2.5\n3.5\n4.5\n", near, pairs{{Output: 1, Answer: 1}, {Output: 3, Answer: 3}}},
		{"an extra line", "9\n1.50\n", "1.5\n", near, pairs{{Output: 2, Answer: 1}}},
		{"very long lines", "9\n" + wide("1.50"), "1\n" + wide("1.5"), near, pairs{{Output: 2, Answer: 2}}},
		{"case", "no\nyes\n", "YES\nYES\n", problem.Comparison{IgnoreCase: true}, pairs{{Output: 2, Answer: 2}}},
		{"case that counts", "no\nyes\n", "YES\nYES\n", lines, nil},
		{"spacing", "9\n1  2\n", "1\n1 2\n", tokens, pairs{{Output: 2, Answer: 2}}},
		{"spacing that counts", "9\n1  2\n", "1\n1 2\n", lines, nil},
		{"other line ends", "1\n9\n3\n9\n5\n6\n", "1 2 3 4\n5\n", tokens, pairs{{Output: 1}, {Output: 3}, {Output: 5}, {Answer: 2}}},
	} {
		var detail result.Detail
		d := mustCompare(t, c.output, c.answer, c.rule)
		err := Excerpts(&detail, strings.NewReader(c.output), strings.NewReader(c.answer), c.rule, d)
		if err != nil || !slices.Equal(detail.Accepted, c.want) {
			t.Errorf("%s: got %v, %v; want %v", c.name, detail.Accepted, err, c.want)
		}
	}
}
