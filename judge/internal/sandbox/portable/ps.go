//go:build unix

package portable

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
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/worker"
)

// A process is one row of ps.
type process struct {
	pid    int
	asleep bool
	used   worker.Sample
}

// processes lists the living members of a worker's group, apart from the worker.
func processes(group int) []process {
	ps := exec.Command("/bin/ps", "-A", "-o", "pid=,pgid=,state=,rss=,time=")
	ps.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, _ := ps.Output()
	var list []process
	for line := range strings.Lines(string(out)) {
		f := strings.Fields(line)
		if len(f) != 5 || f[1] != strconv.Itoa(group) || f[0] == f[1] || f[2][0] == 'Z' {
			continue
		}
		pid, _ := strconv.Atoi(f[0])
		kib, _ := strconv.Atoi(f[3])
		var seconds float64
		for part := range strings.SplitSeq(f[4], ":") { // [hh:]mm:ss[.ff]
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		used := worker.Sample{CPU: time.Duration(seconds * float64(time.Second)), Memory: problem.Size(kib) * problem.KiB, Tasks: 1}
		list = append(list, process{pid: pid, asleep: f[2][0] == 'S' || f[2][0] == 'I', used: used})
	}
	return list
}

func (System) Members(group int) (pids []int) {
	for _, p := range processes(group) {
		pids = append(pids, p.pid)
	}
	return pids
}

func (System) GroupAlive(group int) bool { return len(processes(group)) > 0 }

func (System) Measure(int, bool) (total worker.Sample) {
	for _, p := range processes(unix.Getpid()) {
		total = total.Plus(p.used)
	}
	return total
}

func (System) Waiting(group int, _ *os.File) (asleep, reading bool) {
	list := processes(group)
	return len(list) > 0 && !slices.ContainsFunc(list, func(p process) bool { return !p.asleep }), false
}

// NearTaskLimit cannot count the threads that the user has already.
func (System) NearTaskLimit(limit uint64) bool { return limit <= sandbox.MaxTasks }

func (System) NoteQueued(int, map[string]time.Duration) {}
func (System) DeletedFiles(int) problem.Size            { return 0 }

// AboveWorker uses a bound on the size of a worker, which holds little.
func (System) AboveWorker(size problem.Size) bool { return size > 24*problem.MiB }

// ProcessorName is empty if the system does not say.
func (System) ProcessorName() string {
	if runtime.GOOS != "darwin" {
		return ""
	}
	name, _ := exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
	return strings.TrimSpace(string(name))
}
