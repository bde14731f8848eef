package jvm

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

var (
	uncaught    = toolchain.Pattern(`Exception in thread "([^"]*)" ([\pL\pN_$.]+)(: .*)?$`)
	launchFault = toolchain.Pattern(`^Error(: Could not find or load main class| occurred during initialization of VM)`)
)

func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	if e.Exited(3) { // as ExitOnOutOfMemoryError ends it
		if summary, found := toolchain.From(lines[len(lines)-1], "Terminating due to java.lang.OutOfMemoryError"); found {
			return toolchain.Crash{Kind: toolchain.OutOfMemory, Summary: summary}
		}
	}
	if !e.Exited(0) && !e.Exited(1) {
		return toolchain.Crash{}
	}
	if e.Exited(1) && launchFault().MatchString(lines[0]) {
		return toolchain.Crash{Kind: toolchain.Uncaught, Summary: lines[0]}
	}
	// Later exceptions follow from the first.
	start := slices.IndexFunc(lines, uncaught().MatchString)
	if start < 0 {
		return toolchain.Crash{}
	}
	m := uncaught().FindStringSubmatch(lines[start])
	frames := slices.DeleteFunc(slices.Clone(lines[start:]), func(line string) bool { return !strings.HasPrefix(line, "\tat ") })
	if e.Exited(0) && (m[1] == "main" || len(frames) == 0) {
		return toolchain.Crash{}
	}
	crash := toolchain.Crash{Kind: toolchain.Uncaught, InThread: e.Exited(0), Summary: m[2] + m[3], Place: e.PlaceIn(frames, ":")}
	crash.Lines = len(lines) - start
	switch m[2] {
	case "java.lang.OutOfMemoryError":
		crash.Kind = toolchain.OutOfMemory
	case "java.lang.StackOverflowError":
		crash.Kind, crash.Function = toolchain.StackOverflow, e.CalleeIn(frames)
	}
	return crash
}
