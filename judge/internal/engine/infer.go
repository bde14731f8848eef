package engine

import (
	"cmp"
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
	trials := r.inferenceTrials()
	parts := []string{"time limit", string(r.setup), r.Infer.Resolution.String(), strconv.FormatFloat(r.Infer.Multiplier, 'g', -1, 64)}
	for _, trial := range trials {
		parts = append(parts, string(r.trialKey(ctx, trial)))
	}
	key := cache.Sum(parts...)
	if known, err := strconv.ParseInt(string(e.cache.Note(key)), 10, 64); err == nil {
		r.TimeLimit = time.Duration(known)
		return nil
	}
	var attempts []*attempt
	for _, measured := range e.hold(ctx, trials, true) {
		attempts = append(attempts, measured.attempts...)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	slowest, ran := 0.0, false
	r.inferred = map[cache.Digest]map[string]result.Case{}
	for _, a := range attempts {
		if a.results == nil {
			continue
		}
		runs := map[string]result.Case{}
		for _, res := range a.results {
			if runs[res.Name] = res; !res.Unexpected && res.Verdict != problem.Skipped {
				slowest, ran = max(slowest, float64(res.CPU.Duration())/a.TimeFactorOf(a.entrant)), true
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

// inferenceTrials returns a problem for each set of cases on which some
// solutions count. On its other cases a solution might run for the whole cap.
func (r *Ready) inferenceTrials() (trials []*problem.Problem) {
	expect := problem.Expectation{Permitted: []problem.Verdict{problem.AC, problem.WA, problem.PE, problem.RE, problem.MLE, problem.OLE}}
	var sets [][]string
	for _, y := range r.Infer.From {
		i := slices.IndexFunc(sets, func(names []string) bool { return slices.Equal(names, y.Cases) })
		if i < 0 {
			i, sets, trials = len(sets), append(sets, y.Cases), append(trials, r.trialOn(y.Cases))
		}
		trials[i].Solutions = append(trials[i].Solutions, problem.Solution{Program: y.Program, Expect: expect})
	}
	return trials
}

// trialOn returns the problem with no solutions, and only the named cases.
func (r *Ready) trialOn(names []string) *problem.Problem {
	trial := *r.Problem
	trial.Infer, trial.TimeFactor, trial.Scoring, trial.Solutions, trial.Notices, trial.Cases = nil, 0, nil, nil, nil, nil
	for _, c := range r.Infer.Cases {
		if _, counts := slices.BinarySearch(names, c.Name); counts {
			c.Limits.Time = cmp.Or(c.Limits.Time, inferenceCap)
			trial.Cases = append(trial.Cases, c)
		}
	}
	trial.Partial = len(trial.Cases) < len(r.Infer.Cases)
	return &trial
}

// trialKey builds the programs, since their identity is part of it.
func (r *Ready) trialKey(ctx context.Context, trial *problem.Problem) cache.Digest {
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
	return cache.Sum(parts...)
}
