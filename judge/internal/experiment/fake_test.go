package experiment

import (
	"context"
	"errors"
	"io"
	"strconv"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A program gives the time and the output of its nth run on an input.
type program func(input string, n int) (cpu result.Millis, output string)

// steady is right, and takes a fixed time on each of the cases "0", "1", ...
func steady(times ...result.Millis) program {
	return func(input string, _ int) (result.Millis, string) {
		i, _ := strconv.Atoi(input)
		return times[i], "right"
	}
}

// A fake is an engine with fixed timings. Its generator prints the size.
type fake struct {
	problem  problem.Problem
	programs map[string]program
	runs     map[[2]string]int
	// order lists the solution of each run.
	order []string
	// stopAfter, unless zero, is the number of runs before an interruption.
	stopAfter int
	// largest, unless zero, is the last size that can be generated.
	largest int
}

const (
	fakeLimit = 100 * time.Millisecond
	fakeCap   = time.Second
)

// newFake names the programs a, b, c and so on.
func newFake(cases int, programs ...program) (*fake, *lab) {
	f := &fake{programs: map[string]program{}, runs: map[[2]string]int{}}
	prepared := &engine.PreparedProblem{Problem: &f.problem}
	for i, p := range programs {
		name := string(rune('a' + i))
		f.programs[name] = p
		source := problem.Program{Name: name, Path: name, Language: &problem.Language{}}
		prepared.Solutions = append(prepared.Solutions, &engine.BuiltSolution{Program: source})
	}
	for i := range cases {
		prepared.Cases = append(prepared.Cases, newCase(strconv.Itoa(i), strconv.Itoa(i), new("right")))
	}
	return f, &lab{prepared: prepared, runner: f, observer: f, cap: fakeCap, metric: result.CPUTime}
}

func (f *fake) Run(_ context.Context, t *engine.BuiltSolution, c *engine.Case, o engine.RunOptions) (result.Case, error) {
	if f.stopAfter > 0 && len(f.order) >= f.stopAfter {
		return result.Case{}, context.Canceled
	}
	key := [2]string{t.Name, c.Input.Text}
	cpu, output := f.programs[t.Name](c.Input.Text, f.runs[key])
	f.runs[key]++
	f.order = append(f.order, t.Name)
	res := result.Case{Name: c.Name, Verdict: problem.AC, CPU: cpu, Wall: cpu, Counts: result.Counts{"steps": int64(1000 * cpu)}}
	switch {
	case cpu.Duration() > o.Time:
		res.Verdict, res.CPU = problem.TLE, result.MillisOf(o.Time)
	case c.Answer == nil:
		res.Verdict = problem.Unchecked
	case c.Answer.Text != output:
		res.Verdict = problem.WA
	}
	if res.Unexpected = res.Verdict.Failed(); o.Output != nil {
		io.WriteString(o.Output, output)
	}
	return res, nil
}

// CountInstructions gives a million for each millisecond.
func (*fake) CountInstructions(_ context.Context, _ *engine.BuiltSolution, _ *engine.Case, cpu time.Duration) (int64, error) {
	return int64(cpu), nil
}

func (*fake) Limits(*engine.BuiltSolution, *engine.Case) problem.Limits {
	return problem.Limits{Time: fakeLimit}
}

func (f *fake) MakeCase(_ context.Context, request engine.CaseRequest) (*engine.Case, error) {
	if request.Generate != nil {
		request.Input = request.Generate[1]
		if size, _ := strconv.Atoi(request.Input); f.largest > 0 && size > f.largest {
			return nil, errors.New("too large")
		}
	}
	if request.Solve && f.problem.Reference != nil {
		request.Answer = new("right")
	}
	return newCase(request.Name, request.Input, request.Answer), nil
}

func newCase(name, input string, answer *string) *engine.Case {
	c := &problem.Case{Name: name, Input: problem.Data{Text: input}}
	if answer != nil {
		c.Answer = &problem.Data{Text: *answer}
	}
	return &engine.Case{Case: c}
}

func (*fake) Update(int, int, int, string) {}
func (*fake) Notice(diag.Diagnostic)       {}
