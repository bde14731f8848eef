//go:build unix

// Package portable needs nothing but POSIX. It gives limits and accounting, and no
// confinement. It serves macOS and, under the build tag "portable", Linux too.
package portable

import (
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/worker"
)

// System is a worker.System.
type System struct{}

func (System) Traits() worker.Traits {
	// Each poll starts ps. The figures of a finished run do not depend on it.
	t := worker.Traits{FastestPoll: 50 * time.Millisecond, SlowestPoll: 50 * time.Millisecond, MaxrssUnit: problem.KiB}
	if runtime.GOOS == "darwin" {
		t.MaxrssUnit = 1
	}
	return t
}

func (System) EnlargePipe(int) {}

func (System) Pipe() ([2]int, error) {
	return closeOnExec(func() (fds [2]int, err error) {
		err = unix.Pipe(fds[:])
		return fds, err
	})
}

func (System) SocketPair() ([2]int, error) {
	return closeOnExec(func() ([2]int, error) { return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0) })
}

func closeOnExec(open func() ([2]int, error)) ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := open()
	if err == nil {
		unix.CloseOnExec(fds[0])
		unix.CloseOnExec(fds[1])
	}
	return fds, err
}

func (System) StartWorker(args []string, attr *syscall.ProcAttr) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	return syscall.ForkExec(self, args, attr)
}

// ArmLifeline does nothing: judge and worker each kill the group when the other's
// socket closes.
func (System) ArmLifeline([2]int, int) error { return nil }
func (System) PrepareWorker() error          { return nil }
func (System) PrepareThread()                {}

func (System) NewFile() (*os.File, error) {
	f, err := os.CreateTemp("", "judge")
	if err == nil {
		err = os.Remove(f.Name())
	}
	return f, err
}

// Seal does nothing here, where a program could change any file.
func (System) Seal(*os.File) error { return nil }

// A jail confines nothing.
type jail struct{}

func (System) Confine(*sandbox.Policy, string) (worker.Jail, error) { return jail{}, nil }

func (jail) Denials() int                { return -1 }
func (jail) Deny() sandbox.Action        { return "" }
func (jail) Openings() []sandbox.Opening { return nil }
func (jail) Close()                      {}

func (jail) Missing() []sandbox.Protection {
	return []sandbox.Protection{sandbox.Files, sandbox.Calls, sandbox.Signals, sandbox.Tracing}
}

func (jail) Start(args []string, attr *syscall.ProcAttr) (int, error) {
	return syscall.ForkExec(args[0], args, attr)
}

func (jail) Wait(pid int, _ sandbox.Limits) (end worker.Ending, err error) {
	for err = unix.EINTR; err == unix.EINTR; {
		_, err = unix.Wait4(pid, &end.Status, 0, &end.Rusage)
	}
	return end, err
}
