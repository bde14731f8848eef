package toolchain

import (
	"context"
	"strconv"
	"strings"

	"batchjudge/judge/internal/sandbox"
)

// A Variant is a way to build a program in order to look into it. No verdict comes
// from any but Plain.
type Variant int

const (
	Plain Variant = iota
	// Traceable runs as Plain does, and a Tracer can name its lines.
	Traceable
	// Checked reports undefined behaviour, and fills uninitialised memory with a
	// pattern. Zeroed differs only in filling it with zeros.
	Checked
	Zeroed
	// Suspicious is built only for its warnings of uninitialised variables.
	Suspicious
	// Trial only asks whether the program compiles, with flags that no later build will have.
	Trial

	variantCount
)

// A Recipe makes a Variant. Tools that cannot make it have no Flags for it.
type Recipe struct{ Flags, RunEnv []string }

// A Checker is a Toolchain that has the variant Checked.
type Checker interface {
	// Findings reads a run of that variant. The one that ended it comes last.
	Findings(e Ending) []Crash
}

// A Warning is what the compiler said of a line in a program that it accepted.
type Warning struct {
	File string
	Line int
	Text string
	Kind WarningKind
	// Uninitialised is set if it is about a variable that may be read before it is set.
	Uninitialised bool
}

// A WarningKind says when a warning is worth showing.
type WarningKind int

const (
	// Mistake is rare in a correct program.
	Mistake WarningKind = iota
	// Requested comes from the user's own flags.
	Requested
	// Doubt is common in correct programs, and worth showing only after a failure.
	Doubt
)

// A Tracer is a Toolchain whose programs can record their own stacks, every few
// milliseconds of CPU time, in TraceFile.
type Tracer interface {
	// BuildTracer fills the folder of a job that has no sources.
	BuildTracer(ctx context.Context, j Job) error
	// Attach has a command use that folder.
	Attach(c sandbox.Command, dir string) sandbox.Command
	// ReadTrace takes the file's content, which may be cut short, and the path of
	// the variant Traceable.
	ReadTrace(trace, program string) []Stack
}

const (
	// TraceFile is in the run's working folder.
	TraceFile = "judge-trace"
	// TraceWaiting, in a run's environment, asks instead for the stack at which it
	// waits after a third of a second. Not every Tracer heeds it.
	TraceWaiting = "JUDGE_TRACE_WAITING=1"
)

// A Stack is the calls under way at one moment.
type Stack struct {
	// Frames has the innermost first. A deep stack lacks its outer ones.
	Frames []Frame
	// Depth is about how many calls there were, and Bytes their room. Either is
	// zero if it is not known.
	Depth int
	Bytes int64
	// Fatal is set if the program died here.
	Fatal bool
}

// A Frame is a call. File and Line may be unknown.
type Frame struct {
	File     string
	Line     int
	Function string
}

var textFrame = Pattern(`^  File "(.*)", line (\d+) in (.*)$`)

// ReadTextTrace reads the form of Python's faulthandler, which most tracers copy: a
// line that starts with "Stack", perhaps with its bytes, and then one for each frame.
func ReadTextTrace(trace string) (stacks []Stack) {
	parsed := map[string]Frame{}
	for line := range strings.SplitSeq(trace, "\n") {
		if rest, ok := strings.CutPrefix(line, "Stack"); ok {
			bytes, _ := strconv.ParseInt(strings.TrimSpace(rest), 10, 64)
			stacks = append(stacks, Stack{Bytes: bytes})
			continue
		}
		frame, known := parsed[line]
		if !known {
			if m := textFrame().FindStringSubmatch(line); m != nil {
				frame.File, frame.Function = m[1], m[3]
				frame.Line, _ = strconv.Atoi(m[2])
			}
			parsed[line] = frame
		}
		if frame.Function != "" && len(stacks) > 0 {
			last := &stacks[len(stacks)-1]
			last.Frames = append(last.Frames, frame)
		}
	}
	return stacks
}
