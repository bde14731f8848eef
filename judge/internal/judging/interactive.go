package judging

import (
	"context"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// interactive is a problem in which the solution talks to an interactor. The
// verdict is the first of these that applies:
//
//  1. the interactor's JE or rejection, if it did not see the solution's end;
//  2. the solution's own failure;
//  3. the interactor's verdict, or that of what checks its report if that is worse.
type interactive struct{}

func (interactive) Applies(spec *RunSpec) bool { return spec.Interactor != nil }

func (interactive) Judge(ctx context.Context, r sandbox.Runner, spec *RunSpec) (o Outcome, err error) {
	d, err := converse(ctx, r, spec, dialogueOptions{})
	// Waiting for a slow interactor is not the solution's doing.
	if err == nil && d.Solution.Exceeded == sandbox.WallLimit && d.Interactor.CPU > spec.Limits.Wall()/4 {
		r.Clean()
		d, err = converse(ctx, r, spec, dialogueOptions{extraWall: spec.Interactor.Limits.CPU + 4*d.Interactor.Wall})
	}
	if err != nil {
		return o, err
	}
	verdict := spec.Interactor.interpret(d.call, d.Interactor)
	// An interactor that hangs is at fault whoever ended first. One that only
	// trips over the end of a failed solution's output is not.
	independent := d.InteractorFirst || d.Interactor.Exceeded != sandbox.NoLimit
	o = Outcome{Usage: d.Solution, disturbed: d.Stalled}
	if independent && !earnsPoints(verdict) {
		// The solution was stopped for this, and not by any limit.
		o.Judgement, o.Usage.Hindrance = verdict, ""
		return o, spec.Interactor.faultBehind(verdict, d.Interactor)
	}
	o.disturbed = o.disturbed || d.Solution.MayBeFromOutside()
	if judgeEnding(spec, &o) {
		return o, nil
	}
	o.Judgement = verdict
	if earnsPoints(verdict) && (len(spec.Checkers) > 0 || spec.CompareReport) {
		if err := checkReport(ctx, r, spec, d.call, &o); err != nil {
			return o, err
		}
	}
	if o.Verdict == problem.WA {
		judgeThreads(spec, &o)
	}
	return o, nil
}

// checkReport lowers the interactor's verdict to that on the file that it wrote.
func checkReport(ctx context.Context, r sandbox.Runner, spec *RunSpec, call check.Call, o *Outcome) error {
	if _, err := o.takeOutputFrom(call.Output); err != nil {
		return err
	}
	second, err := checkOutput(ctx, r, spec, o)
	if second.Verdict != problem.Unchecked {
		o.Judgement = lesser(o.Judgement, second)
	}
	return err
}

// Investigate records the dialogue, which would have slowed the run that counts.
func (interactive) Investigate(ctx context.Context, r sandbox.Runner, spec *RunSpec, o *Outcome, effort Effort) {
	if effort == Thorough {
		d, _ := converse(ctx, r, spec, dialogueOptions{record: true})
		o.Transcript = d.Transcript
	}
}

type dialogueOptions struct {
	extraWall time.Duration
	record    bool
}

// A dialogue is one that has ended, and how its interactor was called.
type dialogue struct {
	sandbox.DialogueResult
	call check.Call
}

func converse(ctx context.Context, r sandbox.Runner, spec *RunSpec, options dialogueOptions) (d dialogue, err error) {
	if _, err := fillFolder(r, spec); err != nil {
		return d, err
	}
	dir, err := r.InteractorDir()
	if err != nil {
		return d, err
	}
	checker := spec.Interactor
	if d.call, err = checker.stage(dir, spec); err != nil {
		return d, err
	}
	solution, interactor := spec.solutionCommand(), checker.Program.command(d.call.Args(), checker.Limits)
	solution.Limits.Wall += options.extraWall
	interactor.Limits.Wall += solution.Limits.Wall
	d.DialogueResult, err = r.Converse(ctx, sandbox.Dialogue{
		Solution:   solution,
		Interactor: interactor,
		Rejects:    func(u sandbox.Usage) bool { return !earnsPoints(checker.interpret(d.call, u)) },
		Record:     options.record,
	})
	return d, err
}
