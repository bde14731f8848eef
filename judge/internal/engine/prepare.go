package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

// A PreparedProblem has its programs built and its cases made.
type PreparedProblem struct {
	Problem   *problem.Problem
	Cases     []*Case
	Solutions []*BuiltSolution
	// TimeLimit is the problem's, stated or inferred, before any factor.
	TimeLimit time.Duration
	// TimeLimitFrom names the solution whose time set an inferred limit.
	TimeLimitFrom string

	engine     *Engine
	needs      Needs
	judgeBuild cache.Digest
	helpers    helpers
	// timed holds the runs from which the time limit was inferred, by their keys.
	timed map[cache.Digest]result.Case
}

// helpers are a problem's own programs. Those that it lacks, or does not need, are nil.
type helpers struct {
	// caseGenerators are in the order of caseGeneratorSources.
	checkers, caseGenerators                    []*judging.Program
	caseGeneratorSources                        []*problem.Program
	interactor, generator, validator, reference *judging.Program
}

// generatorOf returns nil if a case has none.
func (h helpers) generatorOf(c *Case) *judging.Program {
	if i := slices.Index(h.caseGeneratorSources, c.Generator); i >= 0 {
		return h.caseGenerators[i]
	}
	return h.generator
}

// A BuiltSolution is a solution that has been built, or could not be.
type BuiltSolution struct {
	problem.Solution
	// Err says why it cannot run.
	Err error

	program *judging.Program
	// inputs are the user's files that its build read or looked for.
	inputs []string
	// failures holds a Failure under the names of its first few.
	failures sync.Map
}

// Needs are what a caller that chooses its own runs asks of a problem.
type Needs struct {
	// OwnCases leaves out the problem's cases and groups, for those of MakeCase.
	OwnCases bool
	// FastHelpers is for a generator, validator and reference that will run
	// thousands of times.
	FastHelpers bool
}

// Prepare makes a problem and all of its solutions ready. Even after an error, the
// result can be asked to Describe it.
func (e *Engine) Prepare(ctx context.Context, loaded *problem.Problem, needs Needs) (*PreparedProblem, error) {
	p := &PreparedProblem{Problem: loaded, Solutions: make([]*BuiltSolution, len(loaded.Solutions)), engine: e, needs: needs}
	if loaded.Err != nil {
		return p, loaded.Err
	}
	var wg sync.WaitGroup
	for i, s := range loaded.Solutions {
		wg.Go(func() { p.Solutions[i] = p.buildSolution(ctx, s) })
	}
	err := p.prepare(ctx)
	wg.Wait()
	return p, cmp.Or(ctx.Err(), err)
}

// InputsOf builds a problem's solutions, and returns for each the user's files that
// its build read or looked for.
func (e *Engine) InputsOf(ctx context.Context, loaded *problem.Problem) [][]string {
	p := &PreparedProblem{Problem: loaded, engine: e}
	inputs := make([][]string, len(loaded.Solutions))
	var wg sync.WaitGroup
	for i, s := range loaded.Solutions {
		wg.Go(func() { inputs[i] = p.buildSolution(ctx, s).inputs })
	}
	wg.Wait()
	return inputs
}

// prepare does all but build the solutions.
func (p *PreparedProblem) prepare(ctx context.Context) (err error) {
	for _, notice := range p.Problem.Notices {
		if notice.Kind != diag.CasesFound || !p.needs.OwnCases {
			p.engine.progress.notice(notice)
		}
	}
	p.TimeLimit = p.Problem.Limits.Time
	if !p.needs.OwnCases {
		p.Cases = listedCases(p.Problem.Cases)
	}
	if p.helpers, err = p.makeHelpers(func(role judging.Role, source problem.Program) (*judging.Program, error) {
		return p.buildHelper(ctx, role, source)
	}); err != nil {
		return err
	}
	if p.judgeBuild, err = p.engine.judgeBuild(); err != nil {
		return err
	}
	p.makeListedCases(ctx)
	if p.Problem.Infer != nil {
		return p.inferTimeLimit(ctx)
	}
	return ctx.Err()
}

// makeHelpers calls makeOne for each helper that is needed, all at once. The error
// is the first in a fixed order.
func (p *PreparedProblem) makeHelpers(makeOne func(judging.Role, problem.Program) (*judging.Program, error)) (helpers, error) {
	type wanted struct {
		role   judging.Role
		source *problem.Program
		into   **judging.Program
	}
	loaded := p.Problem
	h := helpers{checkers: make([]*judging.Program, len(loaded.Checkers))}
	var list []wanted
	for i := range loaded.Checkers {
		list = append(list, wanted{judging.AsChecker, &loaded.Checkers[i].Program, &h.checkers[i]})
	}
	if loaded.Interactor != nil {
		list = append(list, wanted{judging.AsInteractor, &loaded.Interactor.Program, &h.interactor})
	}
	list = append(list, wanted{judging.AsValidator, loaded.Validator, &h.validator})
	if !p.needs.OwnCases {
		h.caseGeneratorSources = loaded.CaseGenerators()
		h.caseGenerators = make([]*judging.Program, len(h.caseGeneratorSources))
	}
	for i, source := range h.caseGeneratorSources {
		list = append(list, wanted{judging.AsGenerator, source, &h.caseGenerators[i]})
	}
	if p.needs.OwnCases || slices.ContainsFunc(loaded.Cases, func(c problem.Case) bool { return c.Generate != nil }) {
		list = append(list, wanted{judging.AsGenerator, loaded.Generator, &h.generator})
		list = append(list, wanted{judging.AsReference, loaded.Reference, &h.reference})
	}
	errs := make([]error, len(list))
	var wg sync.WaitGroup
	for i, w := range list {
		if w.source != nil {
			wg.Go(func() { *w.into, errs[i] = makeOne(w.role, *w.source) })
		}
	}
	wg.Wait()
	return h, cmp.Or(errs...)
}

func (p *PreparedProblem) buildSolution(ctx context.Context, s problem.Solution) *BuiltSolution {
	built := &BuiltSolution{Solution: s}
	if s.Missing != "" {
		built.Err = diag.New(diag.PassedOver, s.Missing, "")
		return built
	}
	built.program, built.inputs, built.Err = p.build(ctx, p.solutionRequest(s))
	return built
}

func (p *PreparedProblem) solutionRequest(s problem.Solution) build.Request {
	return build.Request{Program: s.Program, Hidden: p.Problem.Hidden, Debug: p.engine.Debug, Files: p.Problem.Files}
}

func (p *PreparedProblem) buildHelper(ctx context.Context, role judging.Role, source problem.Program) (*judging.Program, error) {
	// A helper may sit among the cases, and include files from there.
	hidden := slices.DeleteFunc(slices.Clone(p.Problem.Hidden), func(dir string) bool {
		return dir == filepath.Dir(source.Path) || dir == source.Path
	})
	request := build.Request{
		Program:   source,
		Hidden:    hidden,
		FastStart: p.needs.FastHelpers && role != judging.AsChecker && role != judging.AsInteractor,
	}
	if role == judging.AsReference {
		request.Files = p.Problem.Files
	}
	program, _, err := p.build(ctx, request)
	if err == nil || isInterruption(err) {
		return program, err
	}
	d := diag.From(err)
	if d.Kind == diag.CompileError {
		return nil, diag.Diagnostic{Kind: diag.HelperFailed, Cause: fmt.Sprintf("the %s %s does not compile", role, source.Name), Output: d.Error()}
	}
	d.Cause = fmt.Sprintf("the %s %s: %s", role, source.Name, d.Cause)
	return nil, d
}

func (p *PreparedProblem) build(ctx context.Context, request build.Request) (_ *judging.Program, inputs []string, _ error) {
	e, source := p.engine, request.Program
	var executable *build.Executable
	err := e.slots.with(ctx, func(r sandbox.Runner) (err error) {
		e.progress.show("building " + p.Problem.ID + "/" + source.Name)
		executable, inputs, err = e.builder.Build(ctx, r, request)
		return err
	})
	e.mu.Lock()
	for _, path := range inputs {
		e.inputs[path] = true
	}
	e.mu.Unlock()
	if diag.Is(err, diag.MissingTool) && source.Language.Optional {
		d := diag.From(err)
		d.Kind = diag.PassedOver
		return nil, inputs, d
	}
	if err != nil {
		return nil, inputs, err
	}
	files, err := judging.LoadWorkFiles(e.loader, source.WorkFiles)
	return judging.NewProgram(source.Name, executable, files), inputs, err
}

// Skipped reports whether the solution is passed over, through no fault of its
// own: it has no source, or its language is optional and missing.
func (s *BuiltSolution) Skipped() bool { return diag.Is(s.Err, diag.PassedOver) }
