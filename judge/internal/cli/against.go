package cli

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

// selection says whether something in the saved run would have been judged now,
// had it still been there.
func (r *running) selection(targets []string, problems []*problem.Problem, before *result.Run) func(id, solution, kase string) bool {
	loaded := map[string]*problem.Problem{}
	for _, p := range problems {
		loaded[p.ID] = p
	}
	// underTarget finds a saved solution in a folder that was named.
	underTarget := func(s result.Solution) bool {
		return slices.ContainsFunc(targets, func(t string) bool { return sandbox.Within(r.path(s.Path), r.path(t)) })
	}
	// named reports whether a solution was picked out from its problem's.
	named := func(p *problem.Problem) bool {
		return slices.ContainsFunc(targets, func(t string) bool {
			return strings.HasPrefix(t, p.ID+"/") && strings.TrimRight(t, "/") != p.ID ||
				slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Path == r.path(t) })
		})
	}
	return func(id, solution, kase string) bool {
		p := loaded[id]
		switch {
		case kase != "":
			return r.load.Selects(kase)
		case r.shard.index > 1: // the first shard speaks for what is in none
			return false
		case p == nil:
			i := slices.IndexFunc(before.Problems, func(p result.Problem) bool { return p.ID == id })
			return len(targets) == 0 && len(r.load.Only) == 0 || i >= 0 && slices.ContainsFunc(before.Problems[i].Solutions, underTarget)
		}
		return !named(p) && !slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Name == solution })
	}
}
