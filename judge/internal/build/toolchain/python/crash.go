package python

import (
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

// Crash wants status 1 and a traceback. A thread's traceback counts under status 0 too.
func (Toolchain) Crash(e toolchain.Ending) toolchain.Crash {
	lines := e.Lines()
	if e.Aborted() {
		return abortReport(lines[len(lines)-1])
	}
	if !e.Exited(0) && !e.Exited(1) {
		return toolchain.Crash{}
	}
	var main, thread toolchain.Crash
	for _, t := range tracebacks(lines) {
		switch t.origin {
		case inMain:
			main = t.crash(e)
		case inThread:
			thread = t.crash(e)
		}
	}
	switch {
	case e.Exited(0):
		thread.InThread = thread.Kind != toolchain.NoCrash
		return thread
	case thread.Kind == toolchain.OutOfMemory || thread.Kind == toolchain.StackOverflow:
		return thread // the main thread then fails for want of its result
	}
	return main
}

// abortReport reads the last words of PyPy, when it is too short of memory to raise.
func abortReport(last string) toolchain.Crash {
	switch last {
	case "Fatal RPython error: MemoryError", "Using too much memory, aborting":
		return toolchain.Crash{Kind: toolchain.OutOfMemory, Summary: last}
	case "Fatal RPython error: StackOverflow":
		return toolchain.Crash{Kind: toolchain.StackOverflow, Summary: last}
	}
	return toolchain.Crash{}
}

type origin int

const (
	inMain origin = iota
	inThread
	// ignored is an exception in a destructor, which ends nothing.
	ignored
)

type traceback struct {
	origin origin
	// frames has the outermost call first.
	frames    []string
	exception string
	// lines counts those from its heading to the end of all, and repeats the calls that it sums up.
	lines, repeats int
	// clipped is set if its middle was lost.
	clipped bool
}

var (
	frameLine     = toolchain.Pattern(`^  File ".*", line \d+`)
	exceptionLine = toolchain.Pattern(`^[\pL_][\pL\pN_.<>]*(: |:?$)`)
	repeatLine    = toolchain.Pattern(`^  \[Previous line repeated (\d+) more time`)
	threadLine    = toolchain.Pattern(`Exception in thread .*:$`)
)

// tracebacks goes by the frames, since a long one loses its middle and may lose its
// heading. Quoted source is indented, so the exception is the next line that is not.
func tracebacks(lines []string) (found []traceback) {
	var t traceback
	for i, line := range lines {
		switch repeated := repeatLine().FindStringSubmatch(line); {
		case repeated != nil:
			n, _ := strconv.Atoi(repeated[1])
			t.repeats += n
		case frameLine().MatchString(line):
			t.lines = max(t.lines, min(len(lines), len(lines)-i+1))
			t.frames = append(t.frames, line)
		case len(t.frames) > 0 && exceptionLine().MatchString(line):
			t.exception = line
			found, t = append(found, t), traceback{}
		case len(t.frames) > 0:
			t.clipped = t.clipped || strings.HasPrefix(line, "… ")
		case threadLine().MatchString(line):
			t.origin = inThread
		case strings.HasPrefix(line, "Exception ignored "):
			t.origin = ignored
		case len(found) > 0 && isChain(line):
			t.origin = found[len(found)-1].origin
		}
	}
	return found
}

func isChain(line string) bool {
	return line == "During handling of the above exception, another exception occurred:" ||
		line == "The above exception was the direct cause of the following exception:"
}

func (t traceback) crash(e toolchain.Ending) toolchain.Crash {
	innermostFirst := slices.Clone(t.frames)
	slices.Reverse(innermostFirst)
	crash := toolchain.Crash{Kind: toolchain.Uncaught, Summary: t.exception, Place: e.PlaceIn(innermostFirst, `", line `), Lines: t.lines}
	switch name, _, _ := strings.Cut(t.exception, ":"); {
	case name == "MemoryError", strings.HasPrefix(name, "numpy.") && strings.HasSuffix(name, "MemoryError"):
		crash.Kind = toolchain.OutOfMemory
	case name == "RecursionError":
		crash.Kind, crash.Depth, crash.DepthAtLeast = toolchain.StackOverflow, len(t.frames)+t.repeats, t.clipped
		if i := slices.IndexFunc(innermostFirst, func(f string) bool { return e.PlaceIn([]string{f}, `", line `).Line > 0 }); i >= 0 {
			crash.Function = innermostFirst[i][strings.LastIndexByte(innermostFirst[i], ' ')+1:]
		}
		crash.Advice = "If the recursion is meant to go this deep, call sys.setrecursionlimit."
	case name == "ModuleNotFoundError":
		crash.Advice = toolchain.ImportAdvice
	}
	return crash
}
