package score

import (
	"fmt"
	"strconv"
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

// casesOf names the verdicts a, b, c and so on. A checker's fraction follows ×,
// its points =, and its message a colon.
func casesOf(verdicts string) (p *problem.Problem, cases []result.Case) {
	p = &problem.Problem{}
	for i, v := range strings.Fields(verdicts) {
		c := result.Case{Name: string(rune('a' + i))}
		v, c.Message, _ = strings.Cut(v, ":")
		cutNumber := func(sign string) *float64 {
			var digits string
			v, digits, _ = strings.Cut(v, sign)
			if x, err := strconv.ParseFloat(digits, 64); err == nil {
				return &x
			}
			return nil
		}
		c.Fraction = cutNumber("×")
		c.Points = cutNumber("=")
		c.Verdict = problem.Verdict(v)
		p.Cases, cases = append(p.Cases, problem.Case{Name: c.Name}), append(cases, c)
	}
	return p, cases
}

func summarize(scoring *problem.Group, e problem.Expectation, verdicts string) Summary {
	p, cases := casesOf(verdicts)
	p.Scoring = scoring
	return Summarize(p, e, cases)
}

func wantScore(t *testing.T, scoring *problem.Group, verdicts, want string) {
	t.Helper()
	s := summarize(scoring, problem.Expectation{}, verdicts)
	if got := fmt.Sprintf("%v/%v", s.Score, s.MaxScore); got != want {
		t.Errorf("%s under %+v: got %s, want %s", verdicts, scoring, got, want)
	}
}

func TestSubtasks(t *testing.T) {
	dependent := group("z", problem.Sum, 25, "de")
	dependent.Requires = []string{"x"}
	subtasks := group("", problem.Sum, 0, "", group("x", problem.All, 20, "ab"), group("y", problem.Min, 30, "bc"), dependent)
	for verdicts, want := range map[string]string{
		"AC AC AC AC AC":               "AC 100/100 [{x AC 20 20} {y AC 30 30} {z AC 50 50}]",
		"AC AC WA×0.5 TLE AC":          "WA 60/100 [{x AC 20 20} {y WA 15 30} {z TLE 25 50}]",
		"WA AC AC AC AC":               "WA 30/100 [{x WA 0 20} {y AC 30 30} {z SKIPPED 0 50}]",
		"AC AC AC UNCHECKED UNCHECKED": "AC 50/50 [{x AC 20 20} {y AC 30 30} {z UNCHECKED 0 50}]",
	} {
		s := summarize(subtasks, problem.Expectation{}, verdicts)
		if got := fmt.Sprintf("%s %v/%v %v", s.Verdict, s.Score, s.MaxScore, s.Groups); got != want {
			t.Errorf("%s: got %s, want %s", verdicts, got, want)
		}
	}
}

func TestOneSumOfAllCasesIsTheSameAsNoGroups(t *testing.T) {
	sum := group("", problem.Sum, 0, "", group("g", problem.Sum, 25, "abcd"))
	for verdicts, want := range map[string]string{
		"AC AC AC AC":                             "100/100",
		"AC WA WA×0.5 TLE":                        "37.5/100",
		"AC AC AC UNCHECKED":                      "100/100",
		"WA UNCHECKED UNCHECKED UNCHECKED":        "0/100",
		"AC WA×0.5 UNCHECKED UNCHECKED":           "75/100",
		"UNCHECKED UNCHECKED UNCHECKED UNCHECKED": "0/100",
		"AC=10 AC=10 WA AC":                       "45/100",
		"AC=40 AC AC AC":                          "115/115",
		"AC=10 AC UNCHECKED UNCHECKED":            "60/100",
	} {
		wantScore(t, nil, verdicts, want)
		wantScore(t, sum, verdicts, want)
	}
	wantScore(t, nil, strings.Repeat("AC ", 70001), "100/100")
}

func TestACheckersScoreCountsUnderEachAggregate(t *testing.T) {
	aggregates := []problem.Aggregate{problem.Sum, problem.Min, problem.Max, problem.Average, problem.All}
	for verdicts, wants := range map[string]string{
		"AC AC×1":             "20/20 10/10 10/10 10/10 10/10",
		"AC×0.5 AC=2":         "7/20 2/10 5/10 3.5/10 0/10",
		"WA×0.5 WA=2":         "7/20 2/10 5/10 3.5/10 0/10",
		"AC=12 AC=14":         "26/26 10/10 14/14 13/13 10/10",
		"AC UNCHECKED":        "20/20 10/10 10/10 10/10 10/10",
		"WA UNCHECKED":        "0/20 0/10 0/10 0/10 0/10",
		"UNCHECKED UNCHECKED": "0/20 0/10 0/10 0/10 0/10",
	} {
		for i, want := range strings.Fields(wants) {
			wantScore(t, group("g", aggregates[i], 10, "ab"), verdicts, want)
		}
	}
}

func TestRulesOfPackages(t *testing.T) {
	whole := group("g", problem.Sum, 33, "ab")
	whole.WholePoints = true
	wantScore(t, whole, "WA×0.5 AC", "49/66")

	final := group("", problem.Sum, 10, "ab")
	final.ZeroOnFailure = true
	wantScore(t, final, "AC WA", "0/20")
	final.Passes = problem.IfAnyPasses
	wantScore(t, final, "AC WA", "10/20")

	stopping := group("g", problem.Min, 10, "ab")
	stopping.StopAtFailure = true
	wantScore(t, stopping, "WA×0.5 WA", "0/10")

	best, next := group("x", problem.Max, 10, "ab"), group("y", problem.Min, 5, "c")
	best.StopAtFullScore, next.Requires = true, []string{"x"}
	wantScore(t, group("", problem.Sum, 0, "", best, next), "AC WA AC", "15/15")
	wantScore(t, group("", problem.Sum, 0, "", best, next), "WA AC AC", "10/15")
}

func TestAScoreThatTheProblemForbidsIsJE(t *testing.T) {
	for _, c := range []struct {
		rule           problem.ScoreRule
		bounds         *[2]float64
		verdicts, want string
	}{
		{problem.NoScore, nil, "AC WA", ""},
		{problem.NoScore, nil, "AC AC×1", "scored b"},
		{problem.UpToWorth, nil, "AC=10 AC×0.5", ""},
		{problem.UpToWorth, nil, "AC=11 AC", "11 points for a, which is worth 10"},
		{problem.PointsRequired, nil, "AC=99 WA", ""},
		{problem.PointsRequired, nil, "AC=99 AC×1", "no score.txt for b"},
		{problem.AnyScore, &[2]float64{15, 20}, "AC WA", ""},
		{problem.AnyScore, &[2]float64{0, 15}, "AC AC", "the score of g is 20"},
	} {
		g := group("g", problem.Sum, 10, "ab")
		g.CheckerScores, g.Range = c.rule, c.bounds
		s := summarize(g, problem.Expectation{}, c.verdicts)
		if (s.Verdict == problem.JE) != (c.want != "") || !strings.Contains(s.Unmet, c.want) {
			t.Errorf("%+v: got %s, %q", c, s.Verdict, s.Unmet)
		}
	}
}

func TestUnmetExpectations(t *testing.T) {
	scoring := group("", problem.Sum, 0, "", group("x", problem.All, 30, "a"), group("y", problem.All, 70, "b"))
	says := func(message string, cases ...string) problem.Expectation {
		return problem.Expectation{Scoped: []problem.ScopedExpectation{{Cases: cases, Message: message}}}
	}
	inGroup := func(name string) problem.Expectation {
		return problem.Expectation{GroupScores: []problem.GroupScore{{Group: name, Score: [2]float64{30, 30}}}}
	}
	for _, c := range []struct {
		expect problem.Expectation
		want   string
	}{
		{problem.Expectation{Required: []problem.Verdict{problem.WA}}, ""},
		{problem.Expectation{Required: []problem.Verdict{problem.TLE}}, "expected TLE on at least one case"},
		{problem.Expectation{Score: &[2]float64{0, 29.9999}}, "expected a score below 30"},
		{problem.Expectation{Score: &[2]float64{30.0001, problem.NoBound}}, "expected a score above 30"},
		{problem.Expectation{Accepted: true}, "expected the problem's grading to accept it, but that gives WA"},
		{inGroup("x"), ""},
		{inGroup("y"), "expected a score of 30 in y, not 0"},
		{says("long", "a", "b"), ""},
		{says("long", "a"), `expected the message "long" on one of 1 cases, from a`},
	} {
		if got := summarize(scoring, c.expect, "AC WA:too-long").Unmet; got != c.want {
			t.Errorf("%+v: got %q, want %q", c.expect, got, c.want)
		}
	}
}

func TestAFailureSkipsOnlyCasesThatCannotMatter(t *testing.T) {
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
		{whole, problem.Expectation{Scoped: []problem.ScopedExpectation{{Message: "x"}}}, "WA WA:x WA AC AC", "cde"},
		{shared, problem.Expectation{}, "WA=1 WA×0.5 AC AC AC", ""},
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
