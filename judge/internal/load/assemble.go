package load

import (
	"cmp"
	"iter"
	"maps"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/target"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// assemble reads a selected problem, and applies the settings of all layers to it.
func (r request) assemble(selected target.Problem) *problem.Problem {
	spec, read := r.read(selected)
	stated := spec.Own.Settings.With(r.flags)
	p := spec.Problem
	p.ID, p.TimeFactor = selected.ID, r.options.TimeFactor
	if r.flags.TimeLimit != nil {
		p.Infer = nil
	}
	p = withSettings(p, stated, spec.Own.Cases.Settings)

	var scored diag.List
	if groups := stated.Groups.Or(nil); len(groups) > 0 && len(p.Cases) > 0 && !p.Partial && !read.HasError() {
		p.Scoring, scored = settings.Scoring(groups, caseNames(p.Cases))
	}
	programs := newFinder(r, selected, spec)
	p = programs.withTools(p, stated)
	programs.giveGenerators(p.Cases, spec.Own.Cases.Settings)
	p, judged := withJudges(p, stated, spec)
	p = programs.withSolutions(p, stated)
	if r.options.Input != "" {
		p.Checkers, p.CompareReport = nil, false
		judged = nil
	}

	found := slices.Concat(read, scored, programs.reader.Diagnostics(), judged)
	found = append(found, r.missing(p, selected.Dir, stated, spec.Own, found.HasError())...)
	p.LoadedFrom, p.Hidden = r.paths(selected, spec, programs.sought, found)
	show := r.context.View.Show
	if err := found.Err(show); err != nil {
		return &problem.Problem{ID: p.ID, Err: err, LoadedFrom: p.LoadedFrom, Hidden: p.Hidden}
	}
	p.Notices = found.Notices(show)
	return &p
}

// read returns the problem as its format states it, with the cases that --cases or
// --input give in place of its own. The Spec's Own is never nil: for a package it
// holds just the defaults that reach one.
func (r request) read(selected target.Problem) (format.Spec, diag.List) {
	defaults := selected.Config.Defaults
	env := format.Env{
		Root:         selected.Root,
		Languages:    selected.Config.Languages,
		Language:     r.options.Language,
		Limits:       defaults.Limits(problem.Limits{Time: problem.DefaultTime, Memory: problem.DefaultMemory}),
		Comparison:   problem.Comparison{Mode: problem.Lines},
		Settings:     defaults.With(r.flags),
		Show:         r.context.View.Show,
		SettingsOnly: r.options.Input != "",
		Cache:        r.context.Cache,
	}
	for _, pick := range selected.Picks {
		if pick.Path != "" {
			env.Sources = append(env.Sources, pick.Path)
		}
	}
	spec, found := selected.Format.Read(selected.Dir, env)
	if spec.Own == nil {
		spec.Own = &format.Own{Settings: settings.Settings{Protocol: defaults.Protocol}}
	} else {
		spec.Own.Settings = defaults.With(spec.Own.Settings)
	}

	env.Limits, env.Comparison = spec.Problem.Limits, spec.Problem.Comparison
	env.Settings = spec.Own.Settings.With(r.flags)
	other := selected.OtherCases
	if r.options.Input != "" {
		other = oneInput{fsys.Resolve(r.context.View.Dir, r.options.Input)}
	}
	if other == nil {
		return spec, found
	}
	cases, more := other.Read(selected.Dir, env)
	return withCasesOf(spec, cases), append(found, more...)
}

// withCasesOf returns a Spec whose cases are those of another. They form no groups.
func withCasesOf(spec, other format.Spec) format.Spec {
	p := &spec.Problem
	p.Cases, p.Scoring, p.Partial = other.Problem.Cases, nil, true
	p.Hidden = slices.Concat(p.Hidden, other.Problem.Hidden)
	p.LoadedFrom = slices.Concat(p.LoadedFrom, other.Problem.LoadedFrom)

	own := *other.Own
	own.Settings = spec.Own.Settings.With(own.Settings)
	named := map[string]bool{} // the replaced cases stay hidden
	maps.Copy(named, spec.Own.Cases.Named)
	maps.Copy(named, own.Cases.Named)
	links := map[string]string{}
	maps.Copy(links, spec.Links)
	maps.Copy(links, other.Links)
	own.Cases.Named, spec.Links, spec.Own = named, links, &own
	return spec
}

// oneInput reads the file of --input as a case with no answer.
type oneInput struct{ path string }

func (in oneInput) Read(_ string, env format.Env) (format.Spec, diag.List) {
	r := tree.Reader{Root: in.path}
	r.Usable(in.path)
	only := problem.Case{
		Name: filepath.Base(in.path), Input: problem.Data{Path: in.path}, Limits: env.Limits, Comparison: env.Comparison,
	}
	p := problem.Problem{Cases: []problem.Case{only}, LoadedFrom: []string{in.path}}
	return format.Spec{Problem: p, Own: &format.Own{}}, r.Faults
}

// withSettings applies the problem's settings, and those of single cases, by name.
func withSettings(p problem.Problem, stated settings.Settings, ofCases map[string]*settings.Settings) problem.Problem {
	p.Title, p.Files, p.Sizes = stated.Title.Or(p.Title), stated.Files.Or(p.Files), stated.Sizes.Or(p.Sizes)
	p.GeneratorArgs = stated.GeneratorArgs.Or(p.GeneratorArgs)
	p.Limits, p.Comparison = stated.Limits(p.Limits), stated.Comparison(p.Comparison)
	apply := func(cases []problem.Case, ofCases map[string]*settings.Settings) {
		for i, s := range mergedForEach(cases, stated, ofCases) {
			cases[i].Limits, cases[i].Comparison = s.Limits(cases[i].Limits), s.Comparison(cases[i].Comparison)
		}
	}
	apply(p.Cases, ofCases)
	if p.Infer != nil {
		apply(p.Infer.Cases, nil)
	}
	return p
}

// mergedForEach yields the index of each case, and all the settings that hold for it.
func mergedForEach(
	cases []problem.Case, stated settings.Settings, ofCases map[string]*settings.Settings,
) iter.Seq2[int, *settings.Settings] {
	return func(yield func(int, *settings.Settings) bool) {
		// The cases of one file mostly share their settings.
		var own *settings.Settings
		merged := &stated
		for i := range cases {
			if next := ofCases[cases[i].Name]; next == nil {
				own, merged = nil, &stated
			} else if next != own {
				own, merged = next, new(stated.With(*next))
			}
			if !yield(i, merged) {
				return
			}
		}
	}
}

// missing returns what the problem needs and lacks, and tells of the files that look
// like cases. With other errors, having no cases is no news.
func (r request) missing(p problem.Problem, dir string, stated settings.Settings, own *format.Own, broken bool) (found diag.List) {
	if own.Cases.Generated != (diag.Place{}) && stated.Generator.Or(settings.Program{}).Name == "" {
		const fix = "Name one with generator: in the problem's settings"
		found.Add(own.Cases.Generated, "the case is generated, but the problem has no generator", fix)
	}
	if own.NeedsJudge != "" && stated.Checker == nil && stated.Interactor == nil {
		found = append(found, diag.Diagnostic{
			Kind:  diag.Unsupported,
			File:  own.NeedsJudge,
			Cause: "the problem is interactive, or has a checker for cph, which is not supported",
			Fix:   "Name a testlib or ICPC program with --interactor or --checker",
		})
	}
	switch {
	case len(p.Cases) > 0:
		found = append(found, own.Cases.Strays...)
	case !broken && !r.options.NoCases:
		found = append(found, cmp.Or(own.NoCases, format.NoCases(dir, p.ID)))
		found = append(found, asErrors(own.Cases.Strays)...)
	}
	return found
}
