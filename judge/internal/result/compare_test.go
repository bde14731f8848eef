package result

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
)

// runOf builds a run from lines like "problem/solution case:AC other:WA!". A
// verdict without a case is the solution's, and "!" marks the unexpected. A
// problem without a solution is broken.
func runOf(lines ...string) *Run {
	r := &Run{Version: Version, Command: "run"}
	for _, line := range lines {
		words := strings.Fields(line)
		id, name, _ := strings.Cut(words[0], "/")
		if n := len(r.Problems); n == 0 || r.Problems[n-1].ID != id {
			r.Problems = append(r.Problems, Problem{ID: id})
		}
		p := &r.Problems[len(r.Problems)-1]
		if name == "" {
			p.Error = "broken"
			continue
		}
		s := Solution{Name: name, Verdict: problem.AC, AsExpected: !strings.Contains(line, "!")}
		for _, word := range words[1:] {
			word, unexpected := strings.CutSuffix(word, "!")
			if kase, verdict, ok := strings.Cut(word, ":"); ok {
				c := Case{Name: kase, Verdict: problem.Verdict(verdict), Unexpected: unexpected}
				if s.Cases = append(s.Cases, c); s.Verdict == problem.AC && c.Verdict.Failed() {
					s.Verdict = c.Verdict
				}
			} else {
				s.Verdict = problem.Verdict(word)
			}
		}
		p.Solutions = append(p.Solutions, s)
	}
	return r
}

func brief(changes []Change) string {
	var list []string
	for _, c := range changes {
		list = append(list, fmt.Sprint(c.Kind, " ", path.Join(c.Problem, c.Student, c.Solution, c.Case)))
	}
	return strings.Join(list, ", ")
}

func TestCompareNamesEachChange(t *testing.T) {
	for _, c := range []struct{ before, now, want string }{
		{"p/a 1:AC 2:WA!", "p/a 1:AC 2:WA!", ""},
		{"p/a 1:AC 2:WA!", "p/a 1:WA! 2:AC", "newly_failing p/a/1, fixed p/a/2"},
		{"p/a 1:WA!", "p/a 1:RE!", "newly_failing p/a/1"},
		{"p/a 1:WA", "p/a 1:WA!", "newly_failing p/a/1"},
		{"p/a 1:AC", "p/a 1:TLE", ""},
		{"p/a 1:AC 2:AC", "p/a 3:AC 4:WA! 1:SKIPPED", "new p/a/3, newly_failing p/a/4, newly_skipped p/a/1, gone p/a/2"},
		{"p/a 1:AC 2:AC", "p/a CE!", "newly_failing p/a"},
		{"p/a CE!", "p/a CE!", ""},
		{"p/a CE!", "p/a 1:AC 2:AC", "fixed p/a"},
		{"p/a CE!", "p/a 1:WA!", "newly_failing p/a"},
		{"p/a 1:TLE", "p/a 1:AC AC!", "newly_failing p/a"},
		{"p/a 1:AC AC!", "p/a 1:AC AC!", ""},
		{"p/a 1:AC AC!", "p/a 1:TLE", "fixed p/a"},
		{"p/a 1:AC", "p/a SKIPPED", "newly_skipped p/a"},
		{"p/a SKIPPED", "p/a SKIPPED", ""},
		{"p/a SKIPPED", "p/a 1:AC", "new p/a"},
		{"p/a 1:AC 2:AC", "p/b 1:AC 2:AC;p/c 1:WA! 2:WA!", "new p/b, newly_failing p/c, gone p/a"},
		{"p/a 1:AC;p/b 1:AC", "q/a 1:AC;q/b 1:WA!", "new q, newly_failing q/b, gone p"},
		{"p/a 1:AC", "p", "newly_failing p"},
		{"p", "p/a 1:AC", "fixed p"},
		{"p/a 1:AC out:AC;p/out 1:AC;out/a 1:AC", "p/a 1:AC", ""},
	} {
		selected := func(problem, solution, kase string) bool {
			return path.Base(path.Join(problem, solution, kase)) != "out"
		}
		before, now := runOf(strings.Split(c.before, ";")...), runOf(strings.Split(c.now, ";")...)
		if got := brief(Compare(before, now, selected)); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.before, c.now, got, c.want)
		}
	}
}

func TestInterruptionLosesNothing(t *testing.T) {
	now := runOf("p/a 1:WA! 2:SKIPPED")
	now.Interrupted = true
	if got := brief(Compare(runOf("p/a 1:AC 2:AC", "q/a 1:AC"), now, nil)); got != "newly_failing p/a/1" {
		t.Errorf("got %q", got)
	}
}

func TestCountersAreSummedOverSharedPasses(t *testing.T) {
	before, now := runOf("p/a 1:AC 2:AC 3:TLE"), runOf("p/a 1:AC 2:AC 3:AC")
	for i := range 3 {
		before.Problems[0].Solutions[0].Cases[i].Counts = Counts{"up": 1, "down": 9}
		now.Problems[0].Solutions[0].Cases[i].Counts = Counts{"up": 5, "down": 8, "new": 1}
	}
	want := Change{Kind: CounterGrew, Problem: "p", Solution: "a", Counter: "up", From: 2, To: 10}
	if got := Compare(before, now, nil); len(got) != 1 || got[0] != want {
		t.Errorf("got %+v", got)
	}
}
