// Package load turns files into problems. It never runs anything.
//
// Values go down a pipeline. Package target turns the arguments into a selection.
// For each selected problem, in parallel, a format reads the folder into a Spec;
// the settings of all layers are merged and applied to it; and its programs are
// looked up (assemble.go). What concerns the problems together comes last: their
// names, the choice of cases, and what is hidden from programs.
package load

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/class"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/target"
	"batchjudge/judge/internal/problem"
)

// Options are the flags that change what is loaded. Their paths are relative to
// the workspace's Dir.
type Options struct {
	// Settings holds flags' values by Setting.Key.
	Settings map[string]string
	// Cases is a YAML file, a folder or a zip file to take the cases from, or a
	// source file whose cases to take.
	Cases string
	// Only and Skip are globs for cases. An exact name always matches itself.
	Only, Skip []string
	// Input replaces the cases with one that has no answer, and drops checkers.
	Input string
	// Flags are more compiler flags for solutions.
	Flags      []string
	TimeFactor float64
	// Language is used for the solutions whose extension it has.
	Language string
	// NoCases lets a problem have no cases.
	NoCases bool
}

// A Setting is a key of problem.yaml.
type Setting = settings.Setting

// Settings returns those that can be given as flags, whose names have - for _.
func Settings() []Setting { return settings.In(settings.FlagLayer) }

// A request is one call to load problems. It does not change once it is made.
type request struct {
	options Options
	flags   settings.Settings
	context target.Context
	// class is set when students are graded.
	class *class.Class
}

func (w *Workspace) newRequest(o Options) (request, error) {
	flags, faults := settings.ReadFlags(o.Settings, w.Dir)
	if o.Language != "" && w.Language(o.Language) == nil {
		cause := "there is no language " + diag.Quote(o.Language)
		faults.Add(diag.Place{File: "--language"}, cause, diag.Suggest(o.Language, w.LanguageNames()))
	}
	context := target.Context{View: w.view, Config: w.Config, Cache: w.Cache, Packages: packages(), Cases: o.Cases}
	return request{options: o, flags: flags, context: context}, faults.Err(w.show)
}

// Load returns the problems that the targets name or, given none, all in the
// workspace. A broken problem has Err set, and does not stop the others.
func (w *Workspace) Load(targets []string, o Options) ([]*problem.Problem, error) {
	r, err := w.newRequest(o)
	if err != nil {
		return nil, err
	}
	selection, err := r.context.Many(targets)
	if err != nil {
		return nil, err
	}
	problems, err := r.load(selection)
	if err != nil {
		return nil, err
	}
	hasWork := func(p *problem.Problem) bool { return p.Err != nil || len(p.Solutions) > 0 }
	if id := problems[0].ID; !o.NoCases && !slices.ContainsFunc(problems, hasWork) {
		fix := "Name a source file after the problem or, in a workspace, put one in solutions/" + id + "/"
		refusal := diag.List{{Kind: diag.BadInput, Cause: "there is no solution to judge on " + id, Fix: fix}}
		return nil, append(refusal, asErrors(problems[0].Notices)...)
	}
	return problems, nil
}

// LoadOne returns one problem, with its solutions in the order named. The
// arguments are PROBLEM [SOLUTION...], PROBLEM/SOLUTION, or source files. If the
// problem is broken, that is the error.
func (w *Workspace) LoadOne(args []string, o Options) (*problem.Problem, error) {
	r, err := w.newRequest(o)
	if err != nil {
		return nil, err
	}
	selection, err := r.context.One(args)
	if err != nil {
		return nil, err
	}
	problems, err := r.load(selection)
	if err != nil {
		return nil, err
	}
	if problems[0].Err != nil {
		return nil, problems[0].Err
	}
	return problems[0], nil
}

// LoadClass returns the problems of a workspace or folder, each with one
// solution for each student, in the same order.
func (w *Workspace) LoadClass(problems, students string, o Options) ([]*problem.Problem, error) {
	r, err := w.newRequest(o)
	if err != nil {
		return nil, err
	}
	dir, rest, faults := w.view.Enter(w.Cache, students)
	if err := faults.Err(w.show); err != nil {
		return nil, err
	}
	if rest == "" {
		r.class = class.Read(dir, students, w.show)
	}
	if r.class == nil {
		const fix = "It should hold STUDENT/PROBLEM.cpp or STUDENT/PROBLEM/PROBLEM.cpp"
		return nil, diag.Mistake(students, "is not a folder of students", fix)
	}
	selection, err := r.context.ForClass(problems, r.class.Dir)
	if err != nil {
		return nil, err
	}
	return r.load(selection)
}

// A loaded is a problem, with the selection that it was assembled from.
type loaded struct {
	selected target.Problem
	problem  *problem.Problem
}

// load returns at least one problem, or an error.
func (r request) load(selection target.Selection) ([]*problem.Problem, error) {
	all := make([]loaded, len(selection.Problems))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, selected := range selection.Problems {
		g.Go(func() error {
			all[i] = loaded{selected, r.assemble(selected)}
			return nil
		})
	}
	g.Wait()

	all, dropped := withoutUnsolvedFolders(all)
	nameApart(all)
	hideEachFromAll(all, r.context.View)
	notices := append(unread(selection.Notices, all), dropped...)
	problems := make([]*problem.Problem, len(all))
	for i := range all {
		problems[i] = all[i].problem
	}
	problems, err := r.options.filter(problems)
	if err != nil {
		return nil, err
	}
	if r.class != nil {
		notices = append(notices, r.class.Notices...)
		for i, p := range problems {
			problems[i] = r.requireAnswers(p)
		}
	}
	if i := slices.IndexFunc(problems, func(p *problem.Problem) bool { return p.Err == nil }); i >= 0 {
		problems[i].Notices = append(problems[i].Notices, notices.Notices(r.context.View.Show)...)
	}
	return problems, nil
}
