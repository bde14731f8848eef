package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

var (
	lines      = problem.Comparison{Mode: problem.Lines}
	tokens     = problem.Comparison{Mode: problem.Tokens}
	exact      = problem.Comparison{Mode: problem.Exact}
	spaces     = problem.Comparison{Mode: problem.Spaces}
	lineTokens = problem.Comparison{Mode: problem.LineTokens}
	wholeLines = problem.Comparison{Mode: problem.WholeLines}
	exactLines = problem.Comparison{Mode: problem.ExactLines}
	tolerant   = problem.Comparison{Mode: problem.Lines, Absolute: 1e-6, Relative: 1e-6}
	caseless   = problem.Comparison{Mode: problem.Lines, IgnoreCase: true}
	allModes   = []problem.Comparison{lines, tokens, exact, spaces, lineTokens, wholeLines, exactLines}
)

func mustCompare(t *testing.T, output, answer string, rule problem.Comparison) *Difference {
	t.Helper()
	d, err := Compare(strings.NewReader(output), strings.NewReader(answer), rule)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func verdictOf(d *Difference) problem.Verdict {
	if d == nil {
		return problem.AC
	}
	return d.Verdict
}

func TestVerdicts(t *testing.T) {
	type rules = []problem.Comparison
	for _, c := range []struct {
		answer, output string
		rules          rules
		want           problem.Verdict
	}{
		{"7 8\n", "7 8\r\n", rules{lines, tokens, lineTokens, wholeLines}, problem.AC},
		{"7 8\r\n", "7 8\n", rules{lines, tokens, lineTokens, wholeLines}, problem.AC},
		{"7 8\n", "7 8 \n\n", rules{lines, tokens, lineTokens}, problem.AC},
		{"7 8\n", "7 8", rules{lines, tokens, lineTokens, wholeLines}, problem.AC},
		{"7 8\n", "7 8\r\n", rules{exact, spaces}, problem.WA},
		{"7 8\n", "7 8 \n\n", rules{exact, spaces, wholeLines}, problem.WA},
		{"7 8\n", "7 8", rules{exact, spaces}, problem.WA},
		{"7\r\r\n8\n", "7\n8", rules{exactLines}, problem.AC},
		{"7\n", "7\n\n", rules{exactLines}, problem.WA},
		{"7\n", "7 \n", rules{exactLines}, problem.WA},
		{"7 8\n", "7\n8\n", rules{{Mode: problem.Lines, NoPE: true}}, problem.WA},
		{"12 34", "1234", allModes, problem.WA},
		{"12 34", "1 234", allModes, problem.WA},
		{"9\n", "\n9\n", rules{lines}, problem.PE},
		{"9\n", "\n9\n", rules{tokens}, problem.AC},
		{"1 2\n", "1  2\n", rules{lines}, problem.PE},
		{"1 2\n", " 1  2\n", rules{lineTokens}, problem.AC},
		{"1 2\n", "1\n2\n", rules{lineTokens}, problem.WA},
		{"1 2 3\n", "1\n2\n4\n", allModes, problem.WA},
		{"", "", allModes, problem.AC},
		{"", "x", allModes, problem.WA},
		{"x", "", allModes, problem.WA},
		{"1\n", "1\x00\n", allModes, problem.WA},
		{"1\n", "\uFEFF1\n", allModes, problem.WA},
		{"Yes\n", "YES\n", allModes, problem.WA},
		{"Yes no\n", "YES NO \n", rules{caseless}, problem.AC},
		{"[\n", "{\n", rules{caseless}, problem.WA},
		{"Yes\n", "YES\n", rules{{Mode: problem.Exact, IgnoreCase: true}}, problem.WA},
		{"2.5", "nan", rules{tolerant}, problem.WA},
		{"inf", "8", rules{tolerant}, problem.WA},
		{"inf", "inf", rules{tolerant}, problem.AC},
		{"1e999", "2e999", rules{tolerant}, problem.WA},
		{"0.000", "-0.000", rules{tolerant}, problem.AC},
		{"0", "-0", rules{tolerant}, problem.AC},
		{"012", "12", rules{tolerant}, problem.WA},
		{"2", "2.000000", rules{tolerant}, problem.AC},
		{"16.0", "0x1p4", rules{tolerant}, problem.WA},
		{"1e-7", "0", rules{tolerant}, problem.AC},
		{"10000000", "10000001", rules{tolerant}, problem.WA},
		{"10000000", "10000001", rules{{Mode: problem.Tokens, Relative: 1e-6, LooseIntegers: true}}, problem.AC},
		{"10000000", "10000001.0", rules{tolerant}, problem.AC},
		{"0.123456", "0.123457", rules{tolerant}, problem.AC},
		{"0.123456", "0.12345701", rules{tolerant}, problem.WA},
		{"0.4", "0.3", rules{{Absolute: 0.1}}, problem.AC},
		{"0.333333", "0." + strings.Repeat("3", 20000), rules{tolerant}, problem.AC},
		{"1.0 2.0\n", "1\n2\n", rules{tolerant}, problem.PE},
		{"x1.0", "x1.00", rules{tolerant}, problem.WA},
	} {
		for _, rule := range c.rules {
			if got := verdictOf(mustCompare(t, c.output, c.answer, rule)); got != c.want {
				t.Errorf("%s: answer %q, output %.40q: got %s, want %s", Describe(rule), c.answer, c.output, got, c.want)
			}
		}
	}
}

func TestMessages(t *testing.T) {
	long := strings.Repeat("界", 100)
	for _, c := range []struct {
		answer, output string
		rule           problem.Comparison
		want           string
	}{
		{"1\n2\n1 2 3 4\n", "1\n2 \n1 2 3 5\n", lines, `line 3, column 7: expected "4", got "5"`},
		{"12 34", "1234", lines, `line 1, column 3: expected "12", got "1234"`},
		{"1\n2\n", "1\n", lines, `line 2, column 1: the output ended early, expected "2"`},
		{"1\n", "1\n\n debug", lines, `line 3, column 2: extra output "debug"`},
		{"9\n", "\n9\n", lines, `line 1, column 1: expected "9", got a line break`},
		{"7 8\n", "7 8\r\n", exact, `line 1, column 4: expected a line break, got a carriage return (\r)`},
		{"7 8\n", "7 8 \n", exact, `line 1, column 4: expected a line break, got a space`},
		{"7 8\n", "7 8", exact, `line 1, column 4: expected a line break, got the end of the output`},
		{"2.5", "2.6", tolerant, `line 1, column 3: expected "2.5", got "2.6" (off by 0.1, relative error 0.04)`},
		{"a", "\x1b[2J\x00\xc4\xe3", lines, `line 1, column 1: expected "a", got "\x1b[2J\x00\xc4\xe3"`},
		{long + "a" + long, long + "b" + long, lines,
			`line 1, column 301: expected "…界界界界界界界界a界界界界界界界…", got "…界界界界界界界界b界界界界界界界…"`},
	} {
		if d := mustCompare(t, c.output, c.answer, c.rule); d == nil || d.Message != c.want {
			t.Errorf("got  %+v\nwant %s", d, c.want)
		}
	}
}

func TestReadErrorIsNoVerdict(t *testing.T) {
	broken := errors.New("disk fault")
	for _, rule := range allModes {
		cut := func() io.Reader { return io.MultiReader(strings.NewReader("1\r"), iotest.ErrReader(broken)) }
		if d, err := Compare(cut(), strings.NewReader("1\r"), rule); d != nil || !errors.Is(err, broken) {
			t.Errorf("%s, output: got %v, %v", rule.Mode, d, err)
		}
		if d, err := Compare(strings.NewReader("1\r"), cut(), rule); d != nil || !errors.Is(err, broken) {
			t.Errorf("%s, answer: got %v, %v", rule.Mode, d, err)
		}
	}
}

func TestHugeTokenOrGapTakesConstantMemory(t *testing.T) {
	for _, filler := range []string{"7", " "} {
		huge := strings.Repeat(filler, 16<<20)
		output, answer := huge+"1", huge+"2"
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		d := mustCompare(t, output, answer, tolerant)
		var detail result.Detail
		err := Excerpts(&detail, strings.NewReader(output), strings.NewReader(answer), tolerant, d)
		out := detail.Output
		runtime.ReadMemStats(&after)
		if err != nil || d.Column != len(output) || !strings.HasSuffix(out.Text, filler+"1") {
			t.Errorf("got %+v, %+v, %v", d, out, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("allocated %d bytes", used)
		}
	}
}

// The vectors are those of Kattis/problemtools, kept beside the repository.
func TestDefaultValidatorVectors(t *testing.T) {
	dirs, _ := filepath.Glob("../../../../shared/vectors/default_validator/*")
	if len(dirs) == 0 {
		t.Skip("no vectors")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			read := func(name string) string {
				data, err := os.ReadFile(filepath.Join(dir, name))
				if err != nil && name != "args.txt" {
					t.Fatal(err)
				}
				return string(data)
			}
			want := map[string]problem.Verdict{"42": problem.AC, "43": problem.WA}[strings.TrimSpace(read("expected_exit_code.txt"))]
			if d := mustCompare(t, read("user.out"), read("judge.ans"), defaultValidator(read("args.txt"))); verdictOf(d) != want {
				t.Errorf("got %+v, want %s", d, want)
			}
		})
	}
}

func defaultValidator(flags string) problem.Comparison {
	rule := problem.Comparison{Mode: problem.Tokens, IgnoreCase: true, LooseIntegers: true}
	words := strings.Fields(flags + " end")
	for i, word := range words[:len(words)-1] {
		value, _ := strconv.ParseFloat(words[i+1], 64)
		switch word {
		case "case_sensitive":
			rule.IgnoreCase = false
		case "space_change_sensitive":
			rule.Mode = problem.Spaces
		case "float_absolute_tolerance":
			rule.Absolute = value
		case "float_relative_tolerance":
			rule.Relative = value
		case "float_tolerance":
			rule.Absolute, rule.Relative = value, value
		}
	}
	return rule
}

func BenchmarkCompare(b *testing.B) {
	const size = 80 << 20
	integers := func(end string) []byte {
		var text []byte
		for i := range size / 8 {
			text = append(strconv.AppendInt(text, int64(i)*2654435761%10000019, 10), end...)
		}
		return text
	}
	floats := func(format string) []byte {
		var text []byte
		for i := range 1_000_000 {
			text = fmt.Appendf(text, format, float64(i)/7)
		}
		return text
	}
	run := func(name string, output, answer []byte, rule problem.Comparison, want problem.Verdict) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var out, ans bytes.Reader
			for b.Loop() {
				out.Reset(output)
				ans.Reset(answer)
				if d, err := Compare(&out, &ans, rule); err != nil || verdictOf(d) != want {
					b.Fatal(d, err)
				}
			}
		})
	}
	answer := integers("\n")
	same := bytes.Clone(answer)
	b.Run("bytes.Equal", func(b *testing.B) {
		for b.Loop() {
			bytes.Equal(same, answer)
		}
	})
	run("tiny", []byte("1234\n"), []byte("1234\n"), lines, problem.AC)
	run("equal", same, answer, lines, problem.AC)
	run("wrong-at-end", append(same, 'x'), answer, lines, problem.WA)
	run("blank-at-line-ends", integers(" \n"), answer, lines, problem.AC)
	run("spaces-for-breaks", integers(" "), answer, tokens, problem.AC)
	run("floats", floats("%.7f\n"), floats("%.9f\n"), tolerant, problem.AC)
}
