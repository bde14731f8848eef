// Package stress looks for an input that a solution gets wrong, and shrinks it.
//
// Each run's seed and size follow from its number, and of the runs that fail the
// lowest counts. The finding therefore depends on the first seed alone, not on
// the number of cores or the order in which runs end.
package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// Options bound a search. Zero Runs or Duration is no bound.
type Options struct {
	Seed     int64
	Runs     int
	Duration time.Duration
}

// runsPerSize is how many runs a size gets before the next has its turn.
const runsPerSize = 50

// A Finding is all that a search found.
type Finding struct {
	Problem result.Problem
	Stress  result.Stress
	// Input and Answer are the counterexample's exact bytes. Answer is nil
	// without a reference.
	Input  string
	Answer *string
	// Repeatable is set when the same seed gives the same inputs.
	Repeatable bool
}

// A trial is an input, and what became of it.
type trial struct {
	seed   int64
	size   int
	input  string
	answer *string
	result result.Case
	// err is a failure that is not the solution's.
	err error
}

type search struct {
	Options
	*engine.Ready
	ctx      context.Context
	engine   *engine.Engine
	solution *engine.Entrant
	sizes    []int
	// solves is set when the reference supplies answers.
	solves bool
	doubts []string
}

// Run searches for a counterexample to the problem's only solution. The problem
// must have a generator.
func Run(ctx context.Context, e *engine.Engine, loaded *problem.Problem, o Options) Finding {
	p := *loaded
	p.Cases, p.Scoring, p.Partial, p.Solutions = nil, nil, true, slices.Clone(p.Solutions)
	p.Solutions[0].Expect = problem.Expectation{}
	for _, helper := range []**problem.Program{&p.Generator, &p.Reference, &p.Validator} {
		if *helper != nil {
			*helper = new(**helper)
			(*helper).Static = (*helper).Language.Toolchain == problem.GCC
		}
	}
	ready, err := e.Prepare(ctx, &p)
	s := &search{Options: o, Ready: ready, ctx: ctx, engine: e, solution: ready.Entrants[0], sizes: p.Sizes}
	f := Finding{Stress: result.Stress{Seed: o.Seed}}
	var cases []result.Case
	if err == nil && s.solution.Err == nil {
		cases, err = s.run(&f)
	}
	f.Problem, f.Stress.Doubts = ready.Describe(err), s.doubts
	if f.Problem.Solutions = []result.Solution{}; cases != nil || s.solution.Err != nil {
		f.Problem.Solutions = append(f.Problem.Solutions, ready.Record(s.solution, cases))
	}
	return f
}

func (s *search) doubt(format string, args ...any) {
	s.doubts = append(s.doubts, fmt.Sprintf(format, args...))
}

func (s *search) run(f *Finding) ([]result.Case, error) {
	if len(s.sizes) == 0 {
		// A brute force can still try every permutation of ten.
		s.sizes = []int{1, 2, 3, 4, 5, 6, 8, 10}
	}
	s.chooseReference()
	f.Repeatable = s.probeGenerator()
	runs, t := s.find()
	if f.Stress.Runs = runs; t == nil {
		if reached := (runs + runsPerSize - 1) / runsPerSize; runs > 0 && (reached < len(s.sizes) || len(s.Sizes) == 0) {
			s.doubt("No size above %d was tried. Choose others with --sizes.", s.sizes[min(reached, len(s.sizes))-1])
		}
		return nil, nil
	}
	if t.err != nil {
		return nil, fmt.Errorf("%w\nThat was at seed %d, size %d, and is not the solution's fault. If the size is to blame, choose others with --sizes", t.err, t.seed, t.size)
	}
	foundBytes := len(t.input)
	t = s.reduce(t, s.Seed+int64(runs))
	f.Input, f.Answer = t.input, t.answer
	f.Stress.Counterexample = &result.Counterexample{Input: text.Valid(t.input), Verdict: t.result.Verdict, Seed: t.seed, Size: t.size, FoundBytes: foundBytes}
	if t.answer != nil {
		f.Stress.Counterexample.Output = text.Valid(*t.answer)
	}
	return []result.Case{s.explain(t)}, nil
}

func (s *search) chooseReference() {
	checked := len(s.Checkers) > 0 || s.Interactor != nil
	itself := s.Reference != nil && s.Reference.Path == s.solution.Path
	s.solves = s.Reference != nil && s.Interactor == nil && (checked || !itself)
	if !checked && !s.solves {
		s.doubt("Only crashes and limits were checked, not the output. Name another solution with --reference.")
	}
}

// probeGenerator reports whether the seed decides the input.
func (s *search) probeGenerator() bool {
	// The smallest sizes may have few inputs, and the largest are slow to make.
	size := s.sizes[len(s.sizes)/2]
	var inputs []string
	for _, offset := range []int64{0, 0, 1, 2, 3, 4, 5, 6} {
		input, err := s.generate(s.Seed+offset, size)
		if err != nil {
			return true // the search will meet the failure, and report it
		}
		if inputs = append(inputs, input); input != inputs[0] {
			break
		}
	}
	switch {
	case inputs[0] != inputs[1]:
		s.doubt("The generator ignores its seed: one seed gave two inputs, so no run can be repeated. Seed it from its first argument.")
	case inputs[0] == inputs[len(inputs)-1]:
		s.doubt("The generator ignores its seed: every seed gave the same input at size %d. Seed it from its first argument.", size)
	default:
		return true
	}
	return false
}

// generate ends the last line, as a saved case would.
func (s *search) generate(seed int64, size int) (string, error) {
	input, err := s.Generate(s.ctx, strconv.FormatInt(seed, 10), strconv.Itoa(size))
	if input != "" && !strings.HasSuffix(input, "\n") {
		input += "\n"
	}
	return input, err
}

// find returns the number of runs up to the first that went wrong, if one did.
func (s *search) find() (runs int, t *trial) {
	start := time.Now()
	more := func(i int) bool {
		return s.ctx.Err() == nil && (s.Runs == 0 || i < s.Runs) && (s.Duration == 0 || time.Since(start) < s.Duration)
	}
	var done atomic.Int64
	runs, t = s.firstConfirmed(more, func(i int) *trial {
		size := s.sizes[i/runsPerSize%len(s.sizes)]
		defer func() { s.engine.Observer.Update(int(done.Add(1)), s.Runs, 0, "size "+strconv.Itoa(size)) }()
		// An illegal input that passes does no harm, so few need the validator.
		return s.tryGenerated(s.Seed+int64(i), size, i%runsPerSize == 0)
	})
	if t == nil || t.err != nil {
		if s.ctx.Err() != nil {
			t = nil
		}
		return runs, t
	}
	return runs + 1, t
}

// firstConfirmed is first, where a TLE counts only if it holds alone.
func (s *search) firstConfirmed(more func(int) bool, try func(int) *trial) (int, *trial) {
	for from := 0; ; {
		i, t := first(from, s.engine.Jobs, more, try)
		if t == nil || t.err != nil || t.result.Verdict != problem.TLE || s.engine.Jobs == 1 {
			return i, t
		}
		if t = try(i); t != nil {
			return i, t
		}
		from = i + 1
	}
}

// tryGenerated returns nil if all went well.
func (s *search) tryGenerated(seed int64, size int, validate bool) *trial {
	t := &trial{seed: seed, size: size}
	if t.input, t.err = s.generate(seed, size); t.err != nil {
		return t
	}
	passed := s.passes(t)
	if s.Validator != nil && (validate || !passed) {
		err := s.Validate(s.ctx, t.input)
		if _, invalid := errors.AsType[*engine.InvalidError](err); invalid {
			err = fmt.Errorf("on an input from the generator %s, %w", s.Generator.Name, err)
		}
		if err != nil {
			t.err, passed = err, false
		}
	}
	if passed {
		return nil
	}
	return t
}

// passes judges the solution on the trial's input, and fills in the rest.
func (s *search) passes(t *trial) bool {
	if s.solves {
		t.answer = new(string)
		*t.answer, t.err = s.Solve(s.ctx, t.input)
	}
	if t.err == nil {
		t.result, t.err = s.Run(s.ctx, s.solution, s.NewCase("", t.input, t.answer), engine.RunOptions{})
	}
	if t.result.Verdict == problem.JE {
		t.err = errors.New(t.result.Message)
	}
	return t.err == nil && t.result.Verdict.Passed()
}

// explain runs the counterexample once more, for the report, even after Ctrl-C.
func (s *search) explain(t *trial) result.Case {
	c := s.NewCase("counterexample", t.input, t.answer)
	s.Problem.Cases = []problem.Case{*c.Case}
	again, err := s.Run(context.WithoutCancel(s.ctx), s.solution, c, engine.RunOptions{Detail: true})
	if err == nil && again.Verdict == t.result.Verdict {
		return again
	}
	s.doubt("Run again on this input, the solution got %s. It may read uninitialised memory, use randomness, or be close to a limit.", again.Verdict)
	t.result.Name = c.Name
	return t.result
}
