package engine

import (
	"context"
	"slices"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// A Subject is a solution for a caller that looks into it. Nothing done with one
// changes a result.
type Subject struct {
	problem  *PreparedProblem
	solution *BuiltSolution
}

// A Failure is what was seen of a run beyond its result. Usage has no Stderr.
type Failure struct {
	Case  *Case
	Usage sandbox.Usage
	Crash build.Crash
}

type subjectKey struct{ problem, student, name string }

// Subject returns one of the problem's solutions as such.
func (p *PreparedProblem) Subject(s *BuiltSolution) Subject { return Subject{p, s} }

// keepSubject remembers a solution of which there may be more to say.
func (p *PreparedProblem) keepSubject(s *BuiltSolution, recorded *result.Solution) {
	hasWarnings := s.program != nil && len(s.program.Executable().Warnings()) > 0
	if hasWarnings || p.engine.Explain && recorded.Verdict.Failed() {
		p.engine.subjects.Store(subjectKey{text.Valid(p.Problem.ID), recorded.Student, recorded.Name}, Subject{p, s})
	}
}

// Subject finds a solution that has warnings or, under Options.Explain, has failed.
func (e *Engine) Subject(problemID string, s *result.Solution) (subject Subject, found bool) {
	kept, _ := e.subjects.Load(subjectKey{problemID, s.Student, s.Name})
	subject, found = kept.(Subject)
	return subject, found
}

// Cache is where a caller may keep what it has found.
func (e *Engine) Cache() *cache.Cache { return e.cache }

// Executable is nil if the solution could not be built.
func (s Subject) Executable() *build.Executable {
	if s.solution.program == nil {
		return nil
	}
	return s.solution.program.Executable()
}

// Source is the solution as it was loaded.
func (s Subject) Source() problem.Program { return s.solution.Program }

// Inputs lists the user's files that its build read or looked for.
func (s Subject) Inputs() []string { return s.solution.inputs }

// Failure finds one of the solution's first failures, unless its result was reused.
func (s Subject) Failure(caseName string) (f Failure, found bool) {
	kept, _ := s.solution.failures.Load(caseName)
	f, found = kept.(Failure)
	return f, found
}

// Spec is that of the solution's run on a case that has been judged.
func (s Subject) Spec(c *Case) judging.RunSpec { return s.problem.specFor(s.solution, c, RunOptions{}) }

// Build makes a variant of the solution, with more flags, and never for debugging.
func (s Subject) Build(ctx context.Context, v build.Variant, flags ...string) (exe *build.Executable, err error) {
	request := s.problem.solutionRequest(s.solution.Solution)
	request.Debug, request.Variant, request.Program.Flags = false, v, slices.Concat(request.Program.Flags, flags)
	err = s.problem.engine.slots.with(ctx, func(r sandbox.Runner) (err error) {
		exe, _, err = s.problem.engine.builder.Build(ctx, r, request)
		return err
	})
	return exe, err
}

// Dialects is build.Builder.Dialects.
func (s Subject) Dialects(ctx context.Context) (flags []string) {
	s.problem.engine.slots.with(ctx, func(r sandbox.Runner) error {
		flags = s.problem.engine.builder.Dialects(ctx, r, s.problem.solutionRequest(s.solution.Solution))
		return nil
	})
	return flags
}

// Traced is build.Builder.Traced.
func (s Subject) Traced(ctx context.Context, exe *build.Executable, waiting bool) (traced *build.Executable, err error) {
	err = s.problem.engine.slots.with(ctx, func(r sandbox.Runner) (err error) {
		traced, err = s.problem.engine.builder.Traced(ctx, r, exe, waiting)
		return err
	})
	return traced, err
}

// Rerun is judging.Rerun.
func (s Subject) Rerun(ctx context.Context, spec judging.RunSpec, exe *build.Executable, look func(*judging.Outcome, string)) error {
	return s.problem.engine.slots.with(ctx, func(r sandbox.Runner) error { return judging.Rerun(ctx, r, spec, exe, look) })
}
