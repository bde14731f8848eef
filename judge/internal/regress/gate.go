package regress

import (
	"context"
	"os"
	"slices"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// ChangedSince is WithRevision for a whole workspace. It keeps only the solutions
// that are made of other files than they were, and the problems that have such or
// are broken.
func ChangedSince(ctx context.Context, e *engine.Engine, w *load.Workspace, problems []*problem.Problem, rev string) (
	changed []*problem.Problem, _ *result.Revision, _ error,
) {
	snap, err := snapshotAt(ctx, w.Cache, fsys.Real(w.Dir), rev)
	if err != nil {
		return nil, nil, err
	}
	summary := &result.Revision{Name: text.Valid(rev)}
	present := map[string]bool{}
	for _, p := range problems {
		if p.Err != nil {
			changed, present[p.ID] = append(changed, p), true
			continue
		}
		inputs := e.InputsOf(ctx, p)
		var pairs []problem.Solution
		for i, now := range p.Solutions {
			name := text.Valid(p.ID + "/" + now.Name)
			present[name] = true
			switch then, existed := snap.solution(now, rev); {
			case !existed:
				summary.Added = append(summary.Added, name)
			case len(then.Sources) == len(now.Sources) && !slices.ContainsFunc(usedBy(p, now, inputs[i]), snap.differs):
				summary.Unchanged++
			case isMeantToFail(now.Expect):
				summary.Unmeasured = append(summary.Unmeasured, name)
			default:
				pairs = append(pairs, then, now)
			}
		}
		if len(pairs) > 0 {
			changed = append(changed, snap.problem(p, pairs))
		}
	}
	for _, p := range snap.problems(w) {
		for _, s := range p.Solutions {
			if name := text.Valid(p.ID + "/" + s.Name); !present[name] && !present[p.ID] {
				summary.Removed = append(summary.Removed, name)
			}
		}
	}
	return changed, summary, ctx.Err()
}

// isMeantToFail reports whether a solution may get a verdict that makes its time worthless.
func isMeantToFail(e problem.Expectation) bool {
	return slices.ContainsFunc(e.Permitted, func(v problem.Verdict) bool { return v != problem.AC && v != problem.TLE })
}

// usedBy leaves out of a build's inputs the problem's other solutions, all of which an
// interpreted one could import, unless one of its own files so much as has their names.
func usedBy(p *problem.Problem, s problem.Solution, inputs []string) []string {
	isOthers := func(path string) bool {
		return !fsys.Within(s.Path, path) && slices.ContainsFunc(p.Solutions, func(other problem.Solution) bool { return other.Path == path })
	}
	others := slices.DeleteFunc(slices.Clone(inputs), func(path string) bool { return !isOthers(path) })
	used := slices.DeleteFunc(slices.Clone(inputs), isOthers)
	for i := 0; i < len(used) && len(others) > 0; i++ {
		code, _ := os.ReadFile(used[i])
		words := text.Names(string(code))
		others = slices.DeleteFunc(others, func(path string) bool {
			named := words[fsys.Stem(path)]
			if named {
				used = append(used, path)
			}
			return named
		})
	}
	return used
}

// differs reports whether a file of the repository is not as it was.
func (s snapshot) differs(path string) bool {
	if !fsys.Within(s.Original, fsys.Real(path)) || fsys.IsDir(path) {
		return false
	}
	old, _ := s.find(path)
	now, _ := cache.SumFile(path)
	then, _ := cache.SumFile(old)
	return now != then
}

// problems loads the workspace as it was, as far as it can.
func (s snapshot) problems(now *load.Workspace) []*problem.Problem {
	dir, _ := s.find(now.Dir)
	then, err := load.Open(dir)
	if err != nil {
		return nil
	}
	then.Cache = now.Cache
	problems, _ := then.Load(nil, load.Options{NoCases: true})
	return problems
}
