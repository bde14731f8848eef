package judging

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// checkOutput judges the output of a run that ended well.
func checkOutput(ctx context.Context, r sandbox.Runner, spec *RunSpec, o *Outcome) (check.Judgement, error) {
	switch {
	case len(spec.Checkers) > 0:
		return callCheckers(ctx, r, spec, o.Output)
	case spec.Answer == nil:
		return check.Judgement{Verdict: problem.Unchecked}, nil
	}
	err := spec.Answer.Read(func(answer io.Reader) (err error) {
		o.Difference, err = check.Compare(o.Output.Reader(), answer, spec.Comparison)
		return err
	})
	if o.Difference == nil {
		return check.Judgement{Verdict: problem.AC}, err
	}
	return check.Judgement{Verdict: o.Difference.Verdict, Message: describeDifference(spec, o.Difference)}, err
}

func describeDifference(spec *RunSpec, d *check.Difference) string {
	var whichTest string
	spec.Input.Read(func(input io.Reader) error {
		return spec.Answer.Read(func(answer io.Reader) error {
			whichTest = check.WhichTest(input, answer, d)
			return nil
		})
	})
	if whichTest == "" {
		return d.Message
	}
	return d.Message + " (" + whichTest + ")"
}

func callCheckers(ctx context.Context, r sandbox.Runner, spec *RunSpec, output sandbox.Output) (check.Judgement, error) {
	verdict := check.Judgement{Verdict: problem.AC}
	for _, checker := range spec.Checkers {
		next, err := checker.call(ctx, r, spec, output)
		if err != nil {
			return verdict, err
		}
		if verdict = lesser(verdict, next); !earnsPoints(verdict) {
			break
		}
	}
	return verdict, nil
}

// share is the part of a case's points that a judgement gives.
func share(j check.Judgement) float64 {
	switch {
	case j.Verdict == problem.JE:
		return -1
	case j.Fraction != nil:
		return *j.Fraction
	case j.Verdict.Passed():
		return 1
	}
	return 0
}

func earnsPoints(j check.Judgement) bool { return share(j) > 0 }

// lesser joins the judgements of two programs on one run, and drops no score.
func lesser(first, second check.Judgement) check.Judgement {
	if share(first) < share(second) {
		return first
	}
	if second.Verdict.Passed() && first.Points != nil && (second.Points == nil || *first.Points < *second.Points) {
		return first
	}
	return second
}

func (c Checker) call(ctx context.Context, r sandbox.Runner, spec *RunSpec, output sandbox.Output) (check.Judgement, error) {
	r.Clean()
	dir, err := r.Dir()
	if err != nil {
		return check.Judgement{}, err
	}
	call, err := c.stage(dir, spec)
	if err != nil {
		return check.Judgement{}, err
	}
	command := c.Program.command(call.Args(), c.Limits)
	if call.OutputOnStdin() {
		command.Stdin.Content = output.Reader()
	} else if err := fsys.Save(call.Output, output.Reader()); err != nil {
		return check.Judgement{}, err
	}
	res, err := r.Run(ctx, command)
	if err != nil {
		return check.Judgement{}, err
	}
	res.Stdout.Close()
	verdict := c.interpret(call, res.Usage)
	return verdict, c.faultBehind(verdict, res.Usage)
}

// faultBehind returns what, beside the checker, may have caused its JE. Any other
// verdict was given on purpose, though its exit code is not 0.
func (c Checker) faultBehind(j check.Judgement, u sandbox.Usage) error {
	if j.Verdict != problem.JE {
		return nil
	}
	return c.machineFault(u)
}

// stage puts copies of the case in a checker's folder, which is all of the case
// that it can read.
func (c Checker) stage(dir string, spec *RunSpec) (check.Call, error) {
	call := check.Call{
		Protocol:    c.Protocol,
		Interactive: c.Role == AsInteractor,
		Assumed:     c.Assumed,
		Input:       filepath.Join(dir, "input"),
		Output:      filepath.Join(dir, "output"),
		Answer:      filepath.Join(dir, "answer"),
		Feedback:    filepath.Join(dir, "feedback"),
		Extra:       spec.CheckerArgs,
	}
	err := errors.Join(c.Program.workFiles.copyTo(dir), spec.Input.Save(call.Input), spec.Answer.Save(call.Answer))
	if call.NeedsFeedback() {
		err = errors.Join(err, os.Mkdir(call.Feedback, 0o700))
	}
	return call, err
}

// interpret reads a checker's ending, and names the checker in any fault of its own.
func (c Checker) interpret(call check.Call, u sandbox.Usage) check.Judgement {
	j := check.Judgement{Verdict: problem.JE}
	if u.Signal != "" || u.Exceeded != sandbox.NoLimit {
		j.Message = c.describeFailure(u)
	} else {
		ending := check.Ending{Exit: u.Exit, Stderr: c.Program.executable.Rename(u.Stderr)}
		if crash := c.Program.executable.Crash(u); crash.Kind != build.NoCrash && !crash.InThread {
			ending.Crash = c.Program.LastWords(u)
		}
		j = call.Judge(ending)
	}
	if j.Verdict == problem.JE {
		j.Message = fmt.Sprintf("%v failed: %s", c.Helper, j.Message)
	}
	return j
}
