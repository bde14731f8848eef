package check

import (
	"flag"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"batchjudge/judge/internal/problem"
)

// smallReach makes windows so small that short texts cross many of them.
const smallReach = 32

var (
	numberSyntax  = regexp.MustCompile(`^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$`)
	integerSyntax = regexp.MustCompile(`^[-+]?[0-9]+$`)
	tokenSyntax   = regexp.MustCompile(`[^ \t\n\v\f\r]+`)
	lineEnd       = regexp.MustCompile(`[ \t\v\f\r]*\n`)
	blanks        = regexp.MustCompile(`[ \t\v\f\r]+`)
)

// naive states each rule over whole texts.
func naive(output, answer string, rule problem.Comparison) problem.Verdict {
	if rule.Mode == problem.Exact && output != answer {
		return problem.WA
	}
	same := func(got, want string) bool { return naiveToken(got, want, rule) }
	if !slices.EqualFunc(tokenSyntax.FindAllString(output, -1), tokenSyntax.FindAllString(answer, -1), same) {
		return problem.WA
	}
	out, ans := tokenSyntax.ReplaceAllString(output, "x"), tokenSyntax.ReplaceAllString(answer, "x")
	trim := func(s string) string { return strings.TrimRight(lineEnd.ReplaceAllString(s, "\n"), " \t\n\v\f\r") }
	switch {
	case rule.Mode == problem.Lines && trim(out) != trim(ans):
		return problem.PE
	case rule.Mode == problem.Spaces && out != ans,
		rule.Mode == problem.LineTokens && blanks.ReplaceAllString(trim(out), "") != blanks.ReplaceAllString(trim(ans), ""),
		rule.Mode == problem.ExactLines && naiveLines(out) != naiveLines(ans),
		rule.Mode == problem.WholeLines && !naiveWholeLines(out, ans):
		return problem.WA
	}
	return problem.AC
}

func naiveLines(text string) (ended string) {
	for line := range strings.Lines(text) {
		ended += strings.TrimRight(line, "\r\n") + "\n"
	}
	return ended
}

func naiveWholeLines(out, ans string) bool {
	out = strings.ReplaceAll(out, "\r\n", "\n")
	wanted := slices.Collect(strings.Lines(strings.ReplaceAll(ans, "\r\n", "\n")))
	for i, want := range wanted {
		if want == "\n" && i == len(wanted)-1 {
			break
		}
		var got string
		if got, out, _ = strings.Cut(out, "\n"); got != strings.TrimSuffix(want, "\n") {
			return false
		}
	}
	return true
}

func naiveToken(got, want string, rule problem.Comparison) bool {
	folded := slices.EqualFunc([]byte(got), []byte(want), func(a, b byte) bool {
		return a == b || a < 0x80 && b < 0x80 && strings.EqualFold(string(a), string(b))
	})
	if got == want || rule.IgnoreCase && folded {
		return true
	}
	if rule.Absolute == 0 || max(len(got), len(want)) > smallReach || !numberSyntax.MatchString(got) || !numberSyntax.MatchString(want) {
		return false
	}
	g, gotErr := strconv.ParseFloat(got, 64)
	w, wantErr := strconv.ParseFloat(want, 64)
	if !rule.LooseIntegers && integerSyntax.MatchString(got) && integerSyntax.MatchString(want) {
		return g == 0 && (got == "-"+want || want == "-"+got)
	}
	return gotErr == nil && wantErr == nil && (math.Abs(g-w) <= rule.Absolute || math.Abs(g-w) <= rule.Relative*math.Abs(w))
}

// ruleOf picks a rule by the bits of n. No short decimal falls on its bounds.
func ruleOf(n uint8) problem.Comparison {
	rule := allModes[int(n>>3)%len(allModes)]
	rule.IgnoreCase, rule.LooseIntegers = n&1 != 0, n&2 != 0
	if n&4 != 0 {
		rule.Absolute, rule.Relative = math.Pi/1000, math.E/100
	}
	return rule
}

// trickle reads a few bytes at a time.
type trickle struct {
	io.Reader
	most int
}

func (t trickle) Read(p []byte) (int, error) { return t.Reader.Read(p[:min(len(p), t.most)]) }

func agreesWithNaive(t interface{ Fatalf(string, ...any) }, output, answer string, rule problem.Comparison, chunk uint8) {
	small := func(s string, most uint8) *stream {
		return newStream(smallReach, smallReach+1).reset(trickle{strings.NewReader(s), int(most) + 1})
	}
	d, err := compare(small(output, chunk), small(answer, chunk/3), rule)
	if want := naive(output, answer, rule); err != nil || verdictOf(d) != want {
		t.Fatalf("%+v, output %q, answer %q: got %+v, %v; want %s", rule, output, answer, d, err, want)
	}
	if d == nil {
		return
	}
	whole := func(s string) *stream { return newStream(smallReach, len(s)+2*smallReach).reset(strings.NewReader(s)) }
	if other, _ := compare(whole(output), whole(answer), rule); *other != *d {
		t.Fatalf("%+v, output %q, answer %q: in pieces %+v, whole %+v", rule, output, answer, d, other)
	}
	if rule.Mode == problem.ExactLines {
		output = naiveLines(output)
	}
	if lines := strings.Split(output, "\n"); d.Line > len(lines) || d.Column > len(lines[d.Line-1])+1 {
		t.Fatalf("%+v lies outside the output %q", d, output)
	}
}

func TestStreamingAgreesWithNaive(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "10000", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			f.Value.Set(value)
		}
	}
	// Each piece of the output is the answer's, or one that resembles it.
	words := [][]string{
		{"1", "1.0", "1.001", "+1", "1e0", "1E0", "1.", "01"}, {"100", "101", "100.5", "1e2"}, {"0", "-0", "-0.0", ".0"},
		{"yes", "YES", "Yes", "ye"}, {"nan", "NAN", "inf", "1e999", "-", "\xff", ""},
		{"0." + strings.Repeat("3", smallReach-2), "0." + strings.Repeat("3", smallReach-1), "0.333"},
		{strings.Repeat("a", 100), strings.Repeat("A", 100)},
	}
	gaps := [][]string{
		{"\n", " \n", "\r\n", "\t \r\n", strings.Repeat(" ", 80) + "\n"}, {"\n", "\r\n"},
		{" ", "  ", "\t", "\n", "\n\n", "\n ", "\n \n", "\r", "\r\r\n", "\f", ""},
	}
	rapid.Check(t, func(t *rapid.T) {
		var output, answer string
		for i := range rapid.IntRange(0, 24).Draw(t, "pieces") {
			kinds := [][][]string{gaps, words}[i%2]
			piece := rapid.SampledFrom(rapid.SampledFrom(kinds).Draw(t, "kind"))
			want := piece.Draw(t, "want")
			got := want
			if rapid.IntRange(0, 5).Draw(t, "vary") == 5 {
				got = piece.Draw(t, "got")
			}
			output, answer = output+got, answer+want
		}
		mode := uint8(rapid.IntRange(0, len(allModes)-1).Draw(t, "mode"))
		rule := ruleOf(mode<<3 | rapid.Uint8Max(7).Draw(t, "options"))
		agreesWithNaive(t, output, answer, rule, rapid.Uint8().Draw(t, "chunk"))
	})
}

func FuzzCompare(f *testing.F) {
	for rule := range uint8(8 * len(allModes)) {
		f.Add("1.0 Yes \r\n\n2\n", "1 yes\n\n2", rule, rule)
	}
	f.Fuzz(func(t *testing.T, output, answer string, rule, chunk uint8) {
		agreesWithNaive(t, output, answer, ruleOf(rule), chunk)
	})
}

func TestCommonPrefixFindsEveryOffset(t *testing.T) {
	a := []byte(strings.Repeat("x", 2500))
	for i := range a {
		b := slices.Clone(a)
		b[i] = 'y'
		if differing, shorter := commonPrefix(a, b), commonPrefix(a, a[:i]); differing != i || shorter != i {
			t.Fatalf("got %d and %d, want %d", differing, shorter, i)
		}
	}
}
