package node

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

var (
	heapFull = toolchain.Pattern(`^FATAL ERROR: .*(JavaScript heap|process) out of memory$|` +
		`^# Fatal (JavaScript out of memory|javascript OOM|process out of memory|process OOM)`)
	// A report starts with a place, the line that is there, and carets under the fault.
	placeLine = toolchain.Pattern(`:\d+$`)
	// It ends with the version or, before Node 17, with the trace or the error's fields.
	lastLine  = toolchain.Pattern(`^(Node\.js v\d+\.\d+\.\d+|    at .*|\})$`)
	caretLine = toolchain.Pattern(`^\s*\^*$`)
)

func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	if e.Aborted() || e.Signal == sandbox.SIGTRAP || e.Signal == sandbox.SIGILL {
		if i := toolchain.LastLine(lines, heapFull().MatchString); i >= 0 {
			return toolchain.Crash{Kind: toolchain.OutOfMemory, Summary: lines[i], Lines: len(lines) - i}
		}
	}
	// Status 7 is a failure within a handler of uncaught exceptions.
	if !e.Exited(1) && !e.Exited(7) || !lastLine().MatchString(lines[len(lines)-1]) {
		return toolchain.Crash{}
	}
	start := len(lines) - 4
	for start >= 0 && !(placeLine().MatchString(lines[start]) && caretLine().MatchString(lines[start+2])) {
		start--
	}
	if start < 0 {
		if last := lines[len(lines)-1]; strings.HasPrefix(last, "Node.js v") {
			return toolchain.Crash{Kind: toolchain.Uncaught, Summary: "an uncaught exception"}
		}
		return toolchain.Crash{}
	}
	crash := uncaught(e, lines[start], lines[start+3:])
	crash.Lines = len(lines) - start
	return crash
}

// uncaught reads the error and its trace, which follow the place where it was thrown.
func uncaught(e toolchain.Ending, thrownAt string, report []string) toolchain.Crash {
	report = slices.DeleteFunc(slices.Clone(report), func(line string) bool { return line == "" })
	crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: report[0]}
	places := append([]string{thrownAt}, report[1:]...)
	for i, line := range places {
		if strings.Contains(line, "file://") { // a module's place is a URL
			path, _ := url.PathUnescape(line)
			places[i] = cmp.Or(path, line)
		}
	}
	crash.Place = e.PlaceIn(places, ":")
	switch {
	case crash.Summary == "RangeError: Maximum call stack size exceeded":
		crash.Kind, crash.Function = toolchain.StackOverflow, e.CalleeIn(places)
	case crash.Summary == "RangeError: Array buffer allocation failed":
		crash.Kind = toolchain.OutOfMemory
	case strings.HasPrefix(crash.Summary, "Error: Cannot find module "), strings.HasPrefix(crash.Summary, "Error [ERR_MODULE_NOT_FOUND]"):
		crash.Advice = toolchain.ImportAdvice
	}
	return crash
}
