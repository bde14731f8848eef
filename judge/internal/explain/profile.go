package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	// enoughSamples put a share within five points, 19 times in 20.
	enoughSamples = 400
	// profileTime bounds the repeats of a short run, and the CPU time of a long one.
	profileTime = 4 * time.Second
	// maxProfiledSource bounds a source that the results hold.
	maxProfiledSource = 256 * problem.KiB
)

// Profile fills in a run with where each solution's time goes, on the case that
// takes them all longest.
func Profile(ctx context.Context, e *engine.Engine, p *problem.Problem, run *result.Run) error {
	prepared, err := e.Prepare(ctx, p, engine.Needs{})
	run.Problems = []result.Problem{prepared.Describe(err)}
	if err != nil {
		return ctx.Err()
	}
	recorded := &run.Problems[0]
	recorded.Partial = true
	c := slowestCase(ctx, e, prepared)
	for _, s := range prepared.Solutions {
		var cases []result.Case
		if s.Err == nil && ctx.Err() == nil {
			e.Observer.Update(0, 0, 0, "sampling "+s.Name)
			res, err := prepared.Run(ctx, s, c, engine.RunOptions{Detail: true})
			if err != nil {
				return err
			}
			cases = append(cases, res)
			if res.Verdict != problem.JE {
				addProfile(ctx, e, inquiry{subject: prepared.Subject(s), spec: prepared.Subject(s).Spec(c)}, run)
			}
		}
		recorded.Solutions = append(recorded.Solutions, prepared.Record(s, cases))
	}
	slices.SortStableFunc(run.Profile, func(a, b result.HotLine) int { return cmp.Compare(b.Share, a.Share) })
	return ctx.Err()
}

// slowestCase stops running a solution at its first TLE, which nothing can exceed.
func slowestCase(ctx context.Context, e *engine.Engine, p *engine.PreparedProblem) *engine.Case {
	totals := make([]result.Millis, len(p.Cases))
	var mu sync.Mutex
	for _, s := range p.Solutions {
		if s.Err != nil || len(p.Cases) == 1 {
			continue
		}
		group, untilTLE := errgroup.WithContext(ctx)
		group.SetLimit(e.Jobs)
		for i, c := range p.Cases {
			group.Go(func() error {
				e.Observer.Update(i, len(p.Cases), 0, "finding the slowest case of "+s.Name)
				res, err := p.Run(untilTLE, s, c, engine.RunOptions{Unchecked: true})
				mu.Lock()
				defer mu.Unlock()
				if totals[i] += res.CPU; res.Verdict == problem.TLE {
					return context.Canceled
				}
				return err
			})
		}
		group.Wait()
	}
	return p.Cases[slices.Index(totals, slices.Max(totals))]
}

func addProfile(ctx context.Context, e *engine.Engine, q inquiry, run *result.Run) {
	name := text.Valid(q.subject.Source().Name)
	stacks, err := q.sample(ctx)
	if ctx.Err() != nil {
		return
	}
	if err != nil || len(stacks) == 0 {
		cause := "it ends too soon to be sampled; choose a larger case"
		if err != nil {
			cause = "it could not be sampled: " + diag.From(err).OneLine()
		}
		e.Observer.Notice(diag.New(diag.Hint, name+": "+cause, ""))
		return
	}
	for _, line := range hotLines(stacks) {
		source := line.Path
		line.Solution, line.Path, line.Function, line.Calls = name, e.Relative(source), text.Valid(line.Function), text.Valid(line.Calls)
		run.Profile = append(run.Profile, line)
		if _, held := run.Sources[line.Path]; source != "" && !held {
			if run.Sources == nil {
				run.Sources = map[string]string{}
			}
			run.Sources[line.Path] = text.Valid(text.Clip(strings.Join(sourceLines(source), "\n"), int(maxProfiledSource)))
		}
	}
}

// sample repeats a run until it has enough samples.
func (q inquiry) sample(ctx context.Context) (stacks []build.Stack, err error) {
	exe, err := q.subject.Build(ctx, build.Traceable)
	if err != nil {
		return nil, err
	}
	// The traces are joined, since to name their addresses takes longer than a short run.
	var traces strings.Builder
	spec := q.within(max(q.spec.Limits.Time, profileTime))
	for began, due := time.Now(), 1; len(stacks) < enoughSamples && time.Since(began) < profileTime; due *= 2 {
		for i := 0; i < due && time.Since(began) < profileTime; i++ {
			trace, err := q.runTraced(ctx, spec, exe, false)
			if err != nil {
				return nil, err
			}
			traces.WriteString(trace[:strings.LastIndexByte(trace, '\n')+1])
		}
		stacks = exe.ReadTrace(traces.String())
	}
	return stacks, nil
}
