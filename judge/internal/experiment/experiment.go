// Package experiment decides which runs to ask the engine for, and what their
// times mean. Runs go one at a time, and every answer is checked.
//
// A run may pass the problem's time limit, up to a cap. In results, TLE
// therefore means that the cap was hit, and the time is then a lower bound.
package experiment

import (
	"context"
	"fmt"
	"slices"
	"time"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A runner makes single runs: an *engine.Ready, or a fake with fixed timings.
type runner interface {
	Run(context.Context, *engine.Entrant, *engine.Case, engine.RunOptions) (result.Case, error)
	Limits(*engine.Entrant, *engine.Case) problem.Limits
}

// A Lab does one experiment on a problem. If the context ends, the experiment
// reports what it had finished.
type Lab struct {
	ready    *engine.Ready
	runner   runner
	observer engine.Observer
	cap      time.Duration
	// done and total count runs, for the progress line.
	done, total int
	doubts      []string
}

// CapFactor times the time limit is the default cap.
const CapFactor = 10

// NewLab returns a Lab that stops runs at the cap or, given zero, the default.
func NewLab(r *engine.Ready, o engine.Observer, cap time.Duration) *Lab {
	if cap == 0 {
		for _, c := range append(slices.Clip(r.Cases), r.NewCase("", "", nil)) {
			cap = max(cap, CapFactor*r.Limits(nil, c).Time)
			for _, t := range r.Entrants {
				cap = max(cap, 2*r.Limits(t, c).Time)
			}
		}
	}
	return &Lab{ready: r, runner: r, observer: o, cap: cap}
}

// run judges one run under the cap, and restates it under the real limit.
func (l *Lab) run(ctx context.Context, t *engine.Entrant, c *engine.Case, o engine.RunOptions) (result.Case, error) {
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

// doubt qualifies the findings with a sentence, once.
func (l *Lab) doubt(format string, args ...any) {
	if s := fmt.Sprintf(format, args...); !slices.Contains(l.doubts, s) {
		l.doubts = append(l.doubts, s)
	}
}

// record fills in the problem, from each entrant's cases, and the timing.
func (l *Lab) record(run *result.Run, cases [][]result.Case, timing result.Timing) {
	p := l.ready.Describe(nil)
	for i, t := range l.ready.Entrants {
		// Under the cap, a required TLE need not show, nor the score that goes with it.
		lenient := *t
		lenient.Expect = problem.Expectation{Permitted: t.Expect.Permitted}
		s := l.ready.Record(&lenient, cases[i])
		s.Expected = t.Expect.String()
		p.Solutions = append(p.Solutions, s)
	}
	timing.Cap, timing.Doubts = result.MillisOf(l.cap), l.doubts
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
