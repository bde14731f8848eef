package experiment

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A maker makes cases: an *engine.PreparedProblem, or a fake.
type maker interface {
	MakeCase(context.Context, engine.CaseRequest) (*engine.Case, error)
}

// A scaling is what Scale measured. Its table has a column for each size.
type scaling struct {
	*lab
	maker maker
	table table
	sizes []int
	// made and solved count the sizes at which the generator, and the reference,
	// have not failed.
	made, solved int
}

// Scale finds how the costs grow over the problem's sizes. It fails only if the
// generator does on the smallest.
func Scale(ctx context.Context, setup Setup, seeds int, run *result.Run) error {
	switch p := setup.Problem; {
	case p.Generator == nil:
		return diag.New(diag.BadInput, p.ID+" has no generator",
			"Name a program that takes SEED SIZE and prints an input, with --generator or with generator: in problem.yaml")
	case len(p.Sizes) == 0:
		return diag.New(diag.BadInput, p.ID+" has no sizes", "Give them as --sizes 1000,2000,4000,8000 or with sizes: in problem.yaml")
	}
	l, err := newLab(ctx, setup, engine.Needs{OwnCases: true})
	if err != nil {
		return err
	}
	s, err := l.scale(ctx, l.prepared, seeds)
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
	return nil
}

func sizeName(size int) string { return "size " + strconv.Itoa(size) }

// scale makes a pass over the sizes for each seed, so that a slow spell of the
// machine spoils one run of several sizes and not all runs of one.
func (l *lab) scale(ctx context.Context, m maker, seeds int) (*scaling, error) {
	sizes := slices.Compact(slices.Sorted(slices.Values(l.prepared.Problem.Sizes)))
	s := &scaling{lab: l, maker: m, table: l.newTable(len(sizes)), sizes: sizes, made: len(sizes), solved: len(sizes)}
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
	return s.prepared.Problem.Reference != nil && r.solution.Path == s.prepared.Problem.Reference.Path
}

// measure runs one input. Unless the reference answers it, the output of the
// first solution to finish is the answer for the rest.
func (s *scaling) measure(ctx context.Context, seed, column int) error {
	args := []string{strconv.Itoa(seed), strconv.Itoa(s.sizes[column])}
	k, err := s.makeSample(ctx, args, column)
	if err != nil {
		return err
	}
	rows := s.due(column)
	for _, r := range rows {
		res, err := s.try(ctx, r, k)
		if err != nil {
			return err
		}
		if wrong(res.Verdict) {
			res.Message += " (generator arguments: " + strings.Join(args, " ") + ")"
		}
		if res.Verdict == problem.WA && k.author != "" && len(s.prepared.Problem.Checkers) == 0 {
			s.doubt("%s and %s disagree. The output of %[2]s was taken as the answer, but either may be wrong.", r.solution.Name, k.author)
		}
		if res.Verdict == problem.Unchecked && len(rows) == 1 && !s.isReference(r) {
			s.doubt("where %s ran alone, there was no answer to check it against.", r.solution.Name)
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
	if k.answer == nil && s.prepared.Problem.OutputIsAnswer() {
		var output strings.Builder
		res, err := s.runOn(ctx, r, k, engine.RunOptions{Output: &output, Unchecked: true})
		if err != nil || !res.Verdict.Passed() {
			return res, err
		}
		// A checker has something to say even of the answer itself.
		if k.answer, k.author = new(output.String()), r.solution.Name; len(s.prepared.Problem.Checkers) == 0 {
			return res, nil
		}
	}
	res, err := s.runOn(ctx, r, k, engine.RunOptions{})
	if res.Verdict.Failed() && k.author == r.solution.Name {
		k.answer, k.author = nil, ""
	}
	return res, err
}

// makeSample asks the reference for the answer, unless that runs as a solution.
func (s *scaling) makeSample(ctx context.Context, args []string, column int) (*sample, error) {
	name := sizeName(s.sizes[column])
	c, err := s.maker.MakeCase(ctx, engine.CaseRequest{Name: name, Generate: args, Validate: true})
	if err != nil {
		return nil, err
	}
	k := &sample{name: name, input: c.Input.Text}
	if column >= s.solved || slices.ContainsFunc(s.table, s.isReference) {
		return k, nil
	}
	c, err = s.maker.MakeCase(ctx, engine.CaseRequest{Name: name, Input: k.input, Solve: true})
	if err != nil && ctx.Err() == nil {
		s.solved = column
		s.doubt("from size %d on, the solutions are checked only against each other: %v.", s.sizes[column], err)
	}
	if c.Answer != nil {
		k.answer, k.author = &c.Answer.Text, s.prepared.Problem.Reference.Name
	}
	return k, nil
}

// runOn runs a solution on a sample as it stands.
func (s *scaling) runOn(ctx context.Context, r *row, k *sample, o engine.RunOptions) (result.Case, error) {
	c, err := s.maker.MakeCase(ctx, engine.CaseRequest{Name: k.name, Input: k.input, Answer: k.answer})
	if err != nil {
		return result.Case{}, err
	}
	return s.run(ctx, r.solution, c, o)
}

// series ends at the first size that did not pass.
func (s *scaling) series(r *row, cases []result.Case) result.ScaleSeries {
	series := result.ScaleSeries{Solution: text.Valid(r.solution.Name)}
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
