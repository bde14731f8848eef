package gcc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/build/toolchain/native"
	"batchjudge/judge/internal/fsys"
)

// checkedRecipe goes on after undefined behaviour, so that a harmless overflow does not
// hide the crash that follows. The library's debug mode says which index was wrong.
// Naming the lines is left to the judge, which is quicker than GCC's way, and unlike
// Clang's starts no process.
func checkedRecipe(fillStack []string, fillHeap byte) toolchain.Recipe {
	return toolchain.Recipe{
		Flags: append([]string{"-O0", "-g1", "-w", "-D_GLIBCXX_DEBUG", "-fsanitize=address,undefined,float-cast-overflow",
			"-fno-sanitize=vptr", "-fno-omit-frame-pointer"}, fillStack...),
		RunEnv: []string{
			fmt.Sprint("ASAN_OPTIONS=", addressOptions, ":symbolize=0:max_malloc_fill_size=1000000000:malloc_fill_byte=", fillHeap),
			"UBSAN_OPTIONS=print_stacktrace=1:symbolize=0",
		},
	}
}

// fillFlag is known from GCC 12 and Clang 8.
const fillFlag = "-ftrivial-auto-var-init="

// The leak checker needs ptrace, which the judge already holds.
const addressOptions = "detect_leaks=0:print_legend=0:handle_abort=1:handle_sigfpe=1:handle_sigill=1"

// Findings implements toolchain.Checker.
func (t Toolchain) Findings(e toolchain.Ending) (found []toolchain.Crash) {
	lines, symbols := e.Lines(), native.OpenSymbols(e.Program)
	for i, line := range lines {
		if undefined().MatchString(line) {
			found = append(found, undefinedReport(e, symbols, lines[i:]))
		}
	}
	if crash := addressReport(e, symbols, lines); crash.Kind != toolchain.NoCrash {
		found = append(found, crash)
	}
	return found
}

var (
	frame = toolchain.Pattern(`^ +#(\d+) 0x`)
	// unnamedFrame has a file and an offset in it.
	unnamedFrame = toolchain.Pattern(` \((/.*)\+0x([0-9a-f]+)\)`)
)

// firstTrace names the program's own frames in a trace that the sanitizer left unnamed.
func firstTrace(e toolchain.Ending, symbols *native.Symbols, lines []string) (frames []toolchain.Frame) {
	start := slices.IndexFunc(lines, frame().MatchString)
	if start < 0 {
		return nil
	}
	for _, line := range lines[start:] {
		if !frame().MatchString(line) {
			break
		}
		if m := unnamedFrame().FindStringSubmatch(line); m != nil && fsys.Real(m[1]) == fsys.Real(e.Program) {
			offset, _ := strconv.ParseUint(m[2], 16, 64)
			frames = append(frames, symbols.FramesAt(offset)...)
		}
	}
	return frames
}

var (
	addressStart = toolchain.Pattern(`^==\d+== ?ERROR: AddressSanitizer`)
	addressEnd   = toolchain.Pattern(`^==\d+==ABORTING$`)
	addressKind  = toolchain.Pattern(`^SUMMARY: AddressSanitizer: ([\w-]+)`)
)

// addressReport reads what AddressSanitizer found.
func addressReport(e toolchain.Ending, symbols *native.Symbols, lines []string) toolchain.Crash {
	start := toolchain.LastLine(lines, addressStart().MatchString)
	summary := toolchain.LastLine(lines, addressKind().MatchString)
	if start < 0 || summary < start || !addressEnd().MatchString(lines[len(lines)-1]) {
		return toolchain.Crash{}
	}
	kind, report := addressKind().FindStringSubmatch(lines[summary])[1], lines[start:]
	crash := toolchain.Crash{
		Kind:    toolchain.Uncaught,
		Summary: describeAccess(kind, strings.Join(report, "\n")),
		Place:   e.PlaceIn(report, ":"),
		Frames:  firstTrace(e, symbols, report),
		Lines:   len(lines) - max(0, start-1),
	}
	signal := toolchain.LastLine(lines[:start], func(line string) bool { return strings.HasSuffix(line, ":DEADLYSIGNAL") })
	if signal >= 0 {
		crash.Lines = len(lines) - signal
	}
	switch kind {
	case "out-of-memory", "allocation-size-too-big":
		crash.Kind = toolchain.OutOfMemory
	case "stack-overflow":
		crash.Kind = toolchain.StackOverflow
	case "ABRT":
		// The library said why, before the sanitizer caught the signal.
		if cause := abortReport(e, lines[:max(0, signal)]); cause.Kind != toolchain.NoCrash {
			crash.Kind, crash.Summary, crash.Place = cause.Kind, cause.Summary, cmp.Or(cause.Place, crash.Place)
			crash.Lines += cause.Lines
		}
	}
	return crash
}

var (
	access   = toolchain.Pattern(`(?m)^(READ|WRITE) of size (\d+)`)
	location = toolchain.Pattern(`is located (\d+) bytes (to the right of|after|to the left of|before) ` +
		`(?:(\d+)-byte region|global variable '([^']*)'.* of size (\d+))`)
	localVariable = toolchain.Pattern(`'([^']*)'.* <== Memory access`)
)

// describeAccess puts one of AddressSanitizer's kinds in plain words.
func describeAccess(kind, report string) string {
	verb, size := "uses", 0
	if m := access().FindStringSubmatch(report); m != nil {
		verb = strings.ToLower(m[1]) + "s"
		size, _ = strconv.Atoi(m[2])
	}
	switch at, local := location().FindStringSubmatch(report), localVariable().FindStringSubmatch(report); {
	case strings.HasSuffix(kind, "flow") && at != nil:
		distance, _ := strconv.Atoi(at[1])
		length, _ := strconv.Atoi(at[3] + at[5])
		side, offset, name := "past the end of", length+distance, cmp.Or(at[4], "a block")
		if at[2] == "to the left of" || at[2] == "before" {
			side, offset = "before the start of", -distance
		}
		if size == 0 || size > 16 || offset%size != 0 || length%size != 0 {
			return fmt.Sprintf("%s %s %s (%d bytes)", verb, side, name, length)
		}
		return fmt.Sprintf("%s %s %s: index %d of %d", verb, side, name, offset/size, length/size)
	case strings.HasPrefix(kind, "stack-buffer") && local != nil:
		return verb + " outside " + local[1]
	case kind == "SEGV" && strings.Contains(report, "points to the zero page"):
		return "follows a null pointer"
	}
	return cmp.Or(map[string]string{
		"heap-use-after-free":           verb + " memory that was freed, as when a vector has grown since a reference into it was taken",
		"stack-use-after-scope":         verb + " a variable whose scope has ended",
		"stack-use-after-return":        verb + " a variable of a function that has returned",
		"dynamic-stack-buffer-overflow": verb + " outside a local array",
		"heap-buffer-overflow":          verb + " outside a block",
		"global-buffer-overflow":        verb + " outside a global array",
		"SEGV":                          "uses memory that it does not have, as through an index that is far out of range",
		"FPE":                           "divides by zero",
		"ABRT":                          "aborts",
		"stack-overflow":                "stack overflow",
	}[kind], "AddressSanitizer: "+kind)
}

var undefined = toolchain.Pattern(`:\d+:\d+: runtime error: (.*)`)

// undefinedReport reads what UndefinedBehaviorSanitizer found, from its first line on.
func undefinedReport(e toolchain.Ending, symbols *native.Symbols, report []string) toolchain.Crash {
	summary := undefined().FindStringSubmatch(report[0])[1]
	if strings.HasPrefix(summary, "execution reached the end of a value-returning function") {
		summary = "the function ends without a return"
	}
	crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: summary, Lines: len(report)}
	end := 1 + slices.IndexFunc(append(slices.Clone(report[1:]), ""), func(line string) bool { return line == "" || undefined().MatchString(line) })
	// The report's own place is the more exact, if it is the user's.
	if crash.Place = e.PlaceIn(report[:end], ":"); crash.Place.Line == 0 {
		crash.Frames = firstTrace(e, symbols, report[:end])
	}
	return crash
}
