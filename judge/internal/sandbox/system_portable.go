//go:build !linux || portable

package sandbox

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
)

const (
	// Each poll starts ps. The figures of a finished run do not depend on it.
	fastestPoll   = 50 * time.Millisecond
	slowestPoll   = 50 * time.Millisecond
	waitAll       = 0
	adoptsOrphans = false
	noCore        = 0
)

var maxrssUnit = map[bool]problem.Size{true: 1, false: problem.KiB}[runtime.GOOS == "darwin"]

func executable() (string, error) { return os.Executable() }

func pipe() ([2]int, error) {
	return closeOnExec(func() (fds [2]int, err error) {
		err = unix.Pipe(fds[:])
		return fds, err
	})
}

func socketPair() ([2]int, error) {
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

var forkWorker = syscall.ForkExec

func preciseTimers()  {}
func enlargePipe(int) {}

// Judge and worker each kill the group when the other's socket closes.
func armLifeline([2]int, int) error { return nil }
func prepareWorker() error          { return nil }

// NewFile makes a file without a name.
func NewFile() (*os.File, error) {
	f, err := os.CreateTemp("", "judge")
	if err == nil {
		err = os.Remove(f.Name())
	}
	return f, err
}

// Seal does nothing here, where a program could change any file.
func Seal(*os.File) error { return nil }

type jail struct {
	listener int
	missing  []Protection
}

func confine(*Policy, string) (*jail, error) {
	return &jail{listener: -1, missing: []Protection{Files, Calls, Signals, Tracing}}, nil
}

func (*jail) close()       {}
func (*jail) deny() Action { return "" }

func (*jail) start(args []string, attr *syscall.ProcAttr) (int, error) {
	return syscall.ForkExec(args[0], args, attr)
}

func (*jail) wait(pid int, _ Limits) (end ending, err error) {
	for err = unix.EINTR; err == unix.EINTR; {
		_, err = unix.Wait4(pid, &end.status, 0, &end.rusage)
	}
	return end, err
}

// A process is one row of ps.
type process struct {
	pid    int
	asleep bool
	sample
}

// processes lists the living members of a worker's group, apart from the worker.
func processes(group int) []process {
	ps := exec.Command("/bin/ps", "-A", "-o", "pid=,pgid=,state=,rss=,time=")
	ps.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, _ := ps.Output()
	var list []process
	for line := range strings.Lines(string(out)) {
		f := strings.Fields(line)
		if len(f) != 5 || int(atoi(f[1])) != group || int(atoi(f[0])) == group || f[2][0] == 'Z' {
			continue
		}
		var seconds float64
		for part := range strings.SplitSeq(f[4], ":") { // [hh:]mm:ss[.ff]
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		used := sample{time.Duration(seconds * float64(time.Second)), problem.Size(atoi(f[3])) * problem.KiB, 1}
		list = append(list, process{int(atoi(f[0])), f[2][0] == 'S' || f[2][0] == 'I', used})
	}
	return list
}

func members(group int) (pids []int) {
	for _, p := range processes(group) {
		pids = append(pids, p.pid)
	}
	return pids
}

func groupAlive(group int) bool { return len(processes(group)) > 0 }

func measure(int, bool) (total sample) {
	for _, p := range processes(unix.Getpid()) {
		total = total.plus(p.sample)
	}
	return total
}

func waiting(group int, _ *os.File) (asleep, reading bool) {
	list := processes(group)
	return len(list) > 0 && !slices.ContainsFunc(list, func(p process) bool { return !p.asleep }), false
}

func noteQueued(int, map[string]time.Duration) {}
func deletedFiles(int) problem.Size            { return 0 }

// aboveWorker uses a bound on the size of a worker, which holds little.
func aboveWorker(size problem.Size) bool { return size > 24*problem.MiB }

// ProcessorName is empty if the system does not say.
func ProcessorName() string {
	if runtime.GOOS != "darwin" {
		return ""
	}
	name, _ := exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
	return strings.TrimSpace(string(name))
}
