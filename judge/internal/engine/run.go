package engine

import (
	"context"
	"io"
	"sync"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// RunOptions vary one run.
type RunOptions struct {
	// Time, unless zero, replaces the time limit.
	Time time.Duration
	// Detail asks for the detail of a failure.
	Detail bool
	// Output, unless nil, receives the output of a run that passed.
	Output io.Writer
	// Unchecked leaves the output unchecked, even if there is a checker.
	Unchecked bool
}

// Run judges a solution, which must have been built, on a case. A fault of the
// judge is the verdict JE; the only error is that of ctx. Runs that are asked
// for one at a time run alone.
func (p *PreparedProblem) Run(ctx context.Context, s *BuiltSolution, c *Case, o RunOptions) (res result.Case, err error) {
	choose := func(res result.Case) detailLevel {
		if o.Detail && res.Verdict.Failed() {
			return fullDetail
		}
		return noDetail
	}
	err = p.engine.slots.with(ctx, func(r sandbox.Runner) (err error) {
		res, err = p.runCase(ctx, r, s, c, o, choose)
		return err
	})
	return res, err
}

// runCase is Run in a slot. It asks how much detail to keep once the verdict is known.
func (p *PreparedProblem) runCase(
	ctx context.Context, r sandbox.Runner, s *BuiltSolution, c *Case, options RunOptions, choose func(result.Case) detailLevel,
) (result.Case, error) {
	if err := p.open(c); isInterruption(err) {
		return result.Case{}, err
	} else if err != nil {
		res := p.unjudged(s, c, problem.JE)
		res.Message, res.Unexpected = text.Valid(diag.From(err).OneLine()), true
		return res, nil
	}
	spec := p.specFor(s, c, options)
	o, err := judging.Judge(ctx, r, &spec)
	if err != nil {
		return result.Case{}, err
	}
	defer o.Close()
	p.engine.progress.notice(o.Notices...)
	p.engine.progress.noticeMissing(o.Usage.Missing)
	if options.Output != nil && o.Verdict.Passed() {
		if _, err := io.Copy(options.Output, o.Output.Reader()); err != nil {
			o.Verdict, o.Message = problem.JE, err.Error()
		}
	}
	res := resultOf(c.Name, &spec, &o)
	res.Unexpected = !s.Expect.Permits(c.Name, res.Verdict)
	level := choose(res)
	switch level {
	case firstFailure:
		judging.Investigate(ctx, r, &spec, &o, judging.Quick)
	case fullDetail:
		judging.Investigate(ctx, r, &spec, &o, judging.Thorough)
	}
	if level >= firstFailure && p.engine.Explain && res.Verdict.Failed() {
		usage := o.Usage
		usage.Stderr = ""
		s.failures.Store(text.Valid(c.Name), Failure{Case: c, Usage: usage, Crash: o.Crash})
	}
	if level >= excerpts {
		res.Detail = p.detail(s, c, &spec, &o, level)
	}
	return res, nil
}

func (p *PreparedProblem) specFor(s *BuiltSolution, c *Case, options RunOptions) judging.RunSpec {
	spec := p.spec(s, c, p.Limits(s, c))
	if options.Time > 0 {
		spec.Limits.Time = options.Time
	}
	if options.Unchecked {
		return spec.Unchecked()
	}
	return spec
}

func resultOf(name string, spec *judging.RunSpec, o *judging.Outcome) result.Case {
	return result.Case{
		Name:         name,
		Verdict:      o.Verdict,
		Message:      text.Valid(o.Message),
		Fraction:     o.Fraction,
		Points:       o.Points,
		CPU:          result.MillisOf(o.Usage.CPU),
		Wall:         result.MillisOf(o.Usage.Wall),
		Memory:       result.KiBOf(o.Usage.Memory),
		MemoryAtMost: o.Usage.MemoryAtMost,
		Counts:       o.Usage.Counts,
		TimeLimit:    result.MillisOf(spec.Limits.Time),
		MemoryLimit:  result.KiBOf(spec.Limits.Memory),
	}
}

// unjudged is the result of a case that did not run.
func (p *PreparedProblem) unjudged(s *BuiltSolution, c *Case, v problem.Verdict) result.Case {
	l := p.scale(s, c.Limits)
	return result.Case{Name: c.Name, Verdict: v, TimeLimit: result.MillisOf(l.Time), MemoryLimit: result.KiBOf(l.Memory)}
}

func (p *PreparedProblem) detail(s *BuiltSolution, c *Case, spec *judging.RunSpec, o *judging.Outcome, level detailLevel) *result.Detail {
	e := p.engine
	// A huge output is read once more for its excerpt and once to be saved, side by side.
	var saving sync.WaitGroup
	var paths textPaths
	if level == fullDetail && (o.Verdict.Failed() || o.Output.Size > judging.OutputShown) {
		saving.Go(func() { paths = e.texts.save([]string{p.Problem.ID, s.Path, c.Name}, spec, o) })
	}
	explained := e.Explain && level >= firstFailure && !s.Expect.Permits(c.Name, o.Verdict)
	detail := judging.Detail(spec, o, judging.DetailOptions{Whole: e.Show, Language: s.Language, Explained: explained})
	saving.Wait()
	detail.InputPath, detail.OutputPath, detail.AnswerPath = e.Relative(paths.input), e.Relative(paths.output), e.Relative(paths.answer)
	if e.Rerun != nil && s.Target != nil && c.listed {
		detail.Rerun = e.Rerun(s.Target, c.Name)
	}
	return detail
}
