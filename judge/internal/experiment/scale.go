package experiment

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A maker makes cases: an *engine.Ready, or a fake.
type maker interface {
	Generate(ctx context.Context, args ...string) (string, error)
	Validate(ctx context.Context, input string) error
	Solve(ctx context.Context, input string) (string, error)
	NewCase(name, input string, answer *string) *engine.Case
}

// A scaling is what Scale measured. Its table has a column for each size.
type scaling struct {
	*Lab
	maker maker
	table table
	sizes []int
	// made and solved count the sizes at which the generator, and the reference,
	// have not failed.
	made, solved int
}

// Scale finds how the costs grow over the problem's sizes. It fails only if the
// generator does on the smallest.
func (l *Lab) Scale(ctx context.Context, seeds int, run *result.Run) error {
	s, err := l.scale(ctx, l.ready, seeds)
	if err != nil {
		return err
	}
	cases := s.table.summaries(each(s.sizes, sizeName))
	run.Growth = []result.Growth{}
	for i, r := range s.table {
		if series := s.series(r, cases[i]); len(series.Points) > 0 {
			run.Scaling = append(run.Scaling, series)
			run.Growth = append(run.Growth, s.laws(r, series, cases[i][0].TimeLimit)...)
		}
	}
	l.record(run, cases, result.Timing{})
	for i := range run.Problems[0].Solutions {
		// One solution has to supply the answers, and that is no fault of it.
		if sol := &run.Problems[0].Solutions[i]; sol.Verdict == problem.Unchecked {
			sol.AsExpected, sol.Message = true, ""
		}
	}
	return nil
}

func sizeName(size int) string { return "size " + strconv.Itoa(size) }

// scale makes a pass over the sizes for each seed, so that a slow spell of the
// machine spoils one run of several sizes and not all runs of one.
func (l *Lab) scale(ctx context.Context, m maker, seeds int) (*scaling, error) {
	sizes := slices.Compact(slices.Sorted(slices.Values(l.ready.Sizes)))
	s := &scaling{Lab: l, maker: m, table: l.newTable(len(sizes)), sizes: sizes, made: len(sizes), solved: len(sizes)}
	for seed := range seeds {
		for i := 0; i < s.made && len(s.due(i)) > 0; i++ {
			l.done, l.total = (seed*len(sizes)+i)*len(s.table), seeds*len(sizes)*len(s.table)
			switch err := s.measure(ctx, seed+1, i); {
			case ctx.Err() != nil:
				return s, nil
			case err != nil && i == 0:
				return nil, err
			case err != nil:
				s.made = i
				l.doubt("the sizes stop at %d: %v.", sizes[i], err)
			}
		}
	}
	return s, nil
}

// due lists the solutions that have failed at no size up to this one, with the
// reference first.
func (s *scaling) due(column int) []*row {
	rows := slices.DeleteFunc(slices.Clone(s.table), func(r *row) bool {
		return r.out || slices.ContainsFunc(r.cells[:column+1], func(c cell) bool { return c.failed() })
	})
	if i := slices.IndexFunc(rows, s.isReference); i > 0 {
		rows = slices.Concat(rows[i:i+1], rows[:i], rows[i+1:])
	}
	return rows
}

func (s *scaling) isReference(r *row) bool {
	return s.ready.Reference != nil && r.Path == s.ready.Reference.Path
}

// measure runs one input. Unless the reference answers it, the output of the
// first solution to finish is the answer for the rest.
func (s *scaling) measure(ctx context.Context, seed, column int) error {
	args := []string{strconv.Itoa(seed), strconv.Itoa(s.sizes[column])}
	input, err := s.maker.Generate(ctx, args...)
	if err == nil && s.ready.Validator != nil {
		err = s.maker.Validate(ctx, input)
	}
	if err != nil {
		return err
	}
	k := &sample{name: sizeName(s.sizes[column]), input: input}
	s.solve(ctx, k, column)
	rows := s.due(column)
	for _, r := range rows {
		res, err := s.try(ctx, r, k)
		if err != nil {
			return err
		}
		if wrong(res.Verdict) {
			res.Message += " (generator arguments: " + strings.Join(args, " ") + ")"
		}
		if res.Verdict == problem.WA && k.author != "" && len(s.ready.Checkers) == 0 {
			s.doubt("%s and %s disagree. The output of %[2]s was taken as the answer, but either may be wrong.", r.Name, k.author)
		}
		if res.Verdict == problem.Unchecked && len(rows) == 1 && !s.isReference(r) {
			s.doubt("where %s ran alone, there was no answer to check it against.", r.Name)
		}
		c := &r.cells[column]
		if c.latest = res; res.Verdict.Passed() {
			c.runs = append(c.runs, res)
		}
	}
	return nil
}

// A sample is a generated input and, once some program has given it, its answer.
type sample struct {
	name, input string
	answer      *string
	author      string
}

// try runs a solution on a sample, and keeps its output if there is no answer yet.
func (s *scaling) try(ctx context.Context, r *row, k *sample) (result.Case, error) {
	if k.answer == nil && s.ready.Interactor == nil {
		var output strings.Builder
		res, err := s.run(ctx, r.Entrant, s.maker.NewCase(k.name, k.input, nil), engine.RunOptions{Output: &output, Unchecked: true})
		if err != nil || !res.Verdict.Passed() {
			return res, err
		}
		// A checker has something to say even of the answer itself.
		if k.answer, k.author = new(output.String()), r.Name; len(s.ready.Checkers) == 0 {
			return res, nil
		}
	}
	res, err := s.run(ctx, r.Entrant, s.maker.NewCase(k.name, k.input, k.answer), engine.RunOptions{})
	if res.Verdict.Failed() && k.author == r.Name {
		k.answer, k.author = nil, ""
	}
	return res, err
}

// solve asks the reference for the answer, unless it runs as a solution.
func (s *scaling) solve(ctx context.Context, k *sample, column int) {
	p := s.ready.Problem
	if p.Reference == nil || p.Interactor != nil || column >= s.solved || slices.ContainsFunc(s.table, s.isReference) {
		return
	}
	if answer, err := s.maker.Solve(ctx, k.input); err == nil {
		k.answer, k.author = &answer, p.Reference.Name
	} else if ctx.Err() == nil {
		s.solved = column
		s.doubt("from size %d on, the solutions are checked only against each other: %v.", s.sizes[column], err)
	}
}

// series ends at the first size that did not pass.
func (s *scaling) series(r *row, cases []result.Case) result.ScaleSeries {
	series := result.ScaleSeries{Solution: text.Valid(r.Name)}
	for i, c := range cases {
		if c.Verdict != problem.Skipped {
			series.Points = append(series.Points, result.ScalePoint{Size: s.sizes[i], Verdict: c.Verdict, CPU: c.CPU, Memory: c.Memory, Counts: c.Counts})
		}
		if !c.Verdict.Passed() {
			break
		}
	}
	return series
}

// laws fits CPU time, and then each counter.
func (s *scaling) laws(r *row, series result.ScaleSeries, limit result.Millis) (laws []result.Growth) {
	counters := map[string]int64{}
	for _, p := range series.Points {
		maps.Copy(counters, p.Counts)
	}
	delete(counters, cpuMetric)
	last := series.Points[len(series.Points)-1]
	for _, metric := range append([]string{cpuMetric}, slices.Sorted(maps.Keys(counters))...) {
		var points []point
		for i, p := range series.Points {
			values := each(r.cells[i].runs, func(c result.Case) float64 { return float64(c.Counts[metric]) })
			if metric == cpuMetric {
				values = each(r.cells[i].runs, cpuOf)
			}
			if p.Verdict.Passed() && p.Size > 0 && median(values) > 0 {
				points = append(points, pointOf(p.Size, values))
			}
		}
		g, f := grow(points, metric == cpuMetric)
		if last.Verdict == problem.WA || last.Verdict == problem.PE {
			g = result.Growth{Model: result.Unclear, Reason: fmt.Sprintf("%s at size %d", last.Verdict, last.Size)}
		} else if metric == cpuMetric {
			g.Crossing, g.Extrapolated = crossing(points, f, float64(limit), last)
		}
		g.Solution, g.Metric = series.Solution, metric
		laws = append(laws, g)
	}
	return laws
}

const cpuMetric = "cpu"
