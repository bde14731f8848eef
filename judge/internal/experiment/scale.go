package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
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
	// chosen is set if the problem states no sizes.
	chosen bool
	// The generator has failed at the size unmade, and the reference at unsolved.
	unmade, unsolved int
	// startUps holds each solution's cost on an empty input, where it has one.
	startUps map[*row]result.Case
}

// ScaleOptions say how much to measure.
type ScaleOptions struct {
	// Seeds, if zero, is usualSeeds, and fewer where a run is long.
	Seeds int
	// Budget is the time for further seeds, where noise hides a law.
	Budget time.Duration
}

const (
	usualSeeds = 5
	// A size at which a run takes longRun has little noise, and gets only fewSeeds.
	longRun, fewSeeds = result.Millis(250), 3
	mostSeeds         = 100
)

// Scale finds how the costs grow with size. It fails only if the generator does on
// the smallest.
func Scale(ctx context.Context, setup Setup, o ScaleOptions, run *result.Run) error {
	if p := setup.Problem; p.Generator == nil {
		return diag.New(diag.BadInput, p.ID+" has no generator",
			"Name a program that takes SEED SIZE and prints an input, with --generator or with generator: in problem.yaml")
	}
	l, err := newLab(ctx, setup, engine.Needs{OwnCases: true})
	if err != nil {
		return err
	}
	s, err := l.scale(ctx, l.prepared, o)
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
func (l *lab) scale(ctx context.Context, m maker, o ScaleOptions) (*scaling, error) {
	sizes := slices.Compact(slices.Sorted(slices.Values(l.prepared.Problem.Sizes)))
	s := &scaling{lab: l, maker: m, table: l.newTable(len(sizes)), sizes: sizes, chosen: len(sizes) == 0, unmade: math.MaxInt, unsolved: math.MaxInt}
	s.measureStartUps(ctx)
	seed := 1
	if s.chosen {
		if err := s.chooseSizes(ctx); err != nil {
			return nil, err
		}
		seed++
	}
	seeds := cmp.Or(o.Seeds, usualSeeds)
	var longest time.Duration
	for ; seed <= seeds && ctx.Err() == nil; seed++ {
		began := time.Now()
		l.done, l.total = (seed-1)*len(s.sizes)*len(s.table), seeds*len(s.sizes)*len(s.table)
		if err := s.pass(ctx, seed, o.Seeds == 0 && seed > fewSeeds); err != nil {
			return nil, err
		}
		longest = max(longest, time.Since(began))
	}
	isNoisy := func(r *row) bool {
		_, found := s.fit(r, string(l.metric))
		return found.curve == nil && found.noisy
	}
	for end := time.Now().Add(o.Budget - longest); seed <= mostSeeds && ctx.Err() == nil && slices.ContainsFunc(s.table, isNoisy); seed++ {
		if time.Now().After(end) {
			l.doubt("more runs might make a law clear; raise --budget.")
			break
		}
		l.total = 0
		s.pass(ctx, seed, false)
	}
	return s, nil
}

// pass runs one seed at each size or, with shortOnly, at those where that is quick.
func (s *scaling) pass(ctx context.Context, seed int, shortOnly bool) error {
	for i := 0; i < len(s.sizes) && s.sizes[i] < s.unmade && len(s.due(i)) > 0; i++ {
		isLong := func(r *row) bool { return r.cells[i].latest.CPU > longRun || s.metric == result.Instructions }
		if shortOnly && slices.ContainsFunc(s.due(i), isLong) {
			continue
		}
		switch _, err := s.measure(ctx, seed, i); {
		case ctx.Err() != nil:
			return nil
		case err != nil && i == 0 && seed == 1:
			return err
		case err != nil:
			s.unmade = s.sizes[i]
			s.doubt("the sizes stop at %d: %v.", s.sizes[i], err)
		}
	}
	return nil
}

// measureStartUps runs each solution on an empty input, on which it may well crash.
// One that does not soon end has no start-up to go by.
func (s *scaling) measureStartUps(ctx context.Context) {
	const runs, patience = 7, 300 * time.Millisecond
	s.startUps = map[*row]result.Case{}
	empty, err := s.maker.MakeCase(ctx, engine.CaseRequest{Name: "start-up"})
	for _, r := range s.table {
		var times []float64
		for err == nil && !r.out && len(times) < runs {
			res, _ := s.runner.Run(ctx, r.solution, empty, engine.RunOptions{Time: patience, Unchecked: true})
			if !res.Verdict.Passed() && res.Verdict != problem.RE {
				break
			}
			times = append(times, cpuOf(res))
		}
		if len(times) < runs {
			continue
		}
		cost := result.Case{CPU: result.Millis(median(times))}
		if s.metric == result.Instructions {
			cost.Instructions, _ = s.runner.CountInstructions(ctx, r.solution, empty, patience)
		}
		s.startUps[r] = cost
	}
}

// due lists the solutions that have failed at no size up to this one, with the
// reference first. Where the sizes are chosen, each stops at the first over its limit.
func (s *scaling) due(column int) []*row {
	rows := slices.DeleteFunc(slices.Clone(s.table), func(r *row) bool {
		return r.out || slices.ContainsFunc(r.cells[:column+1], func(c cell) bool { return c.failed() }) ||
			s.chosen && slices.ContainsFunc(r.cells[:column], func(c cell) bool { return s.isLast(r, c) })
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
func (s *scaling) measure(ctx context.Context, seed, column int) (making, error) {
	args := s.prepared.Problem.ArgumentsFor(int64(seed), s.sizes[column])
	k, err := s.makeSample(ctx, args, column)
	if err != nil {
		return making{}, err
	}
	rows := s.due(column)
	for _, r := range rows {
		res, err := s.try(ctx, r, k)
		if err != nil {
			return k.making, err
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
	return k.making, nil
}

// making is what an input cost to make.
type making struct {
	bytes problem.Size
	took  time.Duration
}

// A sample is a generated input and, once some program has given it, its answer.
type sample struct {
	name, input string
	answer      *string
	author      string
	making      making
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
	name, began := sizeName(s.sizes[column]), time.Now()
	c, err := s.maker.MakeCase(ctx, engine.CaseRequest{Name: name, Generate: args, Validate: true})
	if err != nil {
		return nil, err
	}
	k := &sample{name: name, input: c.Input.Text, making: making{problem.Size(len(c.Input.Text)), time.Since(began)}}
	if s.sizes[column] >= s.unsolved || slices.ContainsFunc(s.table, s.isReference) {
		return k, nil
	}
	c, err = s.maker.MakeCase(ctx, engine.CaseRequest{Name: name, Input: k.input, Solve: true})
	if err != nil && ctx.Err() == nil {
		s.unsolved = s.sizes[column]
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
	return s.measured(ctx, r.solution, c, o)
}
