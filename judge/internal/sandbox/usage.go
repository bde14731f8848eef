package sandbox

import (
	"fmt"
	"slices"
	"time"

	"batchjudge/judge/internal/problem"
)

// Usage is how a run ended and what it cost.
type Usage struct {
	// CPU is user plus system time. Wall leaves out the time for which the whole
	// job was suspended.
	CPU, Wall time.Duration
	// Memory is the peak resident size or, if MemoryAtMost, a bound on it.
	Memory       problem.Size
	MemoryAtMost bool
	// Exit is the exit status, unless a Signal ended the process.
	Exit   int
	Signal Signal
	// Exceeded is the first of the limits, in their order, that was passed.
	Exceeded Limit
	// StackOverflow is set when the main thread's stack took all the memory.
	StackOverflow bool
	// ReadStdin is set when the process is known to have read standard input.
	ReadStdin bool
	// Denied is the last thing that the process tried in vain, if known.
	Denied Action
	// Hindrance names a limit that the judge inherited and could not lift, such as
	// `ulimit -v`, if the run may have failed for that alone.
	Hindrance string
	// Stderr holds the start and the end of standard error.
	Stderr string
	// StderrSize is that of all of it.
	StderrSize problem.Size
	// Openings are kept under Policy.WatchFiles.
	Openings []Opening
	// Counts sums the "@count NAME INTEGER" lines of all of standard error.
	Counts map[string]int64
	// Missing lists the protections that the system could not give.
	Missing []Protection
}

// OK reports whether the process exited with status 0, within its limits.
func (u Usage) OK() bool { return u.Exit == 0 && u.Signal == "" && u.Exceeded == NoLimit }

// Ending puts the exit status or the signal in words.
func (u Usage) Ending() string {
	switch {
	case u.Exceeded == TaskLimit:
		return fmt.Sprintf("more than %d threads", MaxTasks)
	case u.Signal == "":
		return fmt.Sprintf("exit status %d", u.Exit)
	}
	return u.Signal.describe()
}

// MayBeFromOutside reports an end such as a scheduler, a user or the system's
// want of memory brings about. It is the program's own only if it recurs.
func (u Usage) MayBeFromOutside() bool {
	// Java and the shell exit with 128 plus the number of SIGHUP, SIGINT, SIGKILL or SIGTERM.
	relayed := slices.Contains([]int{129, 130, 137, 143}, u.Exit)
	return u.Exceeded == NoLimit && (relayed || slices.Contains([]Signal{SIGHUP, SIGINT, SIGKILL, SIGTERM}, u.Signal))
}

// A Limit is one of the ways in which a run is bounded.
type Limit int

const (
	NoLimit Limit = iota
	OutputLimit
	DiskLimit
	MemoryLimit
	CPULimit
	WallLimit
	TaskLimit
)

// A Signal goes by its name, since the numbers differ between systems.
type Signal string

const (
	SIGABRT Signal = "SIGABRT"
	SIGBUS  Signal = "SIGBUS"
	SIGFPE  Signal = "SIGFPE"
	SIGHUP  Signal = "SIGHUP"
	SIGILL  Signal = "SIGILL"
	SIGINT  Signal = "SIGINT"
	SIGKILL Signal = "SIGKILL"
	SIGPIPE Signal = "SIGPIPE"
	SIGSEGV Signal = "SIGSEGV"
	SIGSYS  Signal = "SIGSYS"
	SIGTERM Signal = "SIGTERM"
	SIGTRAP Signal = "SIGTRAP"
	SIGXFSZ Signal = "SIGXFSZ"
)

func (s Signal) describe() string {
	meanings := map[Signal]string{
		SIGABRT: "aborted",
		SIGBUS:  "bus error",
		SIGFPE:  "arithmetic error, such as division by zero",
		SIGHUP:  "hangup",
		SIGILL:  "illegal instruction",
		SIGINT:  "interrupt",
		SIGKILL: "killed",
		SIGPIPE: "broken pipe",
		SIGSEGV: "segmentation fault",
		SIGSYS:  "forbidden system call",
		SIGTERM: "terminated",
		SIGTRAP: "trace/breakpoint trap",
	}
	if meaning, known := meanings[s]; known {
		return fmt.Sprintf("%s (%s)", s, meaning)
	}
	return string(s)
}

// An Action is something that a policy denies.
type Action string

const (
	StartProcess Action = "start a process"
	OpenSocket   Action = "open a network socket"
)

// An Opening is an attempt on a file in the working folder, or on one that the
// policy does not let the process read.
type Opening struct {
	// Path is as the process spelt it.
	Path   string
	Write  bool
	Result OpenResult
}

// An OpenResult says what came of an Opening.
type OpenResult int

const (
	Opened OpenResult = iota
	NotFound
	Refused
)
