package score

import (
	"fmt"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// group makes a group of one-letter cases, each worth the points, and subgroups.
func group(name string, how problem.Aggregate, points float64, cases string, subgroups ...*problem.Group) *problem.Group {
	g := &problem.Group{Name: name, Aggregate: how, Points: points}
	for _, c := range cases {
		g.Members = append(g.Members, problem.Member{Case: string(c), Points: points})
	}
	for _, sub := range subgroups {
		g.Members = append(g.Members, problem.Member{Group: sub})
	}
	return g
}

// casesOf names the verdicts a, b, c and so on. HALF is a partial score.
func casesOf(verdicts string) (p *problem.Problem, cases []result.Case) {
	p = &problem.Problem{}
	for i, v := range strings.Fields(verdicts) {
		c := result.Case{Name: string(rune('a' + i)), Verdict: problem.Verdict(v)}
		if v == "HALF" {
			c.Verdict, c.Fraction = problem.WA, new(0.5)
		}
		p.Cases, cases = append(p.Cases, problem.Case{Name: c.Name}), append(cases, c)
	}
	return p, cases
}

func TestScores(t *testing.T) {
	dependent := group("z", problem.Sum, 25, "de")
	dependent.Requires = []string{"x"}
	subtasks := group("", problem.Sum, 0, "", group("x", problem.All, 20, "ab"), group("y", problem.Min, 30, "bc"), dependent)
	for _, c := range []struct {
		scoring        *problem.Group
		verdicts, want string
	}{
		{nil, "AC AC AC", "100/100 []"},
		{nil, "AC WA HALF TLE UNCHECKED", "37.5/100 []"},
		{subtasks, "AC AC AC AC AC", "100/100 [{x AC 20 20} {y AC 30 30} {z AC 50 50}]"},
		{subtasks, "AC AC HALF TLE AC", "60/100 [{x AC 20 20} {y WA 15 30} {z TLE 25 50}]"},
		{subtasks, "WA AC AC AC AC", "30/100 [{x WA 0 20} {y AC 30 30} {z SKIPPED 0 50}]"},
	} {
		p, cases := casesOf(c.verdicts)
		p.Scoring = c.scoring
		total, groups := score(p, cases)
		if got := fmt.Sprintf("%v/%v %v", total.score, total.most, groups); got != c.want {
			t.Errorf("%s: got %s, want %s", c.verdicts, got, c.want)
		}
	}
}

func TestAFailureClosesOnlyCasesThatCannotMatter(t *testing.T) {
	stopping := func(g *problem.Group) *problem.Group { g.StopAtFailure = true; return g }
	shared := group("", problem.Sum, 0, "", stopping(group("x", problem.Min, 1, "abc")), stopping(group("y", problem.Min, 1, "cde")))
	whole := stopping(group("", problem.All, 100, "abcde"))
	wantsTLE := problem.Expectation{Required: []problem.Verdict{problem.TLE}}
	for _, c := range []struct {
		scoring          *problem.Group
		expect           problem.Expectation
		verdicts, closed string
	}{
		{shared, problem.Expectation{}, "WA AC AC WA AC", "be"},
		{shared, problem.Expectation{}, "AC AC WA AC AC", "de"},
		{whole, problem.Expectation{}, "AC WA AC AC AC", "cde"},
		{whole, wantsTLE, "WA AC TLE AC AC", "de"},
	} {
		p, cases := casesOf(c.verdicts)
		p.Scoring = c.scoring
		g, closed := NewSkipRules(p).NewSkipper(c.expect, false), ""
		for i, res := range cases {
			if g.Skips(i) {
				closed += res.Name
			} else {
				g.Record(i, res)
			}
		}
		if closed != c.closed {
			t.Errorf("%s: closed %q, want %q", c.verdicts, closed, c.closed)
		}
	}
}
