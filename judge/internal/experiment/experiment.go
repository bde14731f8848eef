// Package experiment decides which runs to ask the engine for, and what their
// times mean. Runs go one at a time, and every answer is checked.
//
// A run may pass the problem's time limit, up to a cap. In results, TLE
// therefore means that the cap was hit, and the time is then a lower bound.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A runner makes single runs: an *engine.PreparedProblem, or a fake with fixed timings.
type runner interface {
	Run(context.Context, *engine.BuiltSolution, *engine.Case, engine.RunOptions) (result.Case, error)
	CountInstructions(context.Context, *engine.BuiltSolution, *engine.Case, time.Duration) (int64, error)
	Limits(*engine.BuiltSolution, *engine.Case) problem.Limits
}

// A lab does one experiment on a problem. If the context ends, the experiment
// reports what it had finished.
type lab struct {
	prepared *engine.PreparedProblem
	runner   runner
	observer engine.Observer
	cap      time.Duration
	metric   result.Measure
	// done and total count runs, for the progress line.
	done, total int
	doubts      []string
}

// CapFactor times the time limit is the default cap.
const CapFactor = 10

// A Setup is what any experiment starts from.
type Setup struct {
	Engine  *engine.Engine
	Problem *problem.Problem
	// Cap is the time at which a run is stopped, or zero for the default.
	Cap     time.Duration
	Measure result.Measure
}

func newLab(ctx context.Context, setup Setup, needs engine.Needs) (*lab, error) {
	if setup.Measure == result.Instructions {
		if _, err := setup.Engine.Valgrind(ctx); err != nil {
			return nil, err
		}
	}
	p, err := setup.Engine.Prepare(ctx, setup.Problem, needs)
	if err != nil {
		return nil, err
	}
	return &lab{prepared: p, runner: p, observer: setup.Engine.Observer, cap: cmp.Or(setup.Cap, defaultCap(p)), metric: setup.Measure}, nil
}

func defaultCap(p *engine.PreparedProblem) (cap time.Duration) {
	// The nil case stands for the problem's own limit.
	for _, c := range append(slices.Clip(p.Cases), nil) {
		cap = max(cap, CapFactor*p.Limits(nil, c).Time)
		for _, s := range p.Solutions {
			cap = max(cap, 2*p.Limits(s, c).Time)
		}
	}
	return cap
}

// run judges one run under the cap, and restates it under the real limit.
func (l *lab) run(ctx context.Context, t *engine.BuiltSolution, c *engine.Case, o engine.RunOptions) (result.Case, error) {
	l.observer.Update(l.done, l.total, 0, t.Name+" on "+c.Name)
	l.done++
	o.Time, o.Detail = l.cap, true
	res, err := l.runner.Run(ctx, t, c, o)
	res.TimeLimit = result.MillisOf(l.runner.Limits(t, c).Time)
	switch {
	case res.Verdict == problem.TLE:
		res.Unexpected, res.Detail = false, nil
		if res.CPU.Duration() >= l.cap {
			res.Message = fmt.Sprintf("stopped at the cap of %v", l.cap)
		}
	case res.Verdict != problem.JE && res.CPU > res.TimeLimit && t.Expect.Permits(c.Name, problem.TLE):
		// Under the real limit it would not have lived to fail.
		res.Unexpected = false
	}
	return res, err
}

// measured is run for a run that counts. Instructions are counted in a second one,
// so that no verdict rests on Valgrind.
func (l *lab) measured(ctx context.Context, t *engine.BuiltSolution, c *engine.Case, o engine.RunOptions) (result.Case, error) {
	res, err := l.run(ctx, t, c, o)
	if err != nil || l.metric != result.Instructions || !res.Verdict.Passed() {
		return res, err
	}
	if res.Instructions, err = l.runner.CountInstructions(ctx, t, c, res.CPU.Duration()); err != nil {
		res.Verdict, res.Message, res.Unexpected = problem.JE, text.Valid(diag.From(err).OneLine()), true
	}
	return res, ctx.Err()
}

// doubt qualifies the findings with a sentence, once.
func (l *lab) doubt(format string, args ...any) {
	if s := fmt.Sprintf(format, args...); !slices.Contains(l.doubts, s) {
		l.doubts = append(l.doubts, s)
	}
}

// record fills in the problem, from each solution's cases, and the timing.
func (l *lab) record(run *result.Run, cases [][]result.Case, timing result.Timing) {
	p := l.prepared.Describe(nil)
	for i, t := range l.prepared.Solutions {
		p.Solutions = append(p.Solutions, l.prepared.Record(t, cases[i]))
	}
	timing.Cap, timing.Doubts, timing.Measure = result.MillisOf(l.cap), l.doubts, l.metric
	run.Problems, run.Timing = []result.Problem{p}, &timing
}

// wrong reports whether a verdict makes a solution's times worthless.
func wrong(v problem.Verdict) bool { return v.Failed() && v != problem.TLE }

// some names the first of several cases, and counts the rest.
func some(names []string) string {
	switch len(names) {
	case 1:
		return names[0]
	case 2:
		return names[0] + " and " + names[1]
	}
	return fmt.Sprintf("%s and %d other cases", names[0], len(names)-1)
}
