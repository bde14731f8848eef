package gcc

import (
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

// warningFlags turn on what is not on by default. They change no code.
func warningFlags(j toolchain.Job, a abilities) []string {
	isStrict := func(flag string) bool { return strings.HasPrefix(flag, "-Werror") || flag == "-pedantic-errors" }
	if !a.answers || slices.ContainsFunc(slices.Concat(j.Language.Compile, j.Values.Flags), isStrict) {
		return nil
	}
	return []string{"-Wreturn-type", "-Wuninitialized", "-Wformat", "-Warray-bounds"}
}

// asksForWarnings reports whether the user's flags turn any on.
func asksForWarnings(j toolchain.Job) bool {
	return slices.ContainsFunc(slices.Concat(j.Language.Compile, j.Values.Flags), func(flag string) bool {
		return strings.HasPrefix(flag, "-W") && !strings.HasPrefix(flag, "-Wno-") && !strings.Contains(flag, ",") || flag == "-pedantic"
	})
}

var (
	warningLine  = toolchain.Pattern(`^(.+?):(\d+):(?:\d+:)? warning: (.*?)(?: \[-W([^\]]+)\])?$`)
	declaredHere = toolchain.Pattern(`^(.+?):(\d+):\d+: note: .* (?:was )?declared here$`)
	// sameWidth is a format that is wrong in name alone: %lld for a long, or %d for a
	// size that is printed.
	sameWidth = toolchain.Pattern(`type .(long )?long (unsigned )?int( ?\*)?.,.* has type .*long (unsigned )?int|` +
		`type .(unsigned )?int.,.* has type .*long unsigned int.\}?$|specifies type '(int|long|long long)' but .*(long|size_t)`)
)

// kindOf says when one of the warnings that the user did not ask for is shown. Most never are.
func kindOf(option, text string) (kind toolchain.WarningKind, shown bool) {
	switch strings.TrimSuffix(option, "=") {
	case "uninitialized", "div-by-zero", "division-by-zero", "shift-count-overflow", "shift-count-negative",
		"aggressive-loop-optimizations", "return-local-addr", "return-stack-address", "format-insufficient-args":
		return toolchain.Mistake, true
	case "format":
		return toolchain.Mistake, !sameWidth().MatchString(text)
	case "return-type":
		return toolchain.Mistake, !strings.Contains(text, "main") // the old `main()`, with no type
	case "maybe-uninitialized", "sometimes-uninitialized":
		return toolchain.Doubt, true
	case "overflow", "integer-overflow", "constant-conversion", "array-bounds", "format-extra-args":
		return toolchain.Doubt, true
	}
	return 0, false
}

func readWarnings(stderr string, requested bool) (warnings []toolchain.Warning) {
	for line := range strings.SplitSeq(stderr, "\n") {
		// A variable that is passed to the library is warned of there, and declared here.
		if m := declaredHere().FindStringSubmatch(line); m != nil && len(warnings) > 0 {
			if w := &warnings[len(warnings)-1]; w.Uninitialised && w.File != m[1] {
				w.File = m[1]
				w.Line, _ = strconv.Atoi(m[2])
			}
		}
		m := warningLine().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		w := toolchain.Warning{File: m[1], Text: m[3], Uninitialised: strings.HasSuffix(m[4], "uninitialized")}
		w.Line, _ = strconv.Atoi(m[2])
		var shown bool
		if w.Kind, shown = kindOf(m[4], m[3]); requested {
			w.Kind, shown = toolchain.Requested, true
		}
		if shown && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	return warnings
}

var (
	severity = toolchain.Pattern(`^\S.*?: (warning|note|error|fatal error): `)
	// quotation is a line of source, or the marks under it.
	quotation = toolchain.Pattern(`^ *(\d+|\+\+\+)? \|`)
)

// withoutWarnings leaves the errors, each after the lines that lead to it. It knows
// only GCC's way of quoting.
func withoutWarnings(output string) string {
	var kept, leading []string
	inWarning := false
	for line := range strings.SplitSeq(output, "\n") {
		m := severity().FindStringSubmatch(line)
		switch {
		case m != nil && m[1] != "note":
			if inWarning = m[1] == "warning"; !inWarning {
				kept = append(append(kept, leading...), line)
			}
			leading = nil
		case m == nil && !quotation().MatchString(line) || len(leading) > 0 && !inWarning:
			leading = append(leading, line)
		case inWarning:
			leading = nil
		default:
			kept = append(kept, line)
		}
	}
	return strings.Join(append(kept, leading...), "\n")
}
