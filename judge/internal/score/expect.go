package score

import (
	"fmt"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A requirement is a verdict or a message that must be seen on some case.
type requirement struct {
	// cases is nil for all of them.
	cases    []string
	group    string
	verdicts []problem.Verdict
	message  string
}

func requirements(e problem.Expectation) (all []requirement) {
	if len(e.Required) > 0 {
		all = append(all, requirement{verdicts: e.Required})
	}
	for _, s := range e.Scoped {
		if len(s.Required) > 0 {
			all = append(all, requirement{cases: s.Cases, group: s.Group, verdicts: s.Required})
		}
		if s.Message != "" {
			// A result keeps its message on one line.
			all = append(all, requirement{cases: s.Cases, message: strings.Join(strings.Fields(s.Message), " ")})
		}
	}
	return all
}

func (r requirement) metBy(c result.Case) bool {
	var seen bool
	if len(r.verdicts) > 0 {
		seen = c.Verdict.Among(r.verdicts)
	} else if c.Verdict == problem.AC || c.Verdict == problem.WA {
		// A message that was cut short may have held the words.
		seen = strings.Contains(c.Message, r.message) || len(c.Message) >= problem.LongestMessage
	}
	return seen && (r.cases == nil || slices.Contains(r.cases, c.Name))
}

func (r requirement) String() string {
	what := fmt.Sprintf("the message %q", r.message)
	if len(r.verdicts) > 0 {
		what = problem.Expectation{Required: r.verdicts}.String()
	}
	if r.cases == nil {
		return what + " on at least one case"
	}
	if r.group != "" {
		return what + " on at least one case of " + r.group
	}
	return fmt.Sprintf("%s on one of %d cases, from %s", what, len(r.cases), r.cases[0])
}

// unmet says what was expected of a solution as a whole and not seen.
func unmet(e problem.Expectation, cases []result.Case, t tally) string {
	for _, r := range requirements(e) {
		if !slices.ContainsFunc(cases, r.metBy) {
			return "expected " + r.String()
		}
	}
	if e.Accepted && t.total.verdict.Failed() {
		return "expected the problem's grading to accept it, but that gives " + string(t.total.verdict)
	}
	if e.Score != nil && !within(t.total.score, *e.Score) {
		return "expected " + problem.DescribeScores(*e.Score)
	}
	for _, want := range e.GroupScores {
		if got := t.byGroup[want.Group].score; !within(got, want.Score) {
			return fmt.Sprintf("expected %s in %s, not %g", problem.DescribeScores(want.Score), want.Group, got)
		}
	}
	return ""
}

func within(score float64, bounds [2]float64) bool {
	return bounds[0]-slack <= score && score <= bounds[1]+slack
}
