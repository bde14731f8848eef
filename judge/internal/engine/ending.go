package engine

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// ending gives the verdict on a run that did not end well, and otherwise none.
func (t *trial) ending() (problem.Verdict, string) {
	u, l, language := t.usage, t.limits, t.entrant.Language
	said := func(marks []string) bool {
		return (!u.OK() || t.threadDied) && slices.ContainsFunc(marks, func(m string) bool { return strings.Contains(u.Stderr, m) })
	}
	overflow := u.StackOverflow || said(language.StackOverflow)
	switch {
	case u.Exceeded == sandbox.OutputLimit || t.output.size > l.Output:
		return problem.OLE, fmt.Sprintf("more than %v of output", l.Output)
	case u.Exceeded == sandbox.DiskLimit:
		return problem.OLE, fmt.Sprintf("too many files, or more than %v in them", scratchSpace+l.Output)
	case u.Exceeded == sandbox.MemoryLimit && overflow:
		return problem.MLE, fmt.Sprintf("stack overflow: the stack took the whole %v", l.Memory)
	case u.Exceeded == sandbox.MemoryLimit:
		return problem.MLE, fmt.Sprintf("more than %v of memory", l.Memory)
	case said(language.OutOfMemory):
		return problem.MLE, fmt.Sprintf("out of memory under the limit of %v", l.Memory)
	case u.Exceeded == sandbox.CPULimit:
		return problem.TLE, fmt.Sprintf("%s of CPU time, over the limit of %s", duration(u.CPU), duration(l.Time)) + t.denial()
	case u.Exceeded == sandbox.WallLimit:
		return problem.TLE, fmt.Sprintf("wall clock: %s elapsed, over the limit of %s, with %s of CPU time",
			duration(u.Wall), duration(l.Wall()), duration(u.CPU))
	case overflow && slices.Contains(u.Missing, sandbox.Stack):
		return problem.JE, "the stack overflowed below the memory limit; the judge needs " + sandbox.Stack.Needs()
	case overflow && t.threadDied:
		return problem.RE, "stack overflow in a thread"
	case overflow && !u.OK():
		return problem.RE, "stack overflow (" + u.Ending() + ")"
	case !u.OK():
		message := u.Ending()
		if failureLine().MatchString(u.Stderr) {
			message += ": " + lastWords(t.entrant.built.Rename(u.Stderr))
		}
		return problem.RE, message + t.denial()
	case t.files.missing != "":
		return problem.WA, t.files.missing
	}
	return "", ""
}

func (t *trial) denial() string {
	if t.usage.Denied == "" {
		return ""
	}
	return fmt.Sprintf("; it tried to %s, which is not allowed", t.usage.Denied)
}

// failureLine matches the lines in which the runtimes name a failure.
var failureLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(Assertion [` + "`" + `'].*|runtime error: .*|AddressSanitizer: [\w-]+|what\(\): .*|^panic: .*|^fatal error: .*|` +
		`panicked at .*|^(?:Exception in thread "[^"]*" )?[\w.]*(?:Error|Exception)\b.*)`)
})

// machineFault finds the failures that are not the solution's after all.
func (t *trial) machineFault() error {
	var disk unix.Statfs_t
	switch err := unix.Statfs(t.dir, &disk); {
	case err != nil || !t.entrant.built.Intact():
		return errCacheLost
	case disk.Blocks > 0 && problem.Size(disk.Bavail)*problem.Size(disk.Bsize) < 64*problem.KiB && t.files.used(t.dir):
		return errors.New("the disk that holds the cache is full")
	}
	return nil
}

// duration rounds up, so that a time over a limit never reads as the limit.
func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%g ms", math.Ceil(float64(d)/1e5)/10)
	}
	return fmt.Sprintf("%g s", math.Ceil(float64(d)/1e6)/1000)
}
