package engine

import (
	"context"
	"slices"
	"sync"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// Judge runs every solution on every case. The results are in the order given,
// however the runs fell. If ctx ends, the cases not reached are SKIPPED.
func (e *Engine) Judge(ctx context.Context, problems []*problem.Problem) []result.Problem {
	results := make([]result.Problem, len(problems))
	for i, c := range e.hold(ctx, problems, e.FailFast) {
		results[i] = c.record()
	}
	return results
}

// A contest is a problem being judged.
type contest struct {
	*Ready
	// prepare is called by each attempt, and does its work once.
	prepare  func() error
	attempts []*attempt
}

func (e *Engine) hold(ctx context.Context, problems []*problem.Problem, failFast bool) []*contest {
	contests := make([]*contest, len(problems))
	var attempts []*attempt
	for i, p := range problems {
		c := &contest{Ready: &Ready{Problem: p, engine: e}}
		c.prepare = sync.OnceValue(func() error { return c.Ready.prepare(ctx, false) })
		if contests[i] = c; p.Err == nil {
			for _, s := range p.Solutions {
				c.attempts = append(c.attempts, &attempt{contest: c, entrant: &Entrant{Solution: s, Err: context.Canceled}, failFast: failFast})
			}
			attempts = append(attempts, c.attempts...)
			e.total.Add(int64(len(p.Solutions) * len(p.Cases)))
		}
	}
	// A TLE that does not hold may reopen cases that it had closed, so this can
	// take more than one round.
	for open := attempts; len(open) > 0 && ctx.Err() == nil; {
		e.advance(ctx, open)
		for _, a := range open {
			a.confirm(ctx)
		}
		open = slices.DeleteFunc(slices.Clone(open), (*attempt).settle)
	}
	for _, a := range attempts {
		a.abandon()
	}
	return contests
}

// advance keeps a few attempts under way: enough to fill the slots while one
// waits for a build, and few enough that each keeps its slots.
func (e *Engine) advance(ctx context.Context, attempts []*attempt) {
	var wg sync.WaitGroup
	window := make(chan struct{}, 2*e.Jobs)
	for _, a := range attempts {
		if window <- struct{}{}; ctx.Err() != nil {
			break
		}
		wg.Go(func() {
			defer func() { <-window }()
			a.advance(ctx)
		})
	}
	wg.Wait()
}

func (c *contest) record() result.Problem {
	if c.Err != nil {
		return c.Describe(c.Err)
	}
	var err error
	if len(c.attempts) > 0 {
		err = c.prepare()
	}
	p := c.Describe(err)
	for _, a := range c.attempts {
		if err != nil && !interrupted(err) && a.entrant.Missing == "" {
			a.entrant.Err = unprepared{err}
		}
		p.Solutions = append(p.Solutions, c.Record(a.entrant, a.results))
	}
	return p
}
