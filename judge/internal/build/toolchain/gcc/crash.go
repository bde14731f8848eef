package gcc

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/build/toolchain/native"
)

func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	switch {
	case e.Aborted():
		return abortReport(e, lines)
	case !e.Exited(1):
		return toolchain.Crash{}
	}
	symbols := native.OpenSymbols(e.Program)
	if crash := addressReport(e, symbols, lines); crash.Kind != toolchain.NoCrash {
		return crash
	}
	if start := toolchain.LastLine(lines, undefined().MatchString); start >= 0 && slices.ContainsFunc(lines[start:], frame().MatchString) {
		return undefinedReport(e, symbols, lines[start:])
	}
	return toolchain.Crash{}
}

var (
	// The first is how libstdc++ ends, and the second how libc++ does.
	terminated = toolchain.Pattern(`terminate called after throwing an instance of '([^\n]*)'(?:\n  what\(\): +(.*))?$|` +
		`terminating (?:with|due to) uncaught exception of type (\S+?)(?:: .*)?$`)
	assertion = toolchain.Pattern("Assertion [`'].*' failed\\.$|Assertion failed: .*")
	// misuse is the report of libstdc++'s debug mode, which wraps its lines.
	misuse  = toolchain.Pattern(`(?s).*\nError: (.*?)\.?\n\nObjects involved in the operation:`)
	subject = toolchain.Pattern(`sequence "this" @ \w+ \{\s*type = std::(?:\w+::)*(\w+)`)
)

// abortReport reads the last words of the C or C++ library before it aborted.
func abortReport(e toolchain.Ending, lines []string) toolchain.Crash {
	if len(lines) == 0 {
		return toolchain.Crash{}
	}
	end := lines[max(0, len(lines)-2):]
	if m := terminated().FindStringSubmatch(strings.Join(end, "\n")); m != nil {
		crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: "throws " + cmp.Or(m[1], m[3]), Lines: 1 + strings.Count(m[0], "\n")}
		if m[2] != "" && m[2] != m[1] {
			crash.Summary += ": " + m[2]
		}
		if cmp.Or(m[1], m[3]) == "std::bad_alloc" {
			crash.Kind = toolchain.OutOfMemory
		}
		return crash
	}
	last := end[len(end)-1]
	if summary := assertion().FindString(last); summary != "" {
		return toolchain.Crash{Kind: toolchain.Uncaught, Summary: describeAssertion(last, summary), Place: e.PlaceIn([]string{last}, ":"), Lines: 1}
	}
	if whole := strings.Join(lines, "\n"); strings.TrimSpace(last) == "}" && misuse().MatchString(whole) {
		return toolchain.Crash{Kind: toolchain.Uncaught, Summary: describeMisuse(whole)}
	}
	return toolchain.Crash{}
}

// libraryAssertion has the class in which one of libstdc++'s own failed.
var libraryAssertion = toolchain.Pattern(`std::(?:\w+::)*(\w+)<.*: Assertion '(!(?:this->)?empty\(\)|__n < this->size\(\)|__pos <= size\(\))' failed`)

func describeAssertion(line, summary string) string {
	m := libraryAssertion().FindStringSubmatch(line)
	switch {
	case m == nil:
		return summary
	case strings.HasPrefix(m[2], "!"):
		return "takes an element from an empty " + strings.TrimPrefix(m[1], "basic_")
	}
	return "an index past the end of a " + strings.TrimPrefix(m[1], "basic_")
}

var badIndex = toolchain.Pattern(`out-of-bounds index (-?\d+), but container only holds (\d+)`)

func describeMisuse(report string) string {
	what, container := strings.Join(strings.Fields(misuse().FindStringSubmatch(report)[1]), " "), "container"
	if m := subject().FindStringSubmatch(report); m != nil {
		container = strings.TrimPrefix(m[1], "basic_")
	}
	switch index := badIndex().FindStringSubmatch(what); {
	case index != nil:
		return "index " + index[1] + " of a " + container + " of " + index[2]
	case strings.Contains(what, "in an empty container"):
		return "takes an element from an empty " + container
	case strings.Contains(what, "irreflexive"):
		return "the comparator says that an element is less than itself; use < in place of <="
	}
	return what
}
