package judging

import (
	"fmt"
	"math"
	"slices"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// judgeEnding gives the verdict on a solution that passed a limit or died, and
// reports whether it did.
func judgeEnding(spec *RunSpec, o *Outcome) (failed bool) {
	u, l := o.Usage, spec.Limits
	if u.OK() && o.Output.Size <= l.Output {
		return false
	}
	o.Crash = spec.Solution.executable.Crash(u)
	overflow := u.StackOverflow || o.Crash.Kind == build.StackOverflow
	switch {
	case u.Exceeded == sandbox.OutputLimit || o.Output.Size > l.Output:
		o.decide(problem.OLE, "more than %v of output", l.Output)
	case u.Exceeded == sandbox.DiskLimit:
		o.decide(problem.OLE, "too many files, or more than %v in them", scratchSpace+l.Output)
	case u.Exceeded == sandbox.MemoryLimit && overflow:
		o.decide(problem.MLE, "stack overflow: the stack took the whole %v", l.Memory)
	case u.Exceeded == sandbox.MemoryLimit:
		o.decide(problem.MLE, "more than %v of memory", l.Memory)
	case o.Crash.Kind == build.OutOfMemory:
		o.decide(problem.MLE, "out of memory under the limit of %v", l.Memory)
	case u.Exceeded == sandbox.CPULimit:
		o.decide(problem.TLE, "%s of CPU time, over the limit of %s%s", formatTime(u.CPU), formatTime(l.Time), denial(u))
	case u.Exceeded == sandbox.WallLimit:
		o.decide(problem.TLE, "wall clock: %s elapsed, over the limit of %s, with %s of CPU time",
			formatTime(u.Wall), formatTime(l.Wall()), formatTime(u.CPU))
	case overflow && slices.Contains(u.Missing, sandbox.Stack):
		o.decide(problem.JE, "the stack overflowed below the memory limit; the judge needs %s", sandbox.Stack.Needs())
	case overflow:
		o.decide(problem.RE, "stack overflow (%s)", u.Ending())
	case o.Crash.Summary != "":
		o.decide(problem.RE, "%s: %s%s", u.Ending(), text.Clip(o.Crash.Summary, maxQuote), denial(u))
	default:
		o.decide(problem.RE, "%s%s", u.Ending(), denial(u))
	}
	return true
}

// judgeThreads replaces the verdict on a wrong output if a thread had run out of
// heap or stack, after which Python and Java still exit 0. It reports whether it did.
func judgeThreads(spec *RunSpec, o *Outcome) (replaced bool) {
	o.Crash = spec.Solution.executable.Crash(o.Usage)
	switch {
	case o.Crash.Kind == build.OutOfMemory:
		o.decide(problem.MLE, "out of memory under the limit of %v", spec.Limits.Memory)
	case o.Crash.Kind == build.StackOverflow:
		o.decide(problem.RE, "stack overflow in a thread")
	default:
		return false
	}
	return true
}

func (o *Outcome) decide(v problem.Verdict, format string, args ...any) {
	o.Judgement = check.Judgement{Verdict: v, Message: fmt.Sprintf(format, args...)}
}

func denial(u sandbox.Usage) string {
	if u.Denied == "" {
		return ""
	}
	return fmt.Sprintf("; it tried to %s, which is not allowed", u.Denied)
}

// formatTime rounds up, so that a time over a limit never reads as the limit.
func formatTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%g ms", math.Ceil(float64(d)/1e5)/10)
	}
	return fmt.Sprintf("%g s", math.Ceil(float64(d)/1e6)/1000)
}
