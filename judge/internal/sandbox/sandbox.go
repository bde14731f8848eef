// Package sandbox runs a process under limits and says what it used.
//
// The judge starts a copy of itself, the worker, for each job slot. The worker
// leads a session and a process group that nothing it starts can leave. A
// socket carries policies, each with a further socket for requests, their
// descriptors and replies. A pipe, the lifeline, carries nothing: when either
// end closes, the group is killed.
//
// In the worker, a lane is a thread that has confined itself to one Policy,
// once, and then starts, traces and reaps one process after another. The main
// thread stays unconfined, and monitors whichever process is running. Confining
// a new thread or process for each run would cost more than a small run does.
//
// The files named _linux hold confinement and exact accounting. Those named
// _portable, which the build tag "portable" selects on Linux too, have neither.
package sandbox

import (
	"os"
	"syscall"
	"time"

	"batchjudge/judge/internal/problem"
)

// Limits bound one run. All must be set.
type Limits struct {
	CPU, Wall time.Duration
	// Memory is resident memory, and the size of the stack.
	Memory problem.Size
	// Output bounds standard output, if it is a file, and each file written.
	Output problem.Size
	// Disk bounds the worker's folder and deleted files that are still open.
	Disk problem.Size
}

// MaxTasks caps the threads of a run, in all of its processes.
const MaxTasks = 512

// A Command is a process to run.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	Env  []string
	// Dir is the working folder, by default the worker's own.
	Dir           string
	Policy        *Policy
	Limits        Limits
	Stdin, Stdout *os.File
	// Meanwhile, unless nil, is called once the command is on its way.
	Meanwhile func()
}

// Usage is how a run ended and what it cost.
type Usage struct {
	// CPU is user plus system time.
	CPU, Wall time.Duration
	// Memory is the peak resident size or, if MemoryAtMost, a bound on it.
	Memory       problem.Size
	MemoryAtMost bool
	// Exit is the exit status, unless a Signal ended the process.
	Exit   int
	Signal syscall.Signal
	// Exceeded is the first of the limits, in their order, that was passed.
	Exceeded Limit
	// StackOverflow is set when the main thread's stack took all the memory.
	StackOverflow bool
	// Denied is the last thing that the process tried in vain, if known.
	Denied Action
	// Stderr holds the start and the end of standard error.
	Stderr string
	// Counts sums the "@count NAME INTEGER" lines of all of standard error.
	Counts map[string]int64
	// Missing lists the protections that the system could not give.
	Missing []Protection
}

// OK reports whether the process exited with status 0, within its limits.
func (u Usage) OK() bool { return u.Exit == 0 && u.Signal == 0 && u.Exceeded == NoLimit }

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

// An Action is something that a policy denies.
type Action string

const (
	StartProcess Action = "start a process"
	OpenSocket   Action = "open a network socket"
)

// A Protection is a guard that depends on the system.
type Protection string

const (
	Files   Protection = "file access"
	Calls   Protection = "network and process control"
	Signals Protection = "signal isolation"
	Tracing Protection = "exact small memory peaks"
	Stack   Protection = "a stack as large as the memory limit"
)

// Protections lists them all.
func Protections() []Protection { return []Protection{Files, Calls, Signals, Tracing, Stack} }

// Needs says what a system must have to give the protection.
func (p Protection) Needs() string {
	switch p {
	case Files:
		return "Linux 6.2 or later, with landlock in the lsm= boot option and allowed in the container"
	case Calls:
		return "Linux on amd64 or arm64, with seccomp filters"
	case Stack:
		return "a shell in which `ulimit -Hs` is unlimited; `ulimit -s N` lowers it for good, and `ulimit -Ss N` does not"
	case Signals:
		return "Linux 6.12 or later, with Landlock"
	}
	return "Linux with ptrace allowed, and no debugger attached to the judge"
}
