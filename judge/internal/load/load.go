package load

import (
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"batchjudge/judge/internal/diag"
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

// A job is one call to load problems.
type job struct {
	Options
	w     *Workspace
	flags layer
	// single is set when all the targets make up one problem.
	single bool
	class  *class
	// others holds the other workspaces that targets lie in, by root.
	others map[string]*Workspace
	// folders holds what is known of the folders of bare source files.
	folders map[string]*folder

	// together holds all the arguments.
	together []string
	// followed is set while locating a target that a source file follows.
	followed bool

	requests []*request
	byKey    map[string]*request
}

func (w *Workspace) newJob(o Options) (*job, error) {
	var faults diag.List
	j := &job{Options: o, w: w, flags: readFlags(o.Settings, w.Dir, &faults),
		others: map[string]*Workspace{}, folders: map[string]*folder{}, byKey: map[string]*request{}}
	if o.Language != "" && w.language(o.Language) == nil {
		faults.Add(diag.Place{File: "--language"}, "there is no language "+diag.Quote(o.Language), diag.Suggest(o.Language, w.languageNames()))
	}
	return j, faults.Err(w.show)
}

// Load returns the problems that the targets name or, given none, all in the
// workspace. A broken problem has Err set, and does not stop the others.
func (w *Workspace) Load(targets []string, o Options) ([]*problem.Problem, error) {
	j, err := w.newJob(o)
	if err == nil {
		j.together = targets
		err = j.resolve(targets)
	}
	if err != nil {
		return nil, err
	}
	problems, err := j.run()
	if err == nil && !o.NoCases && !slices.ContainsFunc(problems, func(p *problem.Problem) bool { return p.Err != nil || len(p.Solutions) > 0 }) {
		return nil, fail("", "there is no solution to judge on "+problems[0].ID, "Name a source file after the problem or, in a workspace, put one in solutions/"+problems[0].ID+"/")
	}
	return problems, err
}

// LoadOne returns one problem, with its solutions in the order named. The
// arguments are PROBLEM [SOLUTION...], PROBLEM/SOLUTION, or source files. If the
// problem is broken, that is the error.
func (w *Workspace) LoadOne(args []string, o Options) (*problem.Problem, error) {
	j, err := w.newJob(o)
	if err == nil {
		j.single, j.together = true, args
		err = j.resolveOne(args)
	}
	if err != nil {
		return nil, err
	}
	problems, err := j.run()
	if err != nil {
		return nil, err
	}
	if problems[0].Err != nil {
		return nil, problems[0].Err
	}
	return problems[0], nil
}

// run loads the requests, and keeps the cases that were asked for.
func (j *job) run() ([]*problem.Problem, error) {
	problems := make([]*problem.Problem, len(j.requests))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range j.requests {
		g.Go(func() error {
			problems[i] = j.load(r)
			return nil
		})
	}
	g.Wait()
	// Beside a contest's packages there are often copies of their samples.
	solved := slices.ContainsFunc(problems, func(p *problem.Problem) bool { return len(p.Solutions) > 0 })
	ids := map[string]int{}
	for i, p := range problems {
		if r := j.requests[i]; solved && !r.member && r.format == plain && p.Err == nil && len(p.Solutions) == 0 {
			problems[i] = nil
		} else {
			ids[p.ID]++
		}
	}
	for i, p := range problems {
		if r := j.requests[i]; p != nil && ids[p.ID] > 1 {
			p.ID = path.Join(r.target, r.prefix)
		}
	}
	problems = slices.DeleteFunc(problems, func(p *problem.Problem) bool { return p == nil })
	if len(j.Only)+len(j.Skip) == 0 || j.Input != "" {
		return problems, nil
	}
	return j.filter(problems)
}
