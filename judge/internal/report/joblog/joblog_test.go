package joblog

import "testing"

func TestOnlyCommandsAreEscaped(t *testing.T) {
	for in, want := range map[string]string{
		"a\n \t::error::x\n":       "a\n \t\\x3a:error::x\n",
		"x ###[group]##[warning]y": `x ###\x5bgroup]##\x5bwarning]y`,
		"##[]..[]## std::sort ##[": "##[]..[]## std::sort ##[",
	} {
		if got := Text.Disarm(in); got != want {
			t.Errorf("%q became %q, want %q", in, got, want)
		}
	}
}
