package score

import (
	"math"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// SkipRules says where each case stands in a problem's groups. It never changes,
// so one serves all of the problem's solutions.
type SkipRules struct {
	// paths holds, for each case, a path from the root for each group that has
	// it. It is nil for a problem without groups.
	paths [][]path
}

// A path leads from the root group to a case.
type path []position

// A position is a place among a group's members.
type position struct {
	group  *problem.Group
	member int
}

// NewSkipRules numbers the cases as p.Cases does.
func NewSkipRules(p *problem.Problem) *SkipRules {
	if p.Scoring == nil {
		return &SkipRules{}
	}
	index := make(map[string]int, len(p.Cases))
	for i, c := range p.Cases {
		index[c.Name] = i
	}
	paths := make([][]path, len(p.Cases))
	var walk func(g *problem.Group, above path)
	walk = func(g *problem.Group, above path) {
		for m, member := range g.Members {
			here := append(slices.Clip(above), position{g, m})
			if member.Group != nil {
				walk(member.Group, here)
			} else if i, selected := index[member.Case]; selected {
				paths[i] = append(paths[i], here)
			}
		}
	}
	walk(p.Scoring, nil)
	return &SkipRules{paths}
}

// A Skipper follows one solution's results, and knows the cases whose verdicts
// can no longer matter. Results may be recorded in any order, but only those
// recorded in the order of the cases give an answer that is free of timing. It
// is not safe for concurrent use.
type Skipper struct {
	rules    *SkipRules
	failFast bool
	// firstUnexpected is the first case with a verdict that is not permitted.
	firstUnexpected int
	// failedAt holds the first member of each group that has failed.
	failedAt map[*problem.Group]int
	// required lists what must be seen on some case, and metAt the first case
	// known to meet each. No case up to that one is skipped, since any might meet it.
	required []requirement
	metAt    []int
}

// NewSkipper returns a Skipper that has seen no result. With failFast, it also
// skips every case after one with an unexpected verdict.
func (r *SkipRules) NewSkipper(e problem.Expectation, failFast bool) *Skipper {
	required := requirements(e)
	return &Skipper{
		rules:           r,
		failFast:        failFast,
		firstUnexpected: math.MaxInt,
		failedAt:        map[*problem.Group]int{},
		required:        required,
		metAt:           slices.Repeat([]int{math.MaxInt}, len(required)),
	}
}

// Record takes the result of case i.
func (s *Skipper) Record(i int, res result.Case) {
	if res.Unexpected {
		s.firstUnexpected = min(s.firstUnexpected, i)
	}
	for n, rule := range s.required {
		if i < s.metAt[n] && rule.metBy(res) {
			s.metAt[n] = i
		}
	}
	if s.rules.paths == nil || !failedOutright(res) {
		return
	}
	for _, path := range s.rules.paths[i] {
		for _, at := range slices.Backward(path) {
			if first, failed := s.failedAt[at.group]; !failed || at.member < first {
				s.failedAt[at.group] = at.member
			}
			if at.group.Passes != problem.IfAllPass || at.group.Unscored {
				break
			}
		}
	}
}

// Skips reports whether case i need not be run.
func (s *Skipper) Skips(i int) bool {
	if s.failFast && i > s.firstUnexpected {
		return true
	}
	awaited := slices.ContainsFunc(s.metAt, func(met int) bool { return met >= i })
	if len(s.failedAt) == 0 || awaited || len(s.rules.paths[i]) == 0 {
		return false
	}
	for _, path := range s.rules.paths[i] {
		if !slices.ContainsFunc(path, s.stoppedBefore) {
			return false
		}
	}
	return true
}

func (s *Skipper) stoppedBefore(at position) bool {
	first, failed := s.failedAt[at.group]
	return at.group.StopAtFailure && failed && first < at.member
}
