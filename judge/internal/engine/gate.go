package engine

import (
	"math"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A plan says where each case stands in a problem's groups.
type plan struct {
	index map[string]int
	// places holds, for each case, a path from the root for each group that has it.
	places [][][]place
}

// A place is a position among a group's members.
type place struct {
	group  *problem.Group
	member int
}

// newPlan returns nil for a problem without groups.
func newPlan(p *problem.Problem) *plan {
	if p.Scoring == nil {
		return nil
	}
	pl := &plan{index: make(map[string]int, len(p.Cases)), places: make([][][]place, len(p.Cases))}
	for i, c := range p.Cases {
		pl.index[c.Name] = i
	}
	var walk func(g *problem.Group, path []place)
	walk = func(g *problem.Group, path []place) {
		for m, member := range g.Members {
			here := append(slices.Clip(path), place{g, m})
			if member.Group != nil {
				walk(member.Group, here)
			} else if i, selected := pl.index[member.Case]; selected {
				pl.places[i] = append(pl.places[i], here)
			}
		}
	}
	walk(p.Scoring, nil)
	return pl
}

// A gate closes the cases whose verdicts can no longer matter.
type gate struct {
	plan     *plan
	failFast bool
	// firstUnexpected is the first case with a verdict that is not permitted.
	firstUnexpected int
	// failedAt holds the first member of each group that has failed.
	failedAt map[*problem.Group]int
	// required lists the rules that want a verdict, and metAt the first case
	// known to meet each. Cases up to that one stay open, since any might meet it.
	required []problem.ScopedExpectation
	metAt    []int
}

func newGate(p *plan, e problem.Expectation, failFast bool) *gate {
	g := &gate{plan: p, failFast: failFast, firstUnexpected: math.MaxInt, failedAt: map[*problem.Group]int{}, required: e.Requirements()}
	g.metAt = slices.Repeat([]int{math.MaxInt}, len(g.required))
	return g
}

func (g *gate) record(i int, res result.Case) {
	if res.Unexpected {
		g.firstUnexpected = min(g.firstUnexpected, i)
	}
	for n, rule := range g.required {
		if i < g.metAt[n] && rule.MetBy(res.Name, res.Verdict) {
			g.metAt[n] = i
		}
	}
	if g.plan == nil || !res.Verdict.Failed() || res.Fraction != nil {
		return
	}
	for _, path := range g.plan.places[i] {
		for _, at := range slices.Backward(path) {
			if first, failed := g.failedAt[at.group]; !failed || at.member < first {
				g.failedAt[at.group] = at.member
			}
			if at.group.Passes != problem.IfAllPass || at.group.Unscored {
				break
			}
		}
	}
}

func (g *gate) closed(i int) bool {
	if g.failFast && i > g.firstUnexpected {
		return true
	}
	awaited := slices.ContainsFunc(g.metAt, func(met int) bool { return met >= i })
	if len(g.failedAt) == 0 || awaited || len(g.plan.places[i]) == 0 {
		return false
	}
	stopped := func(at place) bool {
		first, failed := g.failedAt[at.group]
		return at.group.StopAtFailure && failed && first < at.member
	}
	return !slices.ContainsFunc(g.plan.places[i], func(path []place) bool { return !slices.ContainsFunc(path, stopped) })
}
