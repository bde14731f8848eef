package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// inferenceCap is the time limit while the real one is unknown.
const inferenceCap = 60 * time.Second

// inferTimeLimit measures once and remembers, so that the limit does not drift
// from one command to the next.
func (r *Ready) inferTimeLimit(ctx context.Context) error {
	e := r.engine
	trial := *r.Problem
	trial.Infer, trial.TimeFactor, trial.Scoring, trial.Solutions, trial.Notices, trial.Partial = nil, 0, nil, nil, nil, false
	trial.Cases = slices.Clone(r.Infer.Cases)
	for i := range trial.Cases {
		if trial.Cases[i].Limits.Time == 0 {
			trial.Cases[i].Limits.Time = inferenceCap
		}
	}
	for _, program := range r.Infer.From {
		expect := problem.Expectation{Permitted: []problem.Verdict{problem.AC, problem.WA, problem.PE, problem.RE, problem.MLE, problem.OLE}}
		trial.Solutions = append(trial.Solutions, problem.Solution{Program: program, Expect: expect})
	}
	key := r.inferenceKey(ctx, &trial)
	if known, err := strconv.ParseInt(string(e.cache.Note(key)), 10, 64); err == nil {
		r.TimeLimit = time.Duration(known)
		return nil
	}
	measured := e.hold(ctx, []*problem.Problem{&trial}, true)[0]
	if err := ctx.Err(); err != nil {
		return err
	}
	slowest, ran := 0.0, false
	r.inferred = map[cache.Digest]map[string]result.Case{}
	for _, a := range measured.attempts {
		if a.results == nil {
			continue
		}
		runs := map[string]result.Case{}
		for _, res := range a.results {
			if runs[res.Name] = res; !res.Unexpected && res.Verdict != problem.Skipped {
				slowest, ran = max(slowest, float64(res.CPU.Duration())/measured.TimeFactorOf(a.entrant)), true
			}
		}
		r.inferred[a.entrant.built.ID] = runs
	}
	if !ran {
		return errors.New("the problem states no time limit, and none of the solutions to infer it from could run\nGive one with --time-limit")
	}
	steps := math.Ceil(slowest * r.Infer.Multiplier / float64(r.Infer.Resolution))
	r.TimeLimit = time.Duration(max(1, steps)) * r.Infer.Resolution
	e.cache.SaveNote(key, strconv.AppendInt(nil, int64(r.TimeLimit), 10))
	return nil
}

// inferenceKey builds the programs, since their identity is part of it.
func (r *Ready) inferenceKey(ctx context.Context, trial *problem.Problem) cache.Digest {
	parts := make([]string, len(trial.Solutions))
	var wg sync.WaitGroup
	for i, s := range trial.Solutions {
		wg.Go(func() {
			if t := r.engine.enter(ctx, trial, s); t.Err == nil {
				parts[i] = string(t.built.ID) + strconv.FormatFloat(t.Language.TimeFactor, 'g', -1, 64)
			}
		})
	}
	wg.Wait()
	for i := range trial.Cases {
		if c := (&Case{Case: &trial.Cases[i]}); r.open(c) == nil && c.input != nil {
			parts = append(parts, string(c.digest()))
		}
	}
	return cache.Sum(append(parts, "time limit", string(r.setup), r.Infer.Resolution.String(), strconv.FormatFloat(r.Infer.Multiplier, 'g', -1, 64))...)
}
