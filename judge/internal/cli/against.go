package cli

import (
	"fmt"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// selection says whether something in the saved run would have been judged now,
// had it still been there.
func (r *running) selection(targets []string, problems []*problem.Problem, before *result.Run) func(id, solution, kase string) bool {
	loaded := map[string]*problem.Problem{}
	for _, p := range problems {
		loaded[p.ID] = p
	}
	// A problem with no case left is not loaded, and is not gone for that.
	everyCase := len(r.load.Only)+len(r.load.Skip) == 0
	selected := map[string]map[string]bool{}
	for _, saved := range before.Problems {
		selected[saved.ID] = r.selectedCases(saved, loaded[saved.ID])
	}
	// underTarget finds a saved solution in a folder that was named.
	underTarget := func(s result.Solution) bool {
		return slices.ContainsFunc(targets, func(t string) bool { return fsys.Within(r.path(t), r.path(s.Path)) })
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
			return selected[id][kase]
		case r.shard.index > 1: // the first shard speaks for what is in none
			return false
		case p == nil:
			i := slices.IndexFunc(before.Problems, func(p result.Problem) bool { return p.ID == id })
			saved := before.Problems[i].Solutions
			return (len(targets) == 0 || slices.ContainsFunc(saved, underTarget)) && (everyCase || len(selected[id]) > 0)
		}
		return !named(p) && !slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Name == solution })
	}
}

// selectedCases returns the names that --case and --skip-case keep, among those of
// a saved problem and of the same problem today, which may be nil.
func (r *running) selectedCases(saved result.Problem, today *problem.Problem) map[string]bool {
	var names []string
	for _, s := range saved.Solutions {
		for _, c := range s.Cases {
			names = append(names, c.Name)
		}
	}
	if today != nil {
		for _, c := range today.Cases {
			names = append(names, c.Name)
		}
	}
	selected := map[string]bool{}
	for i, kept := range r.load.SelectCases(names) {
		if kept {
			selected[names[i]] = true
		}
	}
	return selected
}

// readResults narrows the app's: it refuses results against which a loss could
// pass unseen.
func (r *running) readResults(name string) (*result.Run, error) {
	before, err := r.app.readResults(name)
	switch {
	case err != nil:
		return nil, err
	case before.Command != "run":
		return nil, fmt.Errorf("--against %s: those are the results of judge %s; give a file from judge run --json", name, before.Command)
	case before.Shard != nil && before.Shard.Count > 1:
		return nil, fmt.Errorf("--against %s: that is one shard of %d; merge them first, with judge report SHARD... --json FILE", name, before.Shard.Count)
	}
	return before, nil
}
