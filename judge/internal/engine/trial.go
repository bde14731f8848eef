package engine

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// A trial is one run of a solution on a case.
type trial struct {
	*Ready
	ctx     context.Context
	slot    *slot
	entrant *Entrant
	kase    *Case
	limits  problem.Limits
	// unchecked is set when only the output is wanted.
	unchecked bool

	// dir is the working folder.
	dir    string
	usage  sandbox.Usage
	output output
	files  fileUse
	// hosted is the interactor's judgement; hostFirst says that it stands
	// whatever became of the solution.
	hosted     *check.Judgement
	hostFirst  bool
	difference *check.Difference
	// threadDied is set when a wrong output follows the death of a thread.
	threadDied bool
}

// RunOptions vary one run.
type RunOptions struct {
	// Time, unless zero, replaces the time limit.
	Time time.Duration
	// Detail asks for the detail of a failure.
	Detail bool
	// Output, unless nil, receives the output of a run that passed.
	Output io.Writer
	// Unchecked leaves the output unchecked, even if there is a checker.
	Unchecked bool
}

// Run judges a solution, which must have been built, on a case. A fault of the
// judge is the verdict JE; the only error is that of ctx. Runs that are asked
// for one at a time run alone.
func (r *Ready) Run(ctx context.Context, t *Entrant, c *Case, o RunOptions) (res result.Case, err error) {
	err = r.engine.slots.with(ctx, func(s *slot) error {
		res, err = r.run(ctx, s, t, c, o, func(res *result.Case) depth {
			if o.Detail && res.Verdict.Failed() {
				return full
			}
			return none
		})
		return err
	})
	return res, err
}

// run asks how much detail to keep once the verdict is known.
func (r *Ready) run(ctx context.Context, s *slot, t *Entrant, c *Case, o RunOptions, want func(*result.Case) depth) (result.Case, error) {
	err := r.open(c)
	run := &trial{Ready: r, ctx: ctx, slot: s, entrant: t, kase: c, limits: r.Limits(t, c), unchecked: o.Unchecked}
	defer run.close()
	if o.Time > 0 {
		run.limits.Time = o.Time
	}
	var j check.Judgement
	if err == nil {
		j, err = run.judge()
	}
	if err == nil && j.Verdict.Passed() && o.Output != nil {
		err = run.output.writeTo(o.Output)
	}
	// What interrupted the judge may have hit the run too.
	if ctx.Err() != nil && (err != nil || j.Verdict.Failed()) {
		return result.Case{}, ctx.Err()
	}
	if err != nil {
		j = check.Judgement{Verdict: problem.JE, Message: err.Error()}
	}
	u := run.usage
	res := result.Case{
		Name: c.Name, Verdict: j.Verdict, Message: text.Valid(j.Message), Fraction: j.Fraction, Points: j.Points,
		CPU: result.MillisOf(u.CPU), Wall: result.MillisOf(u.Wall), Memory: result.KiBOf(u.Memory), MemoryAtMost: u.MemoryAtMost,
		TimeLimit: result.MillisOf(run.limits.Time), MemoryLimit: result.KiBOf(run.limits.Memory),
		Counts: u.Counts, Unexpected: !t.Expect.Permits(c.Name, j.Verdict),
	}
	if d := want(&res); d != none && c.input != nil {
		res.Detail = run.detail(res.Verdict, d)
	}
	return res, nil
}

func (t *trial) close() {
	t.output.close()
	t.slot.clean()
}

func (t *trial) judge() (j check.Judgement, err error) {
	if err := t.execute(); err != nil {
		return j, err
	}
	if t.usage.MayBeFromOutside() && !t.hostFirst {
		t.close()
		if err := t.execute(); err != nil {
			return j, err
		}
	}
	if t.hosted != nil && t.hostFirst && t.hosted.Verdict.Failed() {
		return *t.hosted, nil
	}
	if j.Verdict, j.Message = t.ending(); j.Verdict == "" {
		j, err = t.check()
		// Python and Java exit 0 after a thread has run out of heap or stack.
		if t.threadDied = j.Verdict == problem.WA && strings.Contains(t.usage.Stderr, "Exception in thread"); t.threadDied {
			if verdict, message := t.ending(); verdict != "" {
				j = check.Judgement{Verdict: verdict, Message: message}
			}
		}
	}
	if err == nil && j.Verdict.Failed() {
		err = t.machineFault()
	}
	return j, err
}

// command fills the working folder, and says what to give on stdin.
func (t *trial) command() (c sandbox.Command, stdin *datum, err error) {
	if t.dir, err = t.slot.Dir(); err != nil {
		return c, nil, err
	}
	c = t.entrant.built.Command(t.limits.Memory)
	c.Args, c.Limits = slices.Concat(c.Args, t.kase.Args), t.sandboxLimits()
	stdin, err = t.placeFiles()
	return c, stdin, err
}

// execute runs the solution, and leaves its usage and output in the trial.
func (t *trial) execute() error {
	c, input, err := t.command()
	if err != nil {
		return err
	}
	if t.interactor != nil {
		_, err := t.interact(c, false)
		return err
	}
	if t.output, t.usage, err = t.engine.execute(t.ctx, t.slot, t.entrant.built, c, input); err != nil {
		return err
	}
	return t.collectFiles()
}

// scratchSpace is what a solution may keep on disk, beside its input and output.
const scratchSpace = 256 * problem.MiB

func (t *trial) sandboxLimits() sandbox.Limits {
	l := t.limits
	return sandbox.Limits{CPU: l.Time, Wall: l.Wall(), Memory: l.Memory, Output: l.Output, Disk: scratchSpace + l.Output + 2*t.kase.input.size}
}

// check judges the output of a run that ended well.
func (t *trial) check() (j check.Judgement, err error) {
	c := t.kase
	switch {
	case t.hosted != nil && (t.hosted.Verdict != problem.AC || len(t.checkers) == 0):
		return *t.hosted, nil
	case len(t.checkers) > 0 && !t.unchecked:
		return t.callCheckers()
	case t.unchecked || c.answer == nil || c.derived && t.entrant.Path == t.reference.Path:
		return check.Judgement{Verdict: problem.Unchecked}, nil
	}
	err = c.answer.read(func(answer io.Reader) error {
		t.difference, err = check.Compare(t.output.reader(), answer, c.Comparison)
		return err
	})
	if d := t.difference; d != nil {
		return check.Judgement{Verdict: d.Verdict, Message: t.describeDifference()}, err
	}
	return check.Judgement{Verdict: problem.AC}, err
}

func (t *trial) describeDifference() string {
	if note := t.streamMistake(); note != "" {
		return note
	}
	var which string
	t.kase.input.read(func(input io.Reader) error {
		return t.kase.answer.read(func(answer io.Reader) error {
			which = check.WhichTest(input, answer, t.difference)
			return nil
		})
	})
	if which != "" {
		return t.difference.Message + " (" + which + ")"
	}
	return t.difference.Message
}
