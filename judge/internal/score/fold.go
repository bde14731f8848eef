package score

import (
	"cmp"
	"math"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A mark is the outcome of a case or a group.
type mark struct {
	verdict     problem.Verdict
	score, most float64
}

// A scorer folds the results of one solution.
type scorer struct {
	cases map[string]result.Case
	// passed says of each group so far whether it passed.
	passed map[string]bool
	groups []result.Group
}

const fullScore = 100

// score takes a case that did not run for one that earned nothing.
func score(p *problem.Problem, cases []result.Case) (total mark, groups []result.Group) {
	if p.Scoring == nil {
		checked := 0.0
		for _, c := range cases {
			if c.Verdict != problem.Unchecked {
				checked++
				total.score += caseMark(c, 1).score
			}
		}
		return mark{score: tidy(fullScore * total.score / max(1, checked)), most: fullScore}, nil
	}
	s := &scorer{cases: make(map[string]result.Case, len(cases)), passed: map[string]bool{}}
	for _, c := range cases {
		s.cases[c.Name] = c
	}
	return s.fold(p.Scoring), s.groups
}

func caseMark(c result.Case, points float64) mark {
	m := mark{verdict: cmp.Or(c.Verdict, problem.Skipped), most: points}
	switch {
	case c.Points != nil:
		m.score, m.most = *c.Points, max(points, *c.Points)
	case c.Fraction != nil:
		m.score = *c.Fraction * points
	case c.Verdict.Passed():
		m.score = points
	}
	return m
}

func (s *scorer) fold(g *problem.Group) mark {
	listed := len(s.groups)
	var counted, all []mark
	stopped := false
	for _, member := range g.Members {
		m := caseMark(s.cases[member.Case], member.Points)
		if member.Group != nil {
			if m = s.fold(member.Group); member.Group.Unscored {
				continue
			}
		}
		if all = append(all, m); !stopped {
			counted = append(counted, m)
		}
		stopped = stopped || g.StopAtFailure && m.verdict.Failed()
	}
	m := mark{verdict: groupVerdict(g.Passes, counted), most: g.Points}
	if g.Aggregate != problem.All {
		m.score = aggregate(g.Aggregate, counted, func(m mark) float64 { return m.score })
		m.most = aggregate(g.Aggregate, all, func(m mark) float64 { return m.most })
	} else if m.verdict.Passed() {
		m.score = g.Points
	}
	for _, name := range g.Requires {
		if !s.passed[name] {
			if m.score = 0; !m.verdict.Failed() {
				m.verdict = problem.Skipped
			}
		}
	}
	s.passed[g.Name] = m.verdict.Passed()
	// People are shown the innermost groups that decide points.
	if g.Aggregate == problem.All {
		s.groups = s.groups[:listed]
	}
	if len(s.groups) == listed && g.Name != "" {
		s.groups = append(s.groups, result.Group{Name: g.Name, Verdict: m.verdict, Score: m.score, MaxScore: m.most})
	}
	return m
}

func groupVerdict(rule problem.PassRule, marks []mark) problem.Verdict {
	passed := func(m mark) bool { return m.verdict.Passed() }
	if rule == problem.Always || rule == problem.IfAnyPasses && slices.ContainsFunc(marks, passed) {
		return problem.AC
	}
	if i := slices.IndexFunc(marks, func(m mark) bool { return m.verdict.Failed() }); i >= 0 {
		return marks[i].verdict
	}
	if slices.ContainsFunc(marks, func(m mark) bool { return !passed(m) }) {
		return problem.Skipped
	}
	return problem.AC
}

func aggregate(how problem.Aggregate, marks []mark, value func(mark) float64) (total float64) {
	for i, m := range marks {
		switch v := value(m); {
		case i == 0:
			total = v
		case how == problem.Min:
			total = min(total, v)
		case how == problem.Max:
			total = max(total, v)
		default:
			total += v
		}
	}
	if how == problem.Average && len(marks) > 0 {
		total /= float64(len(marks))
	}
	return tidy(total)
}

// tidy keeps three thirds from summing to 99.99999999999999.
func tidy(score float64) float64 { return math.Round(score*1e9) / 1e9 }
