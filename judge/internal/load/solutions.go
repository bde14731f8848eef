package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// library returns the workspace's shared code, if it has any.
func (d *draft) library() []string {
	if lib := filepath.Join(d.w.Root, "solutions", "lib"); d.w.Root != "" && fsys.IsDir(lib) {
		return []string{lib}
	}
	return nil
}

// listSolutions adds the workspace's solutions to those of the package, if any.
func (d *draft) listSolutions() {
	for i := range d.Solutions {
		d.Solutions[i].Target = []string{d.target + "/" + d.Solutions[i].Name}
	}
	if !d.member {
		return
	}
	dir := filepath.Join(d.w.Root, "solutions", d.id)
	d.LoadedFrom = append(d.LoadedFrom, dir)
	for _, e := range d.List(dir) {
		if p := d.Program(filepath.Join(dir, e.Name)); p.Language != nil {
			d.Solutions = append(d.Solutions, problem.Solution{Program: p, Target: []string{d.target + "/" + p.Name}})
		} else if tree.Foreign(e.Name) {
			d.Notice("%s is passed over: add its language under languages: in judge.yaml", d.show(p.Path))
		}
	}
}

// find returns the index of the solution with this name or, failing that, the
// only one with this stem. Otherwise it returns -1, and why.
func (d *draft) find(name string) (index int, cause, fix string) {
	for _, short := range []func(string) string{
		func(s string) string { return s }, tree.Stem, filepath.Base, stemOf,
	} {
		var matches []string
		for i := range d.Solutions {
			if s := d.Solutions[i].Name; short(s) == name {
				index, matches = i, append(matches, s)
			}
		}
		if len(matches) == 1 {
			return index, "", ""
		}
		if len(matches) > 1 {
			return -1, diag.Quote(name) + " could be any of " + strings.Join(matches, ", "), "Give the solution's full name"
		}
	}
	var names []string
	for _, s := range d.Solutions {
		names = append(names, s.Name)
	}
	return -1, d.id + " has no solution " + diag.Quote(name), diag.Suggest(name, names)
}

// pickSolutions keeps the solutions that were asked for, and completes them.
func (d *draft) pickSolutions() {
	own := len(d.Solutions)
	var picked []int
	for i := 0; i < own && d.all; i++ {
		picked = append(picked, i)
	}
	for _, p := range d.picks {
		if i := d.pick(p); i >= 0 && (d.job.single || !slices.Contains(picked, i)) {
			picked = append(picked, i)
		}
	}
	for _, e := range d.expect {
		if i, cause, fix := d.find(e.solution); i >= 0 {
			d.Solutions[i].Expect = e.Expectation
		} else if d.member || !d.besideSettings(e) {
			d.Faults.Add(e.at, cause, fix)
		}
	}
	mayUseFiles := (len(d.Solutions) > own || d.job.class != nil) && d.Files == problem.Files{} && !d.RawData && d.Interactor == nil
	d.Solutions = append(d.namedApart(picked, own), d.studentSolutions()...)
	for i := range d.Solutions {
		if s := &d.Solutions[i]; s.Missing == "" {
			*s = d.finish(*s)
			s.Flags, s.MayUseFiles = slices.Concat(s.Flags, d.job.Flags), mayUseFiles
		}
	}
	if d.Infer != nil {
		for i, y := range d.Infer.From {
			d.Infer.From[i].Program = d.finish(problem.Solution{Program: y.Program}).Program
		}
	}
}

// namedApart returns the picked solutions, no two with one name. The problem's
// own, which are those before own, keep theirs where they can.
func (d *draft) namedApart(picked []int, own int) []problem.Solution {
	solutions := make([]problem.Solution, len(picked))
	taken := map[string]int{}
	for n, i := range picked {
		solutions[n] = d.Solutions[i]
		taken[solutions[n].Name]++
	}
	for n, i := range picked {
		if s := &solutions[n]; taken[s.Name] > 1 && i >= own {
			s.Name = d.show(s.Path)
		}
	}
	clear(taken)
	for n := range solutions {
		s := &solutions[n]
		if taken[s.Name]++; taken[s.Name] > 1 {
			s.Name += fmt.Sprint("#", taken[s.Name])
		}
	}
	return solutions
}

// besideSettings reports whether an expectation names a file beside its own,
// which need not be among those being judged.
func (d *draft) besideSettings(e expectation) bool {
	return slices.ContainsFunc(d.List(filepath.Dir(e.at.File)), func(entry tree.Entry) bool {
		return entry.Name == e.solution || tree.Stem(entry.Name) == e.solution
	})
}

// pick returns the index of a solution, having added it if it is not one of the
// problem's own, or else -1.
func (d *draft) pick(p pick) int {
	if p.name != "" {
		i, cause, fix := d.find(p.name)
		if i >= 0 {
			return i
		}
		if p.path == "" {
			d.Fail("", cause, fix)
			return -1
		}
	}
	if i := slices.IndexFunc(d.Solutions, func(s problem.Solution) bool { return s.Path == p.path || slices.Contains(s.Sources, p.path) }); i >= 0 {
		return i
	}
	r := d.w.reader(filepath.Dir(p.path))
	s := problem.Solution{Program: r.Program(p.path), Target: []string{d.target, d.w.argument(p.path)}}
	if s.Language == nil && d.job.Language != "" && !fsys.IsDir(p.path) {
		s.Language, s.Sources = d.w.language(d.job.Language), []string{p.path}
	}
	if s.Language == nil {
		r.NoLanguage(p.path)
	}
	if d.format == bare || d.given {
		if s.Target = s.Target[1:]; p.borrowed {
			s.Target = append(s.Target, "--cases", d.target)
		}
	}
	if d.Faults = append(d.Faults, r.Faults...); len(r.Faults) > 0 {
		return -1
	}
	d.Solutions = append(d.Solutions, s)
	return len(d.Solutions) - 1
}

// finish gives a solution its shared code, and the language that was asked for.
func (d *draft) finish(p problem.Solution) problem.Solution {
	if name := d.job.Language; name != "" && len(p.Sources) > 0 {
		// The built-in extensions count, though another language has taken them.
		if slices.ContainsFunc(append(build.Languages(), d.w.Languages...), func(l *problem.Language) bool {
			return l.Name == name && slices.Contains(l.Extensions, filepath.Ext(p.Sources[0]))
		}) {
			p.Language = d.w.language(name)
		}
	}
	if d.complete != nil && p.Language != nil {
		whole, diagnostics := d.complete(p)
		if whole.Path != p.Path {
			d.LoadedFrom = append(d.LoadedFrom, p.Path)
		}
		p = whole
		d.record(diagnostics)
	}
	if d.job.class == nil {
		p.Include = slices.Concat(p.Include, d.library())
	}
	return p
}

// written reports whether a solution writes a file of this name, in which case
// one that lies among the cases is from a run by hand.
func (d *draft) written(base string) bool {
	scratch := config{files: d.files}
	if d.job.flags.apply(&scratch); base == scratch.files.Output {
		return true
	}
	if d.format != bare {
		return false
	}
	if d.code == nil {
		for _, p := range d.picks {
			d.code = append(d.code, strings.ReplaceAll(string(doc.ReadFile(p.path, new(diag.List))), "'", `"`))
		}
	}
	for i, code := range d.code {
		// The name may be put together, as in freopen(NAME ".out", ...).
		if strings.Contains(code, `"`+base+`"`) || base == stemOf(d.picks[i].path)+".out" && strings.Contains(code, `.out"`) {
			return true
		}
	}
	return false
}

func stemOf(path string) string { return tree.Stem(filepath.Base(path)) }
