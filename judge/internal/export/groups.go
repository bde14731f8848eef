package export

import (
	"slices"

	"batchjudge/judge/internal/problem"
)

// A subtask is a group that has only cases, all worth the same.
type subtask struct {
	name      string
	aggregate problem.Aggregate
	points    float64
	// cases are indexes into the source's, and requires into the list of subtasks.
	cases, requires []int
}

// isPassFail reports whether the problem gives all or nothing.
func (s *source) isPassFail() bool { return s.Scoring != nil && s.Scoring.Aggregate == problem.All }

// subtasks returns the groups as a flat list whose points add up, and the cases
// that are worth nothing. Both are nil for a problem without groups.
func (s *source) subtasks(out *pack) (list []subtask, worthless []int) {
	if s.Scoring == nil || s.isPassFail() {
		return nil, nil
	}
	if s.Partial {
		out.refuse("groups of which cases are left out")
		return nil, nil
	}
	index := map[string]int{}
	for i, c := range s.cases {
		index[c.Name] = i
	}
	indexes := func(names []string) (found []int) {
		for _, name := range names {
			found = append(found, index[name])
		}
		return found
	}
	// In a sum of subtasks, a failure costs only its own subtask's points.
	if slices.ContainsFunc(s.Scoring.All(), func(g *problem.Group) bool {
		return g.Passes != problem.IfAllPass || g.CheckerScores == problem.PointsRequired || g.ZeroOnFailure || g.Aggregate == problem.Sum && g.StopAtFailure
	}) {
		out.refuse("scores that are not a plain sum of subtasks, such as those of ICPC's legacy grader")
		return nil, nil
	}
	var walk func(*problem.Group)
	walk = func(g *problem.Group) {
		hasGroups := slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Group != nil })
		switch {
		case g.Unscored || len(g.Members) == 0:
			worthless = append(worthless, indexes(g.Cases())...)
		case !hasGroups:
			list = append(list, subtaskOf(g, indexes(g.Cases()), list, out))
		case g.Aggregate != problem.Sum || len(g.Requires) > 0:
			out.refuse("groups inside the group " + g.Name)
		default:
			for _, m := range g.Members {
				if m.Group != nil {
					walk(m.Group)
				} else if worthless = append(worthless, index[m.Case]); m.Points != 0 {
					out.refuse("cases with points beside groups")
				}
			}
		}
	}
	walk(s.Scoring)
	return list, worthless
}

func subtaskOf(g *problem.Group, cases []int, earlier []subtask, out *pack) subtask {
	t := subtask{name: g.Name, aggregate: g.Aggregate, points: g.Points, cases: cases}
	each := g.Members[0].Points
	switch {
	case g.Aggregate == problem.All:
	case slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Points != each }):
		out.refuse("the group " + g.Name + ", whose cases differ in their points")
	case g.Aggregate == problem.Sum && g.Points == 0:
		t.points = each * float64(len(cases))
	case g.Aggregate == problem.Min && (g.Points == 0 || each < g.Points):
		t.points = each
	case g.Aggregate != problem.Sum && g.Aggregate != problem.Min:
		out.refuse("the way in which the group " + g.Name + " is scored")
	}
	for _, name := range g.Requires {
		if i := slices.IndexFunc(earlier, func(t subtask) bool { return t.name == name }); i >= 0 {
			t.requires = append(t.requires, i)
		} else {
			out.refuse("that " + g.Name + " requires " + name)
		}
	}
	return t
}
