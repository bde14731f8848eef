//go:build unix

// Package worker is the Runner of Unix systems.
//
// The judge starts a copy of itself, the worker, for each Runner, and a second
// one for its interactor. The worker leads a session and a process group that
// nothing it starts can leave. A socket carries policies, each with a further
// socket for requests, their descriptors and replies. A pipe, the lifeline,
// carries nothing: when either end closes, the group is killed.
//
// In the worker, a lane is a thread that has confined itself to one Policy,
// once, and then starts, traces and reaps one process after another. The main
// thread stays unconfined, and monitors whichever process is running. Confining
// a new thread or process for each run would cost more than a small run does.
//
// All in which Unix systems differ is behind the System interface.
package worker

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A System is one kind of Unix.
type System interface {
	Descriptors
	Launcher
	Inspector
	// Confine restricts the calling thread for good, to the policy and to dir.
	Confine(p *sandbox.Policy, dir string) (Jail, error)
	Traits() Traits
}

// Descriptors makes files and pipes, all of which close on exec.
type Descriptors interface {
	Pipe() ([2]int, error)
	// EnlargePipe gives the capacity that ICPC judges do, where the system allows.
	EnlargePipe(fd int)
	SocketPair() ([2]int, error)
	// NewFile makes a file without a name, which Seal makes read-only for good.
	NewFile() (*os.File, error)
	Seal(*os.File) error
}

// A Launcher starts workers.
type Launcher interface {
	// StartWorker starts the judge's own program again.
	StartWorker(args []string, attr *syscall.ProcAttr) (pid int, err error)
	// ArmLifeline has the group killed when either end of the pipe closes.
	ArmLifeline(lifeline [2]int, group int) error
	// PrepareWorker is called first in the worker, and PrepareThread first in
	// its monitor and in each lane.
	PrepareWorker() error
	PrepareThread()
}

// An Inspector looks at running processes. Any may vanish at any moment, and
// then counts as having used nothing.
type Inspector interface {
	// Members lists the processes of a worker's group, apart from the worker.
	Members(group int) []int
	// GroupAlive reports whether any member is more than a zombie.
	GroupAlive(group int) bool
	// Measure samples a process or, for a tree, all members of the caller's group.
	Measure(pid int, tree bool) Sample
	// NoteQueued records how long each thread has waited for a core.
	NoteQueued(pid int, byThread map[string]time.Duration)
	// DeletedFiles sums the open files that have no name, but the standard streams.
	DeletedFiles(pid int) problem.Size
	// Waiting reports whether a group has emptied its input and all of its threads
	// sleep, and whether one of them does so in a read of standard input.
	Waiting(group int, input *os.File) (asleep, reading bool)
	// AboveWorker reports whether a size is surely above the worker's own peak.
	AboveWorker(problem.Size) bool
	// NearTaskLimit reports whether a run could take its user past so many threads.
	NearTaskLimit(limit uint64) bool
}

// Traits are the constants of a System.
type Traits struct {
	// FastestPoll and SlowestPoll bound the time between two samples.
	FastestPoll, SlowestPoll time.Duration
	// MaxrssUnit is the unit of ru_maxrss.
	MaxrssUnit problem.Size
	// WaitAll is the flag with which wait4 sees every kind of child.
	WaitAll int
	// AdoptsOrphans is set if the worker becomes the parent of what a run leaves.
	AdoptsOrphans bool
	// NoCore is the value of RLIMIT_CORE that prevents dumps.
	NoCore uint64
}

// A Jail is the confinement of a lane's thread, which its processes inherit.
type Jail interface {
	Start(args []string, attr *syscall.ProcAttr) (pid int, err error)
	// Wait follows a process to its end.
	Wait(pid int, l sandbox.Limits) (Ending, error)
	// Denials is a descriptor that is readable when Deny has a call to refuse, or -1.
	Denials() int
	Deny() sandbox.Action
	// Openings returns those since it was last called.
	Openings() []sandbox.Opening
	Missing() []sandbox.Protection
	Close()
}

// A Sample is what a process or a tree of them has used so far.
type Sample struct {
	CPU    time.Duration
	Memory problem.Size
	Tasks  int
}

// Plus adds two samples.
func (s Sample) Plus(t Sample) Sample {
	return Sample{CPU: s.CPU + t.CPU, Memory: s.Memory + t.Memory, Tasks: s.Tasks + t.Tasks}
}

// An Ending is what waiting for a process tells.
type Ending struct {
	Status unix.WaitStatus
	Rusage unix.Rusage
	// Peak is the resident size at its highest, or zero if it was not traced.
	Peak          problem.Size
	StackOverflow bool
	// Unloadable is set when exec could not map the program's static data.
	Unloadable bool
}

func (e Ending) cpu() time.Duration {
	return time.Duration(e.Rusage.Utime.Nano() + e.Rusage.Stime.Nano())
}
