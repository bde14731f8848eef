package tally

import (
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// IsExperiment reports whether the run has more to show than verdicts. An
// experiment that could not start has only its error.
func IsExperiment(r *result.Run) bool {
	return len(r.Parts) == 0 && r.Revision == nil && len(r.Problems) == 1 && r.Problems[0].Error == "" &&
		(len(r.Comparisons) > 0 || r.Limits != nil || len(r.Scaling) > 0 || r.Stress != nil || len(r.Profile) > 0)
}

// AllCases stands in place of a case's name for all the cases together.
const AllCases = ""

// A Measurement is what one solution cost on a case, or on all of them.
type Measurement struct {
	Solution *result.Solution
	Cost     *result.Case
	// Comparison and BaselineCost are nil for a baseline.
	Comparison   *result.Comparison
	BaselineCost *result.Case
}

// Measurements returns an entry for each solution under each case's name, and
// under AllCases.
func Measurements(r *result.Run) map[string][]Measurement {
	type key struct{ solution, name string }
	costs := map[key]*result.Case{}
	byCase := map[string][]Measurement{}
	for _, s := range Solutions(&r.Problems[0]) {
		add := func(c *result.Case) {
			costs[key{s.Name, c.Name}] = c
			byCase[c.Name] = append(byCase[c.Name], Measurement{Solution: s.Solution, Cost: c})
		}
		for i := range s.Cases {
			add(&s.Cases[i])
		}
		add(totalCost(s))
	}
	for i := range r.Comparisons {
		v := &r.Comparisons[i]
		for j := range byCase[v.Case] {
			if m := &byCase[v.Case][j]; m.Solution.Name == v.Solution {
				m.Comparison, m.BaselineCost = v, costs[key{v.Baseline, v.Case}]
			}
		}
	}
	return byCase
}

// ByProblem returns a run for each problem of a comparison, with that problem alone.
func ByProblem(r *result.Run) (parts []*result.Run) {
	for i, p := range r.Problems {
		part := *r
		part.Problems, part.Revision = r.Problems[i:i+1], nil
		part.Comparisons = slices.DeleteFunc(slices.Clone(r.Comparisons), func(v result.Comparison) bool { return v.Problem != "" && v.Problem != p.ID })
		parts = append(parts, &part)
	}
	return parts
}

// Totals lists the solutions of one problem that were compared with a baseline, on all cases.
func Totals(r *result.Run) []Measurement {
	return slices.DeleteFunc(Measurements(r)[AllCases], func(m Measurement) bool { return m.Comparison == nil })
}

// totalCost adds up a solution's cases as if they were one.
func totalCost(s *Solution) *result.Case {
	total := &result.Case{
		Name: AllCases, Verdict: s.Verdict, Counts: s.Counters,
		Memory: s.Largest.Memory, MemoryAtMost: s.Largest.MemoryAtMost,
	}
	if s.Count.Ran > 0 {
		total.Verdict = problem.AC
	}
	for _, c := range s.Cases {
		total.CPU, total.Instructions = total.CPU+c.CPU, total.Instructions+c.Instructions
		if c.Verdict.Failed() && Timed(total.Verdict) {
			total.Verdict = c.Verdict
		}
	}
	return total
}

// Timed reports whether a run with this verdict has a time worth comparing,
// which a wrong run has not.
func Timed(v problem.Verdict) bool { return v.Passed() || v == problem.TLE }

// HasInterval reports whether the comparison's Low and High are known.
func HasInterval(v *result.Comparison) bool {
	return v != nil && v.Bound == "" && v.Low > 0 && v.High > 0
}

// ScalePoints lists the points of all the series.
func ScalePoints(series []result.ScaleSeries) []result.ScalePoint {
	var points []result.ScalePoint
	for _, s := range series {
		points = append(points, s.Points...)
	}
	return points
}
