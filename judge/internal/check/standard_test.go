package check

import (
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
		{"acmp", "1000\n", "1000.000001", "1000.00001"},
	} {
		rule, ok := Standard(c.name)
		if !ok || mustCompare(t, c.accepted, c.answer, rule) != nil || mustCompare(t, c.rejected, c.answer, rule) == nil {
			t.Errorf("%q: got %+v, %v", c, rule, ok)
		}
	}
	for _, name := range []string{"uncmp", "caseicmp", "check.cpp", ""} {
		if _, ok := Standard(name); ok {
			t.Errorf("%q has no built-in equal", name)
		}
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
