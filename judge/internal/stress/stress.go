// Package stress looks for an input that a solution gets wrong, and shrinks it.
//
// Each run's seed and size follow from its number, and of the runs that fail the
// lowest counts. The finding therefore depends on the first seed alone, not on
// the number of cores or the order in which runs end.
package stress

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kballard/go-shellquote"

	"batchjudge/judge/internal/diag"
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
	// Slowest looks for the input that takes longest, and not for a wrong answer.
	Slowest bool
}

// runsPerSize is how many runs a size gets before the next has its turn.
const runsPerSize = 50

// A Finding is all that a search found.
type Finding struct {
	Problem result.Problem
	Stress  result.Stress
	// Input and Answer are the exact bytes of what was found. Answer is nil
	// without a reference.
	Input  string
	Answer *string
	// Repeatable is set when the same seed gives the same inputs.
	Repeatable bool

	slowestRun result.Case
}

// An attempt is an input, and what became of it.
type attempt struct {
	seed   int64
	size   int
	input  string
	answer *string
	result result.Case
	// err is a failure that is not the solution's.
	err error
}

type search struct {
	options  Options
	ctx      context.Context
	engine   *engine.Engine
	problem  *problem.Problem
	prepared *engine.PreparedProblem
	solution *engine.BuiltSolution
	sizes    []int
	// solves is set when the reference supplies answers.
	solves bool
	doubts []string
}

// Run searches for a counterexample to the one solution of the problem that is not
// its reference. It fails only if there is nothing to search.
func Run(ctx context.Context, e *engine.Engine, p *problem.Problem, o Options) (Finding, error) {
	subject, err := subjectOf(p)
	if err != nil {
		return Finding{}, err
	}
	// Whatever is expected of it on the problem's cases, any failure here is a finding.
	subject.Expect = problem.Expectation{}
	prepared, err := e.Prepare(ctx, p.With([]problem.Solution{subject}), engine.Needs{OwnCases: true, FastHelpers: true})
	s := &search{options: o, ctx: ctx, engine: e, problem: p, prepared: prepared, solution: prepared.Solutions[0], sizes: p.Sizes}
	f := Finding{Stress: result.Stress{Seed: o.Seed}}
	var cases []result.Case
	if err == nil && s.solution.Err == nil {
		cases, err = s.run(&f)
	}
	f.Problem, f.Stress.Doubts = prepared.Describe(err), s.doubts
	f.Problem.Partial, f.Problem.Solutions = true, []result.Solution{}
	if cases != nil || s.solution.Err != nil {
		f.Problem.Solutions = append(f.Problem.Solutions, prepared.Record(s.solution, cases))
	}
	return f, nil
}

func subjectOf(p *problem.Problem) (problem.Solution, error) {
	solutions := p.Solutions
	if len(solutions) > 1 && p.Reference != nil {
		solutions = slices.DeleteFunc(slices.Clone(solutions), func(s problem.Solution) bool { return s.Path == p.Reference.Path })
	}
	var cause, fix string
	switch {
	case len(solutions) == 0:
		cause, fix = p.ID+" has no solution", "Name a source file after the problem"
	case len(solutions) > 1:
		cause = fmt.Sprintf("stress takes one solution, and there are %d", len(solutions))
		fix = "Name one, as in " + strings.Join(solutions[0].Target, " ") + "; the right one goes in --reference"
	case p.Generator == nil:
		cause = p.ID + " has no generator"
		fix = "Name one with --generator FILE, or start one with: judge new " + shellquote.Join(nameForNew(p, solutions[0])) + " --stress"
	default:
		return solutions[0], nil
	}
	return problem.Solution{}, diag.New(diag.BadInput, cause, fix)
}

// nameForNew is a bare source's own path, and otherwise the problem's id.
func nameForNew(p *problem.Problem, s problem.Solution) string {
	inWorkspace := len(s.Target) == 0 || s.Target[0] == p.ID+"/"+s.Name
	if inWorkspace || filepath.Base(s.Target[0]) != filepath.Base(s.Path) {
		return p.ID
	}
	return s.Target[0]
}

func (s *search) doubt(format string, args ...any) {
	s.doubts = append(s.doubts, fmt.Sprintf(format, args...))
}

func (s *search) run(f *Finding) ([]result.Case, error) {
	if len(s.sizes) == 0 {
		// A brute force can still try every permutation of ten.
		s.sizes = []int{1, 2, 3, 4, 5, 6, 8, 10}
	}
	f.Repeatable = s.probeGenerator()
	var t *attempt
	if s.options.Slowest {
		if len(s.problem.Sizes) == 0 {
			s.doubt("No size above %d was tried. Give the largest with --sizes.", s.sizes[len(s.sizes)-1])
		}
		if t = s.findSlowest(f); f.Stress.Slowest != nil {
			return []result.Case{f.slowestRun}, nil
		}
		if t == nil || s.ctx.Err() != nil {
			return nil, nil
		}
		f.Repeatable = false
	} else {
		s.chooseReference()
		f.Stress.Runs, t = s.find()
	}
	runs := f.Stress.Runs
	if t == nil {
		if reached := (runs + runsPerSize - 1) / runsPerSize; runs > 0 && (reached < len(s.sizes) || len(s.problem.Sizes) == 0) {
			s.doubt("No size above %d was tried. Choose others with --sizes.", s.sizes[min(reached, len(s.sizes))-1])
		}
		return nil, nil
	}
	if t.err != nil {
		fault := diag.From(t.err)
		fault.Fix = fmt.Sprintf("That was at seed %d, size %d, and is not the solution's fault. %s", t.seed, t.size,
			cmp.Or(fault.Fix, "If the size is to blame, choose others with --sizes"))
		return nil, fault
	}
	foundBytes := len(t.input)
	t = s.reduce(t, s.options.Seed+int64(runs))
	f.Input, f.Answer = t.input, t.answer
	f.Stress.Counterexample = &result.Counterexample{Input: text.Valid(t.input), Verdict: t.result.Verdict, Seed: t.seed, Size: t.size, FoundBytes: foundBytes}
	if t.answer != nil {
		f.Stress.Counterexample.Output = text.Valid(*t.answer)
	}
	return []result.Case{s.explain(t)}, nil
}

func (s *search) chooseReference() {
	checked := s.problem.JudgedByProgram()
	itself := s.problem.Reference != nil && s.problem.Reference.Path == s.solution.Path
	s.solves = s.problem.Reference != nil && s.problem.OutputIsAnswer() && (checked || !itself)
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
		input, err := s.generate(s.options.Seed+offset, size)
		if err != nil {
			return true // the search will meet the failure, and report it
		}
		if inputs = append(inputs, input); input != inputs[0] {
			break
		}
	}
	switch {
	case inputs[0] != inputs[1]:
		s.doubt("The generator ignores its seed: one seed gave two inputs, so no run can be repeated. Seed it from its arguments.")
	case inputs[0] == inputs[len(inputs)-1]:
		s.doubt("The generator ignores its seed: every seed gave the same input at size %d. Seed it from its arguments.", size)
	default:
		return true
	}
	return false
}

func (s *search) generate(seed int64, size int) (input string, err error) {
	c, err := s.prepared.MakeCase(s.ctx, engine.CaseRequest{Generate: s.problem.ArgumentsFor(seed, size)})
	return c.Input.Text, err
}

// within says whether a search that began then may make its run of index i.
func (s *search) within(start time.Time) func(i int) bool {
	o := s.options
	return func(i int) bool {
		return s.ctx.Err() == nil && (o.Runs == 0 || i < o.Runs) && (o.Duration == 0 || time.Since(start) < o.Duration)
	}
}

// find returns the number of runs up to the first that went wrong, if one did.
func (s *search) find() (runs int, t *attempt) {
	var done atomic.Int64
	runs, t = s.firstConfirmed(s.within(time.Now()), func(i int) *attempt {
		size := s.sizes[i/runsPerSize%len(s.sizes)]
		defer func() { s.engine.Observer.Update(int(done.Add(1)), s.options.Runs, 0, "size "+strconv.Itoa(size)) }()
		// An illegal input that passes does no harm, so few need the validator.
		return s.tryGenerated(s.options.Seed+int64(i), size, i%runsPerSize == 0)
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
func (s *search) firstConfirmed(more func(int) bool, try func(int) *attempt) (int, *attempt) {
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

// tryGenerated returns nil if all went well. An input that fails is validated even
// if validate is not set.
func (s *search) tryGenerated(seed int64, size int, validate bool) *attempt {
	t := &attempt{seed: seed, size: size}
	if s.passes(t, engine.CaseRequest{Generate: s.problem.ArgumentsFor(seed, size), Validate: validate}) {
		return nil
	}
	if !validate && (t.err == nil || t.input != "") {
		if _, err := s.prepared.MakeCase(s.ctx, engine.CaseRequest{Input: t.input, Validate: true}); err != nil {
			t.err = err
		}
	}
	if diag.Is(t.err, diag.InvalidCase) {
		t.err = diag.New(diag.HelperFailed, fmt.Sprintf("on an input from the generator %s, %v", s.problem.Generator.Name, t.err), "")
	}
	return t
}

// passes makes a case, judges the solution on it, and fills in the attempt.
func (s *search) passes(t *attempt, request engine.CaseRequest) bool {
	request.Solve = s.solves
	c, err := s.prepared.MakeCase(s.ctx, request)
	t.input, t.err = c.Input.Text, err
	if c.Answer != nil {
		t.answer = &c.Answer.Text
	}
	if t.err == nil {
		t.result, t.err = s.prepared.Run(s.ctx, s.solution, c, engine.RunOptions{})
	}
	if t.result.Verdict == problem.JE {
		t.err = diag.New(diag.HelperFailed, t.result.Message, "")
	}
	return t.err == nil && t.result.Verdict.Passed()
}

// explain runs the counterexample once more, for the report, even after Ctrl-C.
func (s *search) explain(t *attempt) result.Case {
	const name = "counterexample"
	ctx := context.WithoutCancel(s.ctx)
	var again result.Case
	if c, err := s.prepared.MakeCase(ctx, engine.CaseRequest{Name: name, Input: t.input, Answer: t.answer}); err == nil {
		again, _ = s.prepared.Run(ctx, s.solution, c, engine.RunOptions{Detail: true})
	}
	if again.Verdict == t.result.Verdict {
		return again
	}
	s.doubt("Run again on this input, the solution got %s. It may read uninitialised memory, use randomness, or be close to a limit.", again.Verdict)
	t.result.Name = name
	return t.result
}
