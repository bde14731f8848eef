package golang

import (
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

var goroutineStart = toolchain.Pattern(`^goroutine \d+ .*\]:$`)

// Crash wants status 2, the reason, and then the goroutines' traces.
func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	traces := toolchain.LastLine(lines, goroutineStart().MatchString)
	if !e.Exited(2) || traces < 0 {
		return toolchain.Crash{}
	}
	start := toolchain.LastLine(lines[:traces], func(line string) bool { return reason(line) != "" })
	if start < 0 {
		return toolchain.Crash{}
	}
	crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: reason(lines[start]), Place: e.PlaceIn(lines[start+1:], ":"), Lines: len(lines) - start}
	switch crash.Summary {
	case "fatal error: stack overflow":
		crash.Kind = toolchain.StackOverflow
	case "fatal error: out of memory", "fatal error: runtime: out of memory", "fatal error: runtime: cannot allocate memory":
		crash.Kind = toolchain.OutOfMemory
	}
	return crash
}

// reason passes over the further lines of a panic's value, which are indented.
func reason(line string) string {
	if strings.HasPrefix(line, "\t") {
		return ""
	}
	if rest, found := toolchain.From(line, "panic: "); found {
		return rest
	}
	rest, _ := toolchain.From(line, "fatal error: ")
	return rest
}
