// Package score says what a solution's verdicts add up to, and which cases
// need not be run. All of it is a pure function of groups, expectations and
// verdicts.
package score

import (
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
	// verdict that is not permitted on its case is that case's to report. If a
	// score is one that the problem does not allow, Verdict is JE and this says why.
	Unmet string
}

// IsScored reports whether a score would say more than the verdict does.
func IsScored(p *problem.Problem) bool {
	return p.Scoring != nil && p.Scoring.Aggregate != problem.All
}

// Summarize takes a result for each of the problem's cases. For a solution that
// never ran it takes nil, and sets only MaxScore and the verdict SKIPPED.
func Summarize(p *problem.Problem, e problem.Expectation, cases []result.Case) Summary {
	var t tally
	if p.Scoring == nil {
		t = tallyUngrouped(cases)
	} else {
		t = tallyGroups(p.Scoring, cases)
	}
	if cases == nil {
		return Summary{Verdict: problem.Skipped, MaxScore: t.total.most}
	}
	s := Summary{Verdict: overallVerdict(cases), Score: t.total.score, MaxScore: t.total.most}
	if IsScored(p) {
		s.Groups = t.shown
	}
	switch {
	case t.fault != "":
		s.Verdict, s.Score, s.Unmet = problem.JE, 0, t.fault
	case p.Partial || s.Verdict == problem.Skipped:
		// What is expected might have been seen on a case that did not run.
	default:
		s.Unmet = unmet(e, cases, t)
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
