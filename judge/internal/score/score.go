// Package score says what a solution's verdicts add up to, and which cases
// need not be run. All of it is a pure function of groups, expectations and
// verdicts.
package score

import (
	"fmt"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A Summary is the outcome of a solution as a whole.
type Summary struct {
	Verdict         problem.Verdict
	Score, MaxScore float64
	// Groups holds the innermost groups that decide points, if IsScored.
	Groups []result.Group
	// Unmet says what was expected of the solution as a whole and not seen. A
	// verdict that is not permitted on its case is that case's to report.
	Unmet string
}

// IsScored reports whether a score would say more than the verdict does.
func IsScored(p *problem.Problem) bool {
	return p.Scoring != nil && p.Scoring.Aggregate != problem.All
}

// Summarize takes a result for each of the problem's cases. For a solution that
// never ran it takes nil, and sets only MaxScore and the verdict SKIPPED.
func Summarize(p *problem.Problem, e problem.Expectation, cases []result.Case) Summary {
	total, groups := score(p, cases)
	if cases == nil {
		return Summary{Verdict: problem.Skipped, MaxScore: total.most}
	}
	s := Summary{Verdict: overallVerdict(cases), Score: total.score, MaxScore: total.most}
	if IsScored(p) {
		s.Groups = groups
	}
	// What is expected might have been seen on a case that did not run.
	if !p.Partial && s.Verdict != problem.Skipped {
		s.Unmet = unmet(e, cases, s.Score)
	}
	return s
}

// overallVerdict is that of the first failing case.
func overallVerdict(cases []result.Case) problem.Verdict {
	verdict := problem.Skipped
	for _, c := range cases {
		switch {
		case c.Verdict.Failed():
			return c.Verdict
		case c.Verdict == problem.AC, c.Verdict == problem.Unchecked && verdict == problem.Skipped:
			verdict = c.Verdict
		}
	}
	// Passing the cases reached before an interruption is not passing.
	if slices.ContainsFunc(cases, func(c result.Case) bool { return c.Verdict == problem.Skipped }) {
		return problem.Skipped
	}
	return verdict
}

func unmet(e problem.Expectation, cases []result.Case, score float64) string {
	for _, rule := range e.Requirements() {
		if !slices.ContainsFunc(cases, func(c result.Case) bool { return rule.MetBy(c.Name, c.Verdict) }) {
			where := "at least one case"
			if len(rule.Cases) > 0 {
				where = fmt.Sprintf("one of %d cases, from %s", len(rule.Cases), rule.Cases[0])
			}
			return fmt.Sprintf("expected %s on %s", problem.Expectation{Required: rule.Required}, where)
		}
	}
	const slack = 1e-6
	if e.Score != nil && (score < e.Score[0]-slack || score > e.Score[1]+slack) {
		return "expected " + e.ScoreRange()
	}
	return ""
}
