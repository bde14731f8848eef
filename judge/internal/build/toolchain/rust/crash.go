package rust

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

var (
	panicked    = toolchain.Pattern(`thread '.*' (?:\(\d+\) )?(panicked at .*:\d+:\d+:?)$`)
	outOfMemory = toolchain.Pattern(`memory allocation of \d+ bytes failed$`)
)

func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := slices.DeleteFunc(e.Lines(), func(line string) bool { return strings.HasPrefix(line, "note: run with ") })
	if len(lines) == 0 {
		return toolchain.Crash{}
	}
	last := lines[len(lines)-1]
	switch {
	case e.Aborted() && outOfMemory().MatchString(last):
		return toolchain.Crash{Kind: toolchain.OutOfMemory, Summary: outOfMemory().FindString(last)}
	case e.Aborted() && strings.HasPrefix(last, "fatal runtime error: stack overflow"):
		return toolchain.Crash{Kind: toolchain.StackOverflow, Summary: last}
	case !e.Aborted() && !e.Exited(101) && !e.Exited(0):
		return toolchain.Crash{}
	}
	// Later panics follow from the first, as when main unwraps the result of a thread.
	start := slices.IndexFunc(lines, panicked().MatchString)
	if start < 0 {
		return toolchain.Crash{}
	}
	summary := panicked().FindStringSubmatch(lines[start])[1]
	if strings.HasSuffix(summary, ":") && start+1 < len(lines) {
		summary = "panicked: " + lines[start+1]
	}
	return toolchain.Crash{Kind: toolchain.Uncaught, InThread: e.Exited(0), Summary: summary, Place: e.PlaceIn(lines[start:], ":"),
		Lines: len(e.Lines()) - start}
}
