package regress

import (
	"fmt"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A Baseline is a saved run that later ones are held against.
type Baseline struct {
	name  string
	saved *result.Run
}

// NewBaseline refuses results against which a loss could pass unseen. The name is
// that of their file.
func NewBaseline(saved *result.Run, name string) (*Baseline, error) {
	refusal := diag.Diagnostic{Kind: diag.BadInput, File: "--against " + name}
	switch {
	case saved.Command != "run":
		refusal.Cause = "those are the results of judge " + saved.Command
		refusal.Fix = "Give a file from judge run --json"
	case saved.Shard != nil && saved.Shard.Count > 1:
		refusal.Cause = fmt.Sprintf("that is one shard of %d", saved.Shard.Count)
		refusal.Fix = "Merge them first, with judge report SHARD... --json FILE"
	default:
		return &Baseline{name: name, saved: saved}, nil
	}
	return nil, refusal
}

// A Scope is what a command was asked to judge. What lies outside it is not gone.
type Scope struct {
	// Problems are those that the Targets led to, which are relative to Dir.
	Problems []*problem.Problem
	Targets  []string
	Dir      string
	// SelectCases says which of a problem's cases the command keeps.
	SelectCases func(names []string) []bool
	Shard       Shard
}

// Changes lists how a run differs from the baseline.
func (b *Baseline) Changes(now *result.Run, scope Scope) *result.Changes {
	loaded := map[string]*problem.Problem{}
	for _, p := range scope.Problems {
		loaded[p.ID] = p
	}
	wantedCases, wantedProblems := map[string]map[string]bool{}, map[string]bool{}
	for _, saved := range b.saved.Problems {
		cases, anyLeft := scope.wantedCases(saved, loaded[saved.ID])
		wantedCases[saved.ID] = cases
		// A problem with no case left is not loaded, and is not gone for that.
		wantedProblems[saved.ID] = anyLeft && scope.covers(saved)
	}
	wanted := func(id, solution, caseName string) bool {
		p := loaded[id]
		switch {
		case caseName != "":
			return wantedCases[id][caseName]
		case scope.Shard.Index > 1: // the first shard speaks for what is in none
			return false
		case p == nil:
			return wantedProblems[id]
		}
		inAnotherShard := slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Name == solution })
		return !scope.namesSolutionOf(p) && !inAnotherShard
	}
	return &result.Changes{Against: b.name, List: result.Compare(b.saved, now, wanted)}
}

// wantedCases chooses among the names in a saved problem and in the same problem
// today, which may be nil. anyLeft is false if the choice leaves none.
func (s Scope) wantedCases(saved result.Problem, today *problem.Problem) (wanted map[string]bool, anyLeft bool) {
	var names []string
	// Each solution that ran has the same cases.
	if i := slices.IndexFunc(saved.Solutions, func(s result.Solution) bool { return len(s.Cases) > 0 }); i >= 0 {
		for _, c := range saved.Solutions[i].Cases {
			names = append(names, c.Name)
		}
	}
	if today != nil {
		for _, c := range today.Cases {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		names = []string{""} // kept unless cases are chosen
	}
	wanted = map[string]bool{}
	for i, kept := range s.SelectCases(names) {
		if kept {
			wanted[names[i]] = true
		}
	}
	return wanted, len(wanted) > 0
}

// covers reports whether a saved problem had a solution in a folder that is a target.
func (s Scope) covers(saved result.Problem) bool {
	for _, target := range s.Targets {
		for _, solution := range saved.Solutions {
			if fsys.Within(fsys.Resolve(s.Dir, target), fsys.Resolve(s.Dir, solution.Path)) {
				return true
			}
		}
	}
	return len(s.Targets) == 0
}

// namesSolutionOf reports whether a target picks one solution out from a problem's.
func (s Scope) namesSolutionOf(p *problem.Problem) bool {
	return slices.ContainsFunc(s.Targets, func(target string) bool {
		byName := strings.HasPrefix(target, p.ID+"/") && strings.TrimRight(target, "/") != p.ID
		path := fsys.Resolve(s.Dir, target)
		return byName || slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Path == path })
	})
}
