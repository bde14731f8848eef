//go:build linux

package linux

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/worker"
)

// A jail is the confinement of a lane's thread, which its processes inherit.
type jail struct {
	// The lane's own calls pass the filter by secrets in bits that the kernel
	// ignores: cloneKey in the upper half of clone's flags, callKey in a fifth
	// argument. A process has lost both once it has called exec.
	cloneKey uint32
	callKey  uint64
	// listener reports denied calls. It is -1 if the kernel cannot.
	listener int
	// watcher, unless nil, has the listener instead.
	watcher *openWatcher
	// status is /proc/PID/status of the latest process, or -1.
	status   int
	untraced bool
	missing  []sandbox.Protection
}

func (System) Confine(p *sandbox.Policy, dir string) (worker.Jail, error) {
	j := &jail{cloneKey: rand.Uint32() | 1, callKey: rand.Uint64(), listener: -1, status: -1}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return j, fmt.Errorf("no_new_privs: %w", err)
	}
	abi := landlockABI()
	if err := restrictFiles(abi, p, dir); err != nil {
		return j, fmt.Errorf("landlock: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return j, fmt.Errorf("capset: %w", err)
	}
	if err := j.filterCalls(p); err != nil {
		return j, fmt.Errorf("seccomp: %w", err)
	}
	if p.WatchFiles && j.listener >= 0 {
		j.watcher, j.listener = &openWatcher{listener: j.listener, lane: unix.Gettid(), dir: dir}, -1
		go j.watcher.serve(p)
	}
	// Before Linux 6.2, only the filter keeps a readable file from being truncated.
	if abi == 0 || abi < abiTruncate && slices.Contains(j.missing, sandbox.Calls) {
		j.missing = append(j.missing, sandbox.Files)
	}
	if abi < abiScopes {
		j.missing = append(j.missing, sandbox.Signals)
	}
	return j, nil
}

// dropCapabilities leaves root only its right to open other users' files,
// which Landlock bounds, so that it can judge a workspace that is not its own.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var caps [2]unix.CapUserData
	if err := unix.Capget(&header, &caps[0]); err != nil {
		return err
	}
	keep := caps[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	caps = [2]unix.CapUserData{{Effective: keep, Permitted: keep}}
	return unix.Capset(&header, &caps[0])
}

func (j *jail) Missing() []sandbox.Protection { return j.missing }

func (j *jail) Close() {
	unix.Close(j.listener)
	unix.Close(j.status)
}

func (j *jail) Start(args []string, attr *syscall.ProcAttr) (int, error) {
	attr.Sys = &syscall.SysProcAttr{Ptrace: !j.untraced, Cloneflags: uintptr(uint64(j.cloneKey) << 32)}
	pid, err := syscall.ForkExec(args[0], args, attr)
	if !j.untraced && (err == unix.EPERM || err == unix.ENOSYS) {
		j.untraced, j.missing = true, append(j.missing, sandbox.Tracing)
		return j.Start(args, attr)
	}
	return pid, err
}

// Wait follows the main thread of a process to its end. Tracing costs two
// stops, and is the only way to read a small peak: ru_maxrss starts at the
// peak of the parent.
func (j *jail) Wait(pid int, l sandbox.Limits) (end worker.Ending, err error) {
	for prepared := false; ; {
		who, err := unix.Wait4(-1, &end.Status, unix.WALL, &end.Rusage)
		switch {
		case err == unix.EINTR:
			continue
		case err != nil:
			return end, err
		case !end.Status.Stopped():
			if who == pid {
				return end, nil
			}
			continue
		}
		signal := end.Status.StopSignal()
		switch event := int(end.Status >> 16); {
		case who != pid:
		case !prepared && signal == unix.SIGTRAP:
			prepared = true
			j.release(pid, l)
			continue
		case event == unix.PTRACE_EVENT_EXIT:
			signal = 0
			status := readOpenProc(j.status)
			end.Peak = max(end.Peak, statusSize(status, "VmHWM"))
			end.StackOverflow = end.StackOverflow || statusSize(status, "VmStk") > l.Memory/4*3 && end.Peak > l.Memory
		case event != 0:
			signal = 0
		case signal == unix.SIGSEGV:
			end.Unloadable = !prepared
			end.StackOverflow = end.StackOverflow || stackExhausted(pid)
		}
		j.ptrace(unix.PTRACE_CONT, who, uintptr(signal))
	}
}

// release lets a process go from its stop after exec, and does the rest while
// it starts up. The hard limit on files keeps it from raising the soft one.
// There is no RLIMIT_CPU: under one, the kernel advances the process's CPU clock
// only once a tick, for the monitor and for the program's own clock().
func (j *jail) release(pid int, l sandbox.Limits) {
	j.ptrace(unix.PTRACE_SETOPTIONS, pid, unix.PTRACE_O_TRACEEXIT|unix.PTRACE_O_TRACEEXEC|unix.PTRACE_O_EXITKILL)
	j.ptrace(unix.PTRACE_CONT, pid, 0)
	j.prlimit(pid, unix.RLIMIT_FSIZE, uint64(l.Output)+1)
	unix.Close(j.status)
	j.status, _ = unix.Open(procPath(pid, "status"), unix.O_RDONLY|unix.O_CLOEXEC, 0)
}

// ptrace and prlimit fail only if the process has just been killed, or already
// has a lower limit.
func (j *jail) ptrace(request, pid int, data uintptr) {
	unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(pid), 0, data, uintptr(j.callKey), 0)
}

func (j *jail) prlimit(pid, resource int, value uint64) {
	lim := unix.Rlimit{Cur: value, Max: value}
	unix.RawSyscall6(unix.SYS_PRLIMIT64, uintptr(pid), uintptr(resource), uintptr(unsafe.Pointer(&lim)), 0, uintptr(j.callKey), 0)
}

// stackExhausted reports whether a stopped process has moved its stack pointer
// to the limit or past it, as one huge frame does without touching memory.
func stackExhausted(pid int) bool {
	fields := strings.Fields(readProc(procPath(pid, "syscall"))) // ... sp pc
	var lim unix.Rlimit
	if len(fields) < 3 || unix.Getrlimit(unix.RLIMIT_STACK, &lim) != nil {
		return false
	}
	sp, _ := strconv.ParseInt(fields[len(fields)-2], 0, 64)
	depth := problem.Size(readStat(procPath(pid, "stat")).number(statStackStart) - sp)
	// Farther down it is a stack of the program's own making, as in Go.
	const farthest = 64 * problem.GiB
	return depth > problem.Size(lim.Cur)/16*15 && depth < farthest
}
