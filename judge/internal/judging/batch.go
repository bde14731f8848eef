package judging

import (
	"context"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// batch is the usual kind of problem: the solution reads an input, writes an
// output and ends, and then the output is checked.
type batch struct{}

func (batch) Applies(*RunSpec) bool { return true }

func (batch) Judge(ctx context.Context, r sandbox.Runner, spec *RunSpec) (o Outcome, err error) {
	folder, err := fillFolder(r, spec)
	if err != nil {
		return o, err
	}
	res, err := runOn(ctx, r, spec.solutionCommand(), folder.stdin())
	if err != nil {
		return o, err
	}
	o = Outcome{Usage: res.Usage, Output: res.Stdout, disturbed: res.MayBeFromOutside()}
	mistake, err := folder.collectOutput(&o)
	if err != nil || judgeEnding(spec, &o) {
		return o, err
	}
	if mistake.noOutputFile {
		o.Judgement = check.Judgement{Verdict: problem.WA, Message: mistake.message}
		return o, nil
	}
	if o.Judgement, err = checkOutput(ctx, r, spec, &o); err != nil {
		return o, err
	}
	if o.Verdict == problem.WA || o.Verdict == problem.PE {
		if !judgeThreads(spec, &o) && mistake.message != "" {
			o.Message = mistake.message
		}
	}
	return o, nil
}

// probeTime is enough for a program to start reading.
const probeTime = 500 * time.Millisecond

// Investigate finds out whether a solution that should read a file reads standard
// input instead, by giving it the input there too.
func (batch) Investigate(ctx context.Context, r sandbox.Runner, spec *RunSpec, o *Outcome, _ Effort) {
	if spec.Files.Input == "" || !o.Verdict.Failed() || o.Verdict == problem.JE {
		return
	}
	if _, err := fillFolder(r, spec); err != nil {
		return
	}
	c := spec.solutionCommand()
	c.Limits.CPU, c.Limits.Wall = min(c.Limits.CPU, probeTime), min(c.Limits.Wall, 4*probeTime)
	res, _ := runOn(ctx, r, c, spec.Input)
	res.Stdout.Close()
	if name := spec.Files.Input; res.ReadStdin {
		o.hint("The input is in "+name+", not on standard input", `Use freopen("`+name+`", "r", stdin)`)
	}
}
