package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/score"
)

// A Ready is a problem with its programs built and its cases made.
type Ready struct {
	*problem.Problem
	Cases    []*Case
	Entrants []*Entrant
	// TimeLimit is the problem's, stated or inferred, before any factor.
	TimeLimit time.Duration

	engine               *Engine
	checkers             []*checker
	interactor           *checker
	generator, validator *build.Executable
	reference            *Entrant
	// setup identifies all that bears on a verdict, beside solution and case.
	setup cache.Digest
	// inferred holds, by program and case, the runs from which the time limit was inferred.
	inferred map[cache.Digest]map[string]result.Case
	plan     *score.SkipRules
}

// An Entrant is a solution that has been built, or could not be.
type Entrant struct {
	problem.Solution
	// Err says why it cannot run.
	Err error

	built *build.Executable
	// fileHints holds what the source reveals of its use of files.
	fileHints func() fileHints
}

func newEntrant(s problem.Solution) *Entrant {
	return &Entrant{Solution: s, fileHints: sync.OnceValue(func() fileHints { return scanFileHints(s.Sources) })}
}

type checker struct {
	*build.Executable
	role     string
	protocol problem.CheckerProtocol
	assumed  bool
}

// Prepare makes all of a problem ready, for a caller that chooses the runs. It
// builds the generator and the reference even if no case needs them.
func (e *Engine) Prepare(ctx context.Context, p *problem.Problem) (*Ready, error) {
	if p.Err != nil {
		return nil, p.Err
	}
	r := &Ready{Problem: p, engine: e, Entrants: make([]*Entrant, len(p.Solutions))}
	var wg sync.WaitGroup
	for i, s := range p.Solutions {
		wg.Go(func() { r.Entrants[i] = e.enter(ctx, p, s) })
	}
	err := r.prepare(ctx, true)
	wg.Wait()
	return r, errors.Join(err, ctx.Err())
}

func (e *Engine) enter(ctx context.Context, p *problem.Problem, s problem.Solution) *Entrant {
	t := newEntrant(s)
	if s.Missing != "" {
		t.Err = errMissing
		return t
	}
	t.built, t.Err = e.build(ctx, p, s.Program, p.Hidden)
	return t
}

var errMissing = errors.New("there is no source file")

func (e *Engine) build(ctx context.Context, p *problem.Problem, program problem.Program, hidden []string) (built *build.Executable, err error) {
	err = e.slots.with(ctx, func(s *slot) error {
		w, err := s.worker()
		if err != nil {
			return err
		}
		e.progress("building " + p.ID + "/" + program.Name)
		var inputs []string
		request := build.Request{Program: program, Hidden: hidden, FastStart: program.Static, Offline: strings.HasSuffix(p.Files.Input, ".in")}
		built, inputs, err = e.builder.Build(ctx, w, request)
		for _, path := range inputs {
			e.inputs.Store(path, true)
		}
		return err
	})
	if diag.Is(err, diag.MissingTool) && program.Language.Optional {
		err = optionalMissing{err}
	}
	return built, err
}

// buildHelper builds one of the problem's own programs, which may sit among
// the cases and include files from there.
func (r *Ready) buildHelper(ctx context.Context, role string, program problem.Program) (*build.Executable, error) {
	hidden := slices.DeleteFunc(slices.Clone(r.Hidden), func(dir string) bool {
		return dir == filepath.Dir(program.Path) || dir == program.Path
	})
	built, err := r.engine.build(ctx, r.Problem, program, hidden)
	if diag.Is(err, diag.CompileError) {
		return nil, fmt.Errorf("the %s %s does not compile:\n%w", role, program.Name, err)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s %s: %w", role, program.Name, err)
	}
	return built, nil
}

func (r *Ready) prepare(ctx context.Context, everything bool) error {
	p := r.Problem
	for _, message := range p.Notices {
		r.engine.notice(message.OneLine())
	}
	generates := everything || slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Generate != nil })
	if err := r.buildHelpers(ctx, generates); err != nil {
		return err
	}
	if err := r.identify(); err != nil {
		return err
	}
	r.Cases, r.plan = make([]*Case, len(p.Cases)), score.NewSkipRules(p)
	cases := make([]Case, len(p.Cases))
	var costly []*Case
	for i := range cases {
		cases[i].Case, r.Cases[i] = &p.Cases[i], &cases[i]
		if cases[i].Generate != nil || r.validator != nil {
			costly = append(costly, &cases[i])
		}
	}
	r.makeCases(ctx, costly)
	r.TimeLimit = p.Limits.Time
	if p.Infer != nil {
		return r.inferTimeLimit(ctx)
	}
	return ctx.Err()
}

func (r *Ready) buildHelpers(ctx context.Context, generates bool) error {
	p := r.Problem
	var wg sync.WaitGroup
	var errs []*error
	start := func(role string, program *problem.Program, into **build.Executable) {
		if program != nil {
			err := new(error)
			errs = append(errs, err)
			wg.Go(func() { *into, *err = r.buildHelper(ctx, role, *program) })
		}
	}
	for _, c := range p.Checkers {
		built := &checker{role: "checker", protocol: c.Protocol, assumed: c.Assumed}
		r.checkers = append(r.checkers, built)
		start(built.role, &c.Program, &built.Executable)
	}
	if p.Interactor != nil {
		r.interactor = &checker{role: "interactor", protocol: p.Interactor.Protocol}
		start(r.interactor.role, &p.Interactor.Program, &r.interactor.Executable)
	}
	start("validator", p.Validator, &r.validator)
	if generates {
		start("generator", p.Generator, &r.generator)
		if p.Reference != nil {
			r.reference = newEntrant(problem.Solution{Program: *p.Reference})
			start("reference", p.Reference, &r.reference.built)
		}
	}
	wg.Wait()
	for _, err := range errs {
		if *err != nil {
			return *err
		}
	}
	return nil
}

func (r *Ready) identify() error {
	judge, err := r.engine.identity()
	parts := []string{string(judge), r.ID, fmt.Sprint(r.Files)}
	for _, c := range append(slices.Clip(r.checkers), r.interactor) {
		if c != nil {
			parts = append(parts, c.role, string(c.protocol), string(c.ID))
		}
	}
	r.setup = cache.Sum(parts...)
	return err
}

// Limits are those that a solution is held to on a case.
func (r *Ready) Limits(t *Entrant, c *Case) problem.Limits {
	l := r.scale(t, c.Case.Limits)
	if l.Output == 0 {
		l.Output = problem.DefaultOutput
		if c.answer != nil {
			l.Output = max(l.Output, 2*c.answer.size)
		}
	}
	return l
}

// Sanitizers take a few times the time and memory, and hold freed memory back.
const (
	debugTimeFactor   = 10
	debugMemoryFactor = 3
	debugMemoryExtra  = 512 * problem.MiB
)

func (r *Ready) scale(t *Entrant, l problem.Limits) problem.Limits {
	if l.Time == 0 {
		l.Time = r.TimeLimit
	}
	l.Time = time.Duration(float64(l.Time) * r.TimeFactorOf(t))
	if r.engine.Debug {
		l.Memory = debugMemoryFactor*l.Memory + debugMemoryExtra
	}
	return l
}

// TimeFactorOf is the product of all factors on a solution's time limit, or on
// the problem's if t is nil.
func (r *Ready) TimeFactorOf(t *Entrant) float64 {
	factor := 1.0
	if r.TimeFactor > 0 {
		factor *= r.TimeFactor
	}
	if t != nil && t.Language != nil && t.Language.TimeFactor > 0 {
		factor *= t.Language.TimeFactor
	}
	if r.engine.Debug {
		factor *= debugTimeFactor
	}
	return factor
}
