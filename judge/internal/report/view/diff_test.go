package view

import (
	"strings"
	"testing"

	"batchjudge/judge/internal/result"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/report/words"
)

func TestDifference(t *testing.T) {
	long := strings.Repeat("12345 ", 20)
	for _, test := range []struct {
		name, answer, output string
		line, column         int
		exact, spaces, more  bool
		accepted             []result.LinePair
		want                 string
	}{
		{name: "exact shows CR and trailing blanks", answer: "7 8\n", output: "7 8 \r\n", line: 1, column: 4, exact: true,
			want: "@@ -1,1 +1,1 @@\n1   - 7 8\n  1 + 7 8·\\r"},
		{name: "exact shows a missing newline", answer: "7\n", output: "7", line: 1, column: 2, exact: true,
			want: "@@ -1,1 +1,1 @@\n1   - 7\n  1 + 7 (no newline at the end)"},
		{name: "ignored blanks are no difference", answer: "1\n2\n3\n", output: "1\r\n5 \r\n3 \r\n\r\n", line: 2, column: 1,
			want: "@@ -1,3 +1,3 @@\n1 1   1\n2   - 2\n  2 + 5\n3 3   3"},
		{name: "PE shows every space", answer: "1 2\n", output: "1  2\n", line: 1, column: 3, spaces: true,
			want: "@@ -1,1 +1,1 @@\n1   - 1·2\n  1 + 1··2"},
		{name: "an empty line is named", answer: "9\n", output: "\n9\n", line: 1, column: 1,
			want: "@@ -1,1 +1,2 @@\n  1 + (empty line)\n1 2   9"},
		{name: "lines within a tolerance are context", answer: "0.5\n2\n", output: "0.500\n3\n", line: 2, column: 1,
			want: "@@ -1,2 +1,2 @@\n1 1   0.500\n2   - 2\n  2 + 3"},
		{name: "and so are those after the difference", answer: "2\n0.5\n", output: "3\n0.500\n", line: 1, column: 1,
			accepted: []result.LinePair{{Output: 2, Answer: 2}},
			want:     "@@ -1,2 +1,2 @@\n1   - 2\n  1 + 3\n2 2   0.500"},
		{name: "right tokens on other lines are not marked", answer: "1 2 3\n", output: "1\n9\n3\n", line: 2, column: 1,
			accepted: []result.LinePair{{Output: 1}, {Output: 3}},
			want:     "@@ -1,1 +1,3 @@\n1   - 1 2 3\n  1   1\n  2 + 9\n  3   3"},
		{name: "pairs from a damaged file are passed over", answer: "1\n", output: "2\n", line: 1, column: 1,
			accepted: []result.LinePair{{Output: 1, Answer: 7}, {Output: -3, Answer: 1}},
			want:     "@@ -1,1 +1,1 @@\n1   - 1\n  1 + 2"},
		{name: "no output", answer: "1\n2\n", line: 1, column: 1, want: "@@ -1,2 +0,0 @@\n1   - 1\n2   - 2"},
		{name: "the ragged ends of excerpts are no difference", answer: "1\n2\n3\n", output: "0\n1\n2\n", line: 1, column: 1, more: true,
			want: "@@ -1,2 +1,3 @@\n  1 + 0\n1 2   1\n2 3   2\n      …"},
		{name: "a far column is brought into sight", answer: long + "7 8\n", output: long + "9 8\n", line: 1, column: len(long) + 1,
			want: "@@ -1,1 +1,1 @@\n1   - …" + long[88:] + "7 8\n  1 + …" + long[88:] + "9 8\n" + words.Spaces(39) + "^"},
		{name: "the caret allows for wide characters", answer: "最短路径是多少 4\n", output: "最短路径是多少 5\n", line: 1, column: 23,
			want: "@@ -1,1 +1,1 @@\n1   - 最短路径是多少 4\n  1 + 最短路径是多少 5\n" + words.Spaces(21) + "^"},
		{name: "repeated lines are not junk", answer: strings.Repeat("YES\n", 300), output: "NO\n" + strings.Repeat("YES\n", 299), line: 1, column: 1,
			want: "@@ -1,3 +1,4 @@\n      1 + NO\n  1   2   YES\n  2   3   YES\n  3   4   YES\n          …"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := &result.Case{Verdict: problem.WA, Detail: &result.Detail{
				Line: test.line, Column: test.column, Exact: test.exact, Accepted: test.accepted,
				Answer: &result.Excerpt{Text: test.answer, FirstLine: 1, More: test.more},
				Output: result.Excerpt{Text: test.output, FirstLine: 1, More: test.more},
			}}
			if test.spaces {
				c.Verdict = problem.PE
			}
			l, _ := diff(c, inFull)
			l.Label = ""
			if got := strings.ReplaceAll(terminal.Text(l), "│ ", ""); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}
