package result

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
)

// ExitCode is 0 if all went as expected, 1 if a solution did not, 2 if
// something could not be judged, and 130 after an interruption.
func (r *Run) ExitCode() (code int) {
	switch {
	case len(r.Parts) > 0:
		for _, part := range r.Parts {
			code = max(code, part.ExitCode())
		}
		return code
	case r.Interrupted:
		return 130
	case r.faulty():
		return 2
	case r.failed():
		return 1
	}
	return 0
}

func (r *Run) faulty() bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Error != "" }) ||
		slices.ContainsFunc(r.Scaling, func(s ScaleSeries) bool {
			return slices.ContainsFunc(s.Points, func(p ScalePoint) bool { return p.Verdict == problem.JE })
		}) ||
		r.anySolution(func(s Solution) bool {
			return s.Verdict == problem.JE || s.Verdict == problem.Unchecked && !s.AsExpected ||
				slices.ContainsFunc(s.Cases, func(c Case) bool { return c.Verdict == problem.JE })
		})
}

func (r *Run) failed() bool {
	// An experiment finds nothing against a program that never ran.
	unbuilt := func(s Solution) bool { return s.Verdict == problem.CE && !s.AsExpected }
	switch {
	case r.Command == "grade":
		return false
	case r.Changes != nil:
		return slices.ContainsFunc(r.Changes.List, func(c Change) bool { return c.Kind.Regression() })
	case r.Revision != nil:
		// That an earlier self failed is no regression.
		return r.Timing.Regressed || r.anySolution(func(s Solution) bool {
			return s.failing() && !strings.HasSuffix(s.Name, "@"+r.Revision.Name)
		})
	case r.Command == "compare":
		return r.Timing != nil && r.Timing.Regressed || r.anySolution(unbuilt) ||
			slices.ContainsFunc(r.Comparisons, func(c Comparison) bool { return c.Outcome == Failed })
	case r.Command == "profile":
		return r.anySolution(unbuilt)
	case r.Command == "stress":
		return r.Stress != nil && r.Stress.Counterexample != nil || r.anySolution(unbuilt) ||
			r.anySolution(func(s Solution) bool { return s.Verdict == problem.TLE })
	}
	return r.anySolution(func(s Solution) bool { return s.failing() })
}

func (r *Run) anySolution(is func(Solution) bool) bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return slices.ContainsFunc(p.Solutions, is) })
}
