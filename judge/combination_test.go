package main

import (
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
)

// The solution prints 1.05 where the answer is 1.0. Each helper has a fixed
// opinion of that, so the outcome shows which were heard.
const opinions = `
-- a.c --
#include <stdio.h>
int main() { puts("1.05"); }
-- relay.c --
#include <stdio.h>
int main(int n, char **arg) { char s[99]; fputs(fgets(s, 99, stdin), fopen(arg[2], "w")); }
-- yes.c --
int main() {}
-- no.c --
int main() { return 1; }
-- half.c --
#include <stdio.h>
int main() { fputs("points 0.5", stderr); }
-- icpc-yes.c --
int main() { return 42; }
`

func TestEveryCombinationOfJudgesHasOneMeaning(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	const refusal problem.Verdict = ""
	const (
		group   = "groups: [{name: g, cases: '*', points: 40, scoring: min}]"
		allOrNo = "groups: [{name: g, cases: '*', points: 40}]"
	)
	s := newSite(t, opinions)
	for _, c := range []struct {
		keys    string
		verdict problem.Verdict
		score   float64
		says    string
	}{
		{"checker: wcmp", WA, 0, ""},
		{"checker: wcmp; tolerance: 0.1", AC, 100, ""},
		{"checker: rcmp6; tolerance: 0.1", AC, 100, ""},
		{"checker: uncmp; tolerance: 0.1", refusal, 0, "uncmp"},
		{"check: exact; tolerance: 0.1", refusal, 0, "exact"},
		{"checker: no.c; tolerance: 0.1", WA, 0, "tolerance is not used"},
		{"checker: icpc-yes.c; protocol: icpc", AC, 100, ""},
		{"checker: yes.c; protocol: icpc", JE, 0, ""},
		{"checker: wcmp; protocol: icpc", WA, 0, "protocol is not used"},
		{"checker: half.c", WA, 50, ""},
		{"checker: half.c; " + group, WA, 20, ""},
		{"checker: half.c; " + allOrNo, WA, 0, ""},
		{"interactor: relay.c", AC, 100, ""},
		{"interactor: relay.c; tolerance: 0.001", AC, 100, "tolerance is not used"},
		{"interactor: relay.c; checker: wcmp", WA, 0, ""},
		{"interactor: relay.c; checker: wcmp; tolerance: 0.1", AC, 100, ""},
		{"interactor: relay.c; checker: no.c", WA, 0, ""},
		{"interactor: relay.c; checker: half.c; " + group, WA, 20, ""},
		{"interactor: half.c; checker: yes.c", WA, 50, ""},
		{"interactor: relay.c; files: a", AC, 100, "files is not used"},
		{"interactor: no.c; checker: yes.c", WA, 0, ""},
		{"interactor: icpc-yes.c; protocol: icpc", AC, 100, ""},
		{"interactor: icpc-yes.c; protocol: icpc; checker: wcmp", refusal, 0, "writes no report"},
	} {
		keys := strings.Split(c.keys, "; ")
		for range 2 {
			slices.Reverse(keys)
			s.write("a.yaml", strings.Join(keys, "\n")+"\ntime_limit: 10s\ncases: [{input: 1, output: '1.0'}]\n")
			o := s.judge("run", "a.c")
			var verdict problem.Verdict
			var score float64
			if solutions := o.Problems[0].Solutions; len(solutions) > 0 {
				verdict, score = solutions[0].Verdict, solutions[0].Score
			}
			if verdict != c.verdict || score != c.score || !strings.Contains(o.stdout+o.stderr, c.says) {
				t.Errorf("%q: got %q with %g, want %q with %g and %q\n%s%s", keys, verdict, score, c.verdict, c.score, c.says, o.stdout, o.stderr)
			}
		}
	}
}

func TestACheckerTakenByItsNameMustShowItsProtocol(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	s := newSite(t, opinions+"-- data/1.in --\n-- data/1.ans --\n1\n-- data/checker.cpp --\nint main() {}\n")
	s.judge("run", "data", "a.c").want("a.c", JE, "checker.cpp")
	s.judge("run", "data", "a.c", "--checker", "data/checker.cpp").want("a.c", AC)
}
