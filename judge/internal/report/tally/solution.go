// Package tally derives from a result.Run the figures that several reports
// share: a solution's totals, a student's scores, and what a comparison measured.
package tally

import (
	"maps"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// Cases counts cases. Those that are Close passed near the time limit.
type Cases struct{ Ran, Passed, Unchecked, Skipped, Reused, Close, Unstable int }

// Add adds another count to this one.
func (n *Cases) Add(m Cases) {
	n.Ran += m.Ran
	n.Passed += m.Passed
	n.Unchecked += m.Unchecked
	n.Skipped += m.Skipped
	n.Reused += m.Reused
	n.Close += m.Close
	n.Unstable += m.Unstable
}

func (n *Cases) count(c *result.Case) {
	if !c.Ran() {
		n.Skipped++
		return
	}
	n.Ran++
	if c.Verdict.Passed() {
		n.Passed++
	}
	if c.Verdict == problem.Unchecked && !c.IsAnswer {
		n.Unchecked++
	}
	if c.Reused {
		n.Reused++
	}
	if c.Close() {
		n.Close++
	}
	if c.Unstable {
		n.Unstable++
	}
}

// A Solution is a solution's result together with its totals.
type Solution struct {
	*result.Solution
	Count Cases
	// Slowest and Largest are never nil. If nothing ran, they are skipped cases.
	Slowest, Largest *result.Case
	// Counters holds the sum of each counter. They are only lower bounds if
	// Stopped, which is set when some case did not run to its end.
	Counters result.Counts
	Stopped  bool
	// MainFailure is the case that best explains the solution: the first with an
	// unexpected verdict, or else the first to fail, or nil.
	MainFailure *result.Case
}

// Of sums up a solution.
func Of(s *result.Solution) *Solution {
	none := &result.Case{Verdict: problem.Skipped, CPU: -1}
	t := &Solution{Solution: s, Slowest: none, Largest: none, Counters: result.Counts{}}
	t.MainFailure = s.FirstUnexpected()
	for i := range s.Cases {
		c := &s.Cases[i]
		t.Count.count(c)
		if !c.Verdict.Passed() && c.Verdict != problem.WA && c.Verdict != problem.PE {
			t.Stopped = true
		}
		if !c.Ran() {
			continue
		}
		if c.CPU > t.Slowest.CPU {
			t.Slowest = c
		}
		if c.Memory > t.Largest.Memory {
			t.Largest = c
		}
		for name, n := range c.Counts {
			t.Counters[name] += n
		}
		if t.MainFailure == nil && c.Verdict.Failed() {
			t.MainFailure = c
		}
	}
	return t
}

// Solutions sums up each solution of a problem.
func Solutions(p *result.Problem) []*Solution {
	list := make([]*Solution, len(p.Solutions))
	for i := range list {
		list[i] = Of(&p.Solutions[i])
	}
	return list
}

// Headline says in one line what became of the solution.
func (s *Solution) Headline() string {
	switch c := s.MainFailure; {
	case c != nil:
		return words.Join(": ", string(c.Verdict)+" on "+c.Name, words.FirstLine(c.Message))
	case s.Verdict == problem.CE:
		return words.Join(": ", string(s.Verdict), s.FirstError().Text)
	}
	return words.Join(": ", string(s.Verdict), words.FirstLine(s.Message))
}

// NeedsOwnRow reports whether a list of the solution's cases would leave
// something unsaid: it never ran, or it fails though no case is to blame.
func NeedsOwnRow(s *result.Solution) bool {
	return len(s.Cases) == 0 || s.Surprising() && s.FirstUnexpected() == nil
}

// Unfinished reports whether an interruption may have kept the solution from
// some of its cases, so that its score is only a lower bound.
func Unfinished(r *result.Run, s *result.Solution) bool {
	if !r.Interrupted || s.FileMissing() {
		return false
	}
	return s.Verdict == problem.Skipped || slices.ContainsFunc(s.Cases, func(c result.Case) bool { return !c.Ran() })
}

// CaseNames lists the cases that the solutions of a problem share.
func CaseNames(p *result.Problem) []string {
	for _, s := range p.Solutions {
		if len(s.Cases) > 0 {
			names := make([]string, len(s.Cases))
			for i := range names {
				names[i] = s.Cases[i].Name
			}
			return names
		}
	}
	return nil
}

// CounterNames returns the first names, in order, of the counters that any of
// the items has. The bound keeps a table narrow whatever solutions print.
func CounterNames[T any](items []T, most int, counters func(T) result.Counts) []string {
	all := result.Counts{}
	for _, item := range items {
		maps.Copy(all, counters(item))
	}
	names := slices.Sorted(maps.Keys(all))
	return names[:min(len(names), most)]
}
