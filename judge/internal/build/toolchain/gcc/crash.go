package gcc

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	switch {
	case e.Aborted():
		return abortReport(e, lines)
	case !e.Exited(1):
		return toolchain.Crash{}
	}
	if crash := addressReport(e, lines); crash.Kind != toolchain.NoCrash {
		return crash
	}
	return undefinedReport(e, lines)
}

var (
	// The first is how libstdc++ ends, and the second how libc++ does.
	terminated = toolchain.Pattern(`terminate called after throwing an instance of '([^\n]*)'(?:\n  (what\(\): .*))?$|` +
		`terminating (?:with|due to) uncaught exception of type (\S+?)(?:: .*)?$`)
	assertion = toolchain.Pattern("Assertion [`'].*' failed\\.$|Assertion failed: .*")
)

// abortReport reads the last words of the C or C++ library before it aborted.
func abortReport(e toolchain.Ending, lines []string) toolchain.Crash {
	end := lines[max(0, len(lines)-2):]
	if m := terminated().FindStringSubmatch(strings.Join(end, "\n")); m != nil {
		crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: cmp.Or(m[2], m[0])}
		if cmp.Or(m[1], m[3]) == "std::bad_alloc" {
			crash.Kind = toolchain.OutOfMemory
		}
		return crash
	}
	last := end[len(end)-1]
	if summary := assertion().FindString(last); summary != "" {
		return toolchain.Crash{Kind: toolchain.Uncaught, Summary: summary, Place: e.PlaceIn([]string{last}, ":")}
	}
	return toolchain.Crash{}
}

var (
	addressStart = toolchain.Pattern(`^==\d+== ?ERROR: AddressSanitizer`)
	addressEnd   = toolchain.Pattern(`^==\d+==ABORTING$`)
	addressKind  = toolchain.Pattern(`^SUMMARY: (AddressSanitizer: ([\w-]+))`)
	frame        = toolchain.Pattern(`^ +#\d+ 0x`)
)

// addressReport reads what AddressSanitizer found.
func addressReport(e toolchain.Ending, lines []string) toolchain.Crash {
	start := toolchain.LastLine(lines, addressStart().MatchString)
	summary := toolchain.LastLine(lines, addressKind().MatchString)
	if start < 0 || summary < start || !addressEnd().MatchString(lines[len(lines)-1]) {
		return toolchain.Crash{}
	}
	m := addressKind().FindStringSubmatch(lines[summary])
	crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: m[1], Place: e.PlaceIn(lines[start:], ":")}
	switch m[2] {
	case "out-of-memory", "allocation-size-too-big":
		crash.Kind = toolchain.OutOfMemory
	case "stack-overflow":
		crash.Kind = toolchain.StackOverflow
	case "ABRT":
		// The library said why, before the sanitizer caught the signal.
		signal := toolchain.LastLine(lines[:start], func(line string) bool { return strings.HasSuffix(line, ":DEADLYSIGNAL") })
		if signal <= 0 {
			break
		}
		if cause := abortReport(e, lines[:signal]); cause.Kind != toolchain.NoCrash {
			crash.Kind, crash.Summary, crash.Place = cause.Kind, cause.Summary, cmp.Or(cause.Place, crash.Place)
		}
	}
	return crash
}

var undefined = toolchain.Pattern(`:\d+:\d+: (runtime error: .*)`)

// undefinedReport reads what UndefinedBehaviorSanitizer found. It ends in a trace.
func undefinedReport(e toolchain.Ending, lines []string) toolchain.Crash {
	start := toolchain.LastLine(lines, undefined().MatchString)
	if start < 0 || !slices.ContainsFunc(lines[start:], frame().MatchString) {
		return toolchain.Crash{}
	}
	summary := undefined().FindStringSubmatch(lines[start])[1]
	return toolchain.Crash{Kind: toolchain.Uncaught, Summary: summary, Place: e.PlaceIn(lines[start:], ":")}
}
