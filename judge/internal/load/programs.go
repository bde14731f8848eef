package load

import (
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/target"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A finder looks up the programs of one problem.
type finder struct {
	request  request
	selected target.Problem
	// own are the solutions that the format listed.
	own      []problem.Solution
	complete func(problem.Solution) (problem.Solution, diag.List)
	library  []string

	// reader collects the faults and notices, and sought the paths that were tried.
	reader *tree.Reader
	sought []string
}

func newFinder(r request, selected target.Problem, spec format.Spec) *finder {
	return &finder{
		request: r, selected: selected, own: spec.Problem.Solutions, complete: spec.Complete,
		library: selected.Config.Library(), reader: selected.Config.Reader(selected.Root),
	}
}

// withTools puts the programs that the settings name in place of the format's.
func (f *finder) withTools(p problem.Problem, stated settings.Settings) problem.Problem {
	protocol := stated.Protocol.Or(problem.Testlib)
	if stated.Checker != nil {
		p.Checkers = nil
		if program := f.tool(stated.Checker); program != nil {
			p.Checkers = []problem.Checker{{Program: *program, Protocol: protocol}}
		}
	}
	if stated.Interactor != nil {
		p.Interactor = nil
		if program := f.tool(stated.Interactor); program != nil {
			p.Interactor = &problem.Checker{Program: *program, Protocol: protocol}
		}
	}
	if stated.Generator != nil {
		p.Generator = f.tool(stated.Generator)
	}
	if stated.Validator != nil {
		p.Validator = f.tool(stated.Validator)
	}
	if stated.Reference != nil {
		p.Reference = f.reference(stated.Reference)
	}
	return p
}

// giveGenerators looks up those that the cases, or their files, name.
func (f *finder) giveGenerators(cases []problem.Case, ofCases map[string]*settings.Settings) {
	found := map[settings.Program]*problem.Program{}
	for i := range cases {
		if own := ofCases[cases[i].Name]; own != nil && own.Generator != nil && cases[i].Generate != nil {
			if _, sought := found[own.Generator.Is]; !sought {
				found[own.Generator.Is] = f.tool(own.Generator)
			}
			cases[i].Generator = found[own.Generator.Is]
		}
	}
}

// tool returns the program that a setting names, or nil if it names none.
func (f *finder) tool(v *settings.Value[settings.Program]) *problem.Program {
	if v.Is.Name == "" || v.Is.Standard != nil {
		return nil
	}
	path := fsys.Resolve(v.Is.Dir, v.Is.Name)
	f.sought = append(f.sought, path)
	if !fsys.Exists(path) {
		cause := "there is no file " + diag.Quote(f.request.context.View.Show(path))
		f.reader.Faults.Add(v.At, cause, "Create it, or correct the path")
		return nil
	}
	r := f.selected.Config.Reader(f.selected.Root)
	// The user's own flags and configuration may name a file anywhere.
	if v.Layer == settings.FlagLayer || v.Layer == settings.UserLayer {
		r.Root = path
	}
	p := r.Tool(path)
	f.reader.Faults = append(f.reader.Faults, r.Faults...)
	p.Include = append(p.Include, f.library...)
	if v.Layer != settings.FlagLayer && !slices.Contains(p.Include, v.Is.Dir) {
		p.Include = append(p.Include, v.Is.Dir)
	}
	return &p
}

// reference returns one of the problem's own solutions or, failing that, a file.
func (f *finder) reference(v *settings.Value[settings.Program]) *problem.Program {
	i, fault := findSolution(f.own, v.Is.Name, f.selected.ID)
	switch {
	case i >= 0:
		return new(f.completed(f.own[i]).Program)
	case len(f.own) == 0 || fsys.Exists(fsys.Resolve(v.Is.Dir, v.Is.Name)):
		return f.tool(v)
	}
	f.reader.Faults.Add(v.At, fault.Cause, fault.Fix)
	return nil
}

// completed gives a solution the language that was asked for, what its format
// supplies to all, and the shared code.
func (f *finder) completed(s problem.Solution) problem.Solution {
	f.sought = append(f.sought, s.Path)
	if name := f.request.options.Language; name != "" && len(s.Sources) > 0 {
		// The built-in extensions count, though another language has taken them.
		for _, l := range append(build.Languages(), f.selected.Config.Languages...) {
			if l.Name == name && slices.Contains(l.Extensions, filepath.Ext(s.Sources[0])) {
				s.Language = f.selected.Config.Language(name)
			}
		}
	}
	if f.complete != nil && s.Language != nil {
		home := s.Home
		var found diag.List
		s, found = f.complete(s)
		s.Home = home
		f.reader.Faults = append(f.reader.Faults, found...)
	}
	if s.Home == "" {
		s.Include = slices.Concat(s.Include, f.library)
	}
	return s
}
