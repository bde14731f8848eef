package check

import (
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
)

func TestStandardCheckers(t *testing.T) {
	for _, c := range []struct{ name, answer, accepted, rejected string }{
		{"wcmp", "a b\n", "\uFEFFa\nb", "a\fb"},
		{"std::ncmp.cpp", "1 0\n", "1\n0\n", "1 -0\n"},
		{"nyesno.cpp", "YES\nNO\n", "yes No", "yes"},
		{"lcmp", "a b\nc\n", " a  b\nc", "a\nb c\n"},
		{"fcmp", "a b\n", "a b\r\n \n", "a b \n"},
		{"fcmp", "a\n\n", "a\n \n", "\na\n"},
		{"rcmp6", "10000000 0\n", "10000001 1e-6", "10000000 2e-6"},
		{"caseicmp", "Case 1: 5\nCase 2: 6\n", "Case 1:\n5 Case 2: 6", "Case 1: 5\nCase 2: 06\n"},
		{"casencmp", "Case 1: 5 6\n", "Case 1: 5\n6", "Case 1: 6 5\n"},
		{"casewcmp", "Case 1: a b\n", "Case 1: a\nb", "case 1: a b\n"},
		{"uncmp", "1 2 2\n", "\uFEFF2\n1 2", "1 1 2\n"},
		{"acmp", "1000\n", "1000.000001", "1000.00001"},
	} {
		rule, ok := Standard(c.name)
		if !ok || mustCompare(t, c.accepted, c.answer, rule) != nil || mustCompare(t, c.rejected, c.answer, rule) == nil {
			t.Errorf("%q: got %+v, %v", c, rule, ok)
		}
	}
	for _, name := range []string{"pointscmp", "check.cpp", ""} {
		if _, ok := Standard(name); ok {
			t.Errorf("%q has no built-in equal", name)
		}
	}
}

func TestUnorderedNumbers(t *testing.T) {
	rule, _ := Standard("uncmp")
	const answer = "3 -9223372036854775808 0 3\n"
	for output, want := range map[string]string{
		"0 3 3\n-9223372036854775808":  "",
		"0 0 3 -9223372036854775808":   "the output has 2 of the number 0, and the answer 1",
		"0 3 3":                        "line 1, column 6: the output ended after 3 of 4 numbers",
		"0 3 3 -9223372036854775808 3": `line 1, column 28: extra output "3"`,
		"0 3 3 -9223372036854775809":   `line 1, column 7: expected a 64-bit integer, got "-9223372036854775809"`,
		"3\n-0":                        `line 2, column 1: expected a 64-bit integer, got "-0"`,
		"+3":                           `line 1, column 1: expected a 64-bit integer, got "+3"`,
	} {
		got := ""
		if d := mustCompare(t, output, answer, rule); d != nil {
			got = d.Message
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
	if _, err := Compare(strings.NewReader("a"), strings.NewReader("a"), rule); err == nil {
		t.Error("an answer that holds no number was taken as sound")
	}
}

func TestDescribe(t *testing.T) {
	rcmp9, _ := Standard("rcmp9")
	for want, rule := range map[string]problem.Comparison{
		"lines":                                  {},
		"exact":                                  {Mode: problem.Exact, IgnoreCase: true},
		"tokens, tolerance 1e-09":                rcmp9,
		"tokens, tolerance 1e-06, ignoring case": {Mode: problem.Tokens, Absolute: 1e-6, Relative: 1e-6, IgnoreCase: true},
		"spaces, relative tolerance 0.5":         {Mode: problem.Spaces, Relative: 0.5},
	} {
		if got := Describe(rule); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
