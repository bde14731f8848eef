package experiment

import (
	"context"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// CompareAll does Compare on each problem, whose solutions come in pairs, and joins
// the results. The setup's own problem is not used.
func CompareAll(ctx context.Context, setup Setup, problems []*problem.Problem, o CompareOptions, run *result.Run) error {
	o.Problems = len(problems)
	run.Timing = &result.Timing{Margin: o.Margin, Measure: setup.Measure}
	for _, p := range problems {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		part, err := &result.Run{}, p.Err
		if setup.Problem = p; err == nil {
			err = Compare(ctx, setup, o, part)
		}
		if diag.Is(err, diag.MissingTool) && setup.Measure == result.Instructions {
			return err
		}
		if err != nil {
			if ctx.Err() == nil {
				run.Problems = append(run.Problems, result.Problem{ID: text.Valid(p.ID), Error: text.Valid(err.Error())})
			}
			continue
		}
		id := part.Problems[0].ID
		for _, v := range part.Comparisons {
			v.Problem = id
			run.Comparisons = append(run.Comparisons, v)
		}
		t := run.Timing
		t.Regressed = t.Regressed || part.Timing.Regressed
		t.Doubts = slices.Concat(t.Doubts, each(part.Timing.Doubts, func(doubt string) string { return id + ": " + doubt }))
		run.Problems = append(run.Problems, part.Problems[0])
	}
	return nil
}
