package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// stage puts copies of the case in a worker's folder, which is all that a
// checker can read.
func (t *trial) stage(dir string, c *checker) (check.Call, error) {
	call := check.Call{
		Protocol: c.protocol, Assumed: c.assumed, Interactive: c == t.interactor, Extra: t.kase.CheckerArgs,
		Input: dir + "/input", Output: dir + "/output", Answer: dir + "/answer", Feedback: dir + "/feedback",
	}
	err := errors.Join(t.kase.input.save(call.Input), cmp.Or(t.kase.answer, nothing).save(call.Answer))
	if call.NeedsFeedback() {
		err = errors.Join(err, os.Mkdir(call.Feedback, 0o700))
	}
	return call, err
}

func (t *trial) callCheckers() (j check.Judgement, err error) {
	for _, c := range t.checkers {
		if j, err = t.callChecker(c); err != nil || j.Verdict != problem.AC {
			break
		}
	}
	return j, err
}

func (t *trial) callChecker(c *checker) (j check.Judgement, err error) {
	mistake := t.streamMistake()
	t.slot.Clean()
	w, err := t.slot.Dir()
	if err != nil {
		return j, err
	}
	call, err := t.stage(w, c)
	if err != nil {
		return j, err
	}
	var stdin source = t.output
	if !call.OutputOnStdin() {
		if stdin, err = nothing, save(call.Output, t.output.writeTo); err != nil {
			return j, err
		}
	}
	out, u, err := t.engine.execute(t.ctx, t.slot, c.Executable, t.helperCommand(c.Executable, call.Args()), stdin)
	out.close()
	if j = c.judge(call, u); mistake != "" && j.Verdict.Failed() && j.Verdict != problem.JE {
		j.Message = mistake
	}
	return j, err
}

// judge names the checker in any fault of its own.
func (c *checker) judge(call check.Call, u sandbox.Usage) check.Judgement {
	j := check.Judgement{Verdict: problem.JE}
	if u.Signal == "" && u.Exceeded == sandbox.NoLimit {
		j = call.Judge(u.Exit, c.Rename(u.Stderr))
	} else {
		j.Message = helperFailure(c.Executable, u)
	}
	if j.Verdict == problem.JE {
		j.Message = fmt.Sprintf("the %s %s failed: %s", c.role, c.Name, j.Message)
	}
	return j
}

// interact runs the solution against the interactor. If it records, it leaves
// the trial as it was and returns the end of the dialogue.
func (t *trial) interact(solution sandbox.Command, record bool) (transcript string, err error) {
	partner, err := t.slot.InteractorDir()
	if err != nil {
		return "", err
	}
	c := t.interactor
	call, err := t.stage(partner, c)
	if err != nil {
		return "", err
	}
	host := t.helperCommand(c.Executable, call.Args())
	host.Limits.Wall += solution.Limits.Wall
	o, err := t.slot.Converse(t.ctx, sandbox.Dialogue{Solution: solution, Interactor: host, Record: record,
		Rejects: func(u sandbox.Usage) bool { return c.judge(call, u).Verdict != problem.AC }})
	if err != nil || record {
		return o.Transcript, err
	}
	// Waiting for a slow interactor is not the solution's doing.
	if wall := t.limits.Wall(); o.Solution.Exceeded == sandbox.WallLimit && o.Interactor.CPU > wall/4 && solution.Limits.Wall == wall {
		t.slot.clean()
		if solution, _, err = t.command(); err != nil {
			return "", err
		}
		solution.Limits.Wall += host.Limits.CPU + 4*o.Interactor.Wall
		return t.interact(solution, false)
	}
	t.engine.noticeMissing(o.Solution.Missing)
	j := c.judge(call, o.Interactor)
	// An interactor that hangs is at fault whoever ended first. One that only
	// trips over the end of a failed solution's output is not.
	t.usage, t.hosted, t.hostFirst = o.Solution, &j, o.InteractorFirst || o.Interactor.Exceeded != sandbox.NoLimit
	if len(t.checkers) == 0 {
		return "", nil
	}
	// The checkers judge what the interactor wrote.
	f, err := openLeftFile(call.Output)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil {
		t.output, err = t.slot.outputOf(f)
	}
	return "", err
}
