package load

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/target"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// withSolutions keeps the solutions that were asked for, or the students', and
// completes them.
func (f *finder) withSolutions(p problem.Problem, stated settings.Settings) problem.Problem {
	mayUseFiles := p.FilesAreOptional()

	candidates := slices.Clone(f.own)
	for i := range candidates {
		candidates[i].Target = []string{f.selected.Argument + "/" + candidates[i].Name}
	}
	var picked []int
	for i := 0; f.selected.All && i < len(candidates); i++ {
		picked = append(picked, i)
	}
	for _, pick := range f.selected.Picks {
		i, outside := f.pick(candidates, pick)
		if outside != nil {
			outside.MayUseFiles, outside.Outside = mayUseFiles, true
			candidates = append(candidates, *outside)
		}
		if i >= 0 && (pick.Again || !slices.Contains(picked, i)) {
			picked = append(picked, i)
		}
	}
	// The groups are not made for a part of the cases, or after a fault in the settings.
	groupsKnown := !p.Partial && len(p.Cases) > 0 && (p.Scoring != nil || stated.Groups == nil)
	f.expect(candidates, stated.Expect.Or(nil), p.Scoring, groupsKnown)
	p.Solutions = f.namedApart(candidates, picked)

	if class := f.request.class; class != nil {
		students, notices := class.Solutions(&p, f.selected.Config.Languages)
		for _, s := range students {
			if s.Missing == "" {
				s.MayUseFiles, s.Target = mayUseFiles, []string{f.selected.Argument, f.request.context.Spell(s.Path)}
			}
			p.Solutions = append(p.Solutions, s)
		}
		f.reader.Notices = append(f.reader.Notices, notices...)
	}
	for i := range p.Solutions {
		if s := &p.Solutions[i]; s.Missing == "" {
			*s = f.completed(*s)
			s.Flags = slices.Concat(s.Flags, f.request.options.Flags)
		}
	}
	if p.Infer != nil {
		for i, timed := range p.Infer.From {
			p.Infer.From[i].Program = f.completed(problem.Solution{Program: timed.Program}).Program
		}
	}
	return p
}

// pick returns the index of a solution among the candidates, or -1 after a fault.
// If it is not yet among them it is returned too, to be appended at that index.
func (f *finder) pick(candidates []problem.Solution, pick target.Pick) (index int, outside *problem.Solution) {
	if pick.Name != "" {
		i, fault := findSolution(candidates, pick.Name, f.selected.ID)
		if i >= 0 {
			return i, nil
		}
		if pick.Path == "" {
			f.reader.Faults = append(f.reader.Faults, fault)
			return -1, nil
		}
	}
	for i, s := range candidates {
		if s.Path == pick.Path || slices.Contains(s.Sources, pick.Path) {
			return i, nil
		}
	}
	f.sought = append(f.sought, pick.Path)
	r := f.selected.Config.Reader(filepath.Dir(pick.Path))
	s := problem.Solution{Program: r.Program(pick.Path)}
	s.Target = f.selected.Arguments(pick, f.request.context.Spell(pick.Path))
	if name := f.request.options.Language; s.Language == nil && name != "" && !fsys.IsDir(pick.Path) {
		s.Language, s.Sources = f.selected.Config.Language(name), []string{pick.Path}
	}
	if s.Language == nil {
		r.NoLanguage(pick.Path)
	}
	if len(r.Faults) > 0 {
		f.reader.Faults = append(f.reader.Faults, r.Faults...)
		return -1, nil
	}
	return len(candidates), &s
}

// findSolution returns the index of the solution with this name or, failing that,
// the only one with this stem. Otherwise it returns -1, and why.
func findSolution(solutions []problem.Solution, name, id string) (index int, fault diag.Diagnostic) {
	whole := func(s string) string { return s }
	for _, shorten := range []func(string) string{whole, tree.Stem, filepath.Base, tree.BaseStem} {
		var matches []string
		for i, s := range solutions {
			if shorten(s.Name) == name {
				index, matches = i, append(matches, s.Name)
			}
		}
		if len(matches) == 1 {
			return index, fault
		}
		if len(matches) > 1 {
			cause := diag.Quote(name) + " could be any of " + strings.Join(matches, ", ")
			return -1, diag.New(diag.BadInput, cause, "Give the solution's full name")
		}
	}
	var names []string
	for _, s := range solutions {
		names = append(names, s.Name)
	}
	return -1, diag.New(diag.BadInput, id+" has no solution "+diag.Quote(name), diag.Suggest(name, names))
}

// expect sets what is expected of the candidates. In a problem with no solutions of
// its own, an entry may also name a file beside the settings that is not being judged.
func (f *finder) expect(candidates []problem.Solution, expectations []settings.Expectation, groups *problem.Group, groupsKnown bool) {
	var beside map[string]bool
	for _, e := range expectations {
		if f.reader.Faults.Full() {
			return
		}
		i, fault := findSolution(candidates, e.Solution, f.selected.ID)
		if i >= 0 {
			if candidates[i].Expect = e.Whole(); groupsKnown {
				var faults diag.List
				candidates[i].Expect, faults = e.On(groups)
				f.reader.Faults = append(f.reader.Faults, faults...)
			}
			continue
		}
		if beside == nil && len(f.own) == 0 {
			beside = map[string]bool{}
			for _, entry := range tree.Peek(filepath.Dir(e.At.File), 0) {
				beside[entry.Name()], beside[tree.Stem(entry.Name())] = true, true
			}
		}
		if !beside[e.Solution] {
			f.reader.Faults.Add(e.At, fault.Cause, fault.Fix)
		}
	}
}

// namedApart returns the picked solutions, no two with one name. The problem's own,
// which come first among the candidates, keep theirs where they can.
func (f *finder) namedApart(candidates []problem.Solution, picked []int) (solutions []problem.Solution) {
	wanted := map[string]int{}
	for _, i := range picked {
		wanted[candidates[i].Name]++
	}
	given := map[string]int{}
	for _, i := range picked {
		s := candidates[i]
		if wanted[s.Name] > 1 && i >= len(f.own) {
			s.Name = f.request.context.View.Show(s.Path)
		}
		given[s.Name]++
		if n := given[s.Name]; n > 1 {
			s.Name += "#" + strconv.Itoa(n)
		}
		solutions = append(solutions, s)
	}
	return solutions
}
