//go:build linux

// Package linux confines programs with Landlock and seccomp, and accounts for
// them exactly through ptrace and /proc.
package linux

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox/worker"

	"golang.org/x/sys/unix"
)

// System is a worker.System.
type System struct{}

func (System) Traits() worker.Traits {
	return worker.Traits{
		FastestPoll:   time.Millisecond,
		SlowestPoll:   10 * time.Millisecond,
		MaxrssUnit:    problem.KiB,
		WaitAll:       unix.WALL,
		AdoptsOrphans: true,
		// A limit of 0 does not stop a dump that is piped to a crash reporter;
		// the kernel treats 1 as "never".
		NoCore: 1,
	}
}

func (System) Pipe() (fds [2]int, err error) {
	err = unix.Pipe2(fds[:], unix.O_CLOEXEC)
	return fds, err
}

func (System) EnlargePipe(fd int) { unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 1<<20) }

func (System) SocketPair() ([2]int, error) {
	return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
}

// StartWorker starts the worker with lax timers, which each thread of its own
// then makes precise. Only the Go runtime's monitor thread keeps them, and so
// cannot poll every 20 µs for as long as a lane is blocked.
func (s System) StartWorker(args []string, attr *syscall.ProcAttr) (int, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(10*time.Millisecond), 0, 0, 0)
	defer s.PrepareThread()
	// This path works even when the judge's file has been replaced or removed.
	return syscall.ForkExec("/proc/self/exe", args, attr)
}

// PrepareThread gives the calling thread the kernel's usual slack.
func (System) PrepareThread() {
	unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(50*time.Microsecond), 0, 0, 0)
}

// ArmLifeline has the kernel itself kill the group when either end closes, so
// it works even if judge and worker are both killed.
func (System) ArmLifeline(lifeline [2]int, group int) error {
	for _, fd := range lifeline {
		for _, set := range [...][2]int{{unix.F_SETOWN, -group}, {unix.F_SETSIG, int(unix.SIGKILL)}, {unix.F_SETFL, unix.O_ASYNC}} {
			if _, err := unix.FcntlInt(uintptr(fd), set[0], set[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// PrepareWorker makes the worker inherit orphans, and closes its memory and
// descriptors to the processes that share a lane's confinement.
func (System) PrepareWorker() error {
	// Go's handler would run at each stop of each process, for nothing. Package
	// signal can only set SIG_IGN, under which the kernel discards exit statuses.
	var byDefault [4]uint64 // struct sigaction
	unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	return errors.Join(unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
}

// NewFile makes a file without a name, in memory. Unlike a file on disk, a
// confined program can reopen it as /dev/stdin or /dev/stdout.
func (System) NewFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("judge", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "memory"), nil
}

func (System) Seal(f *os.File) error {
	_, err := unix.FcntlInt(f.Fd(), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL)
	return err
}
