package sandbox

import (
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
)

// A run is one process, shared by the lane that waits for it and the monitor.
type run struct {
	*request
	jail *jail
	pid  int
	// tree is set when the process may have descendants.
	tree             bool
	scratch          string
	stderrFD, stopFD int
	began            time.Time

	mu     sync.Mutex
	done   bool
	killed bool
	stderr stderrLog
	// seen holds the highest figures that the monitor saw, and killedFor the
	// limit for which it killed.
	seen      sample
	killedFor Limit
	denied    Action
	// queued outlasts the threads that it is about.
	queued map[string]time.Duration
}

// A sample is what a process or a tree of them has used so far.
type sample struct {
	cpu    time.Duration
	memory problem.Size
	tasks  int
}

func (s sample) plus(t sample) sample {
	return sample{s.cpu + t.cpu, s.memory + t.memory, s.tasks + t.tasks}
}

// An ending is what waiting for a process tells.
type ending struct {
	status unix.WaitStatus
	rusage unix.Rusage
	// peak is the resident size at its highest, or zero if it was not traced.
	peak          problem.Size
	stackOverflow bool
	// unloadable is set when exec could not map the program's static data.
	unloadable bool
}

func (e ending) cpu() time.Duration {
	return time.Duration(e.rusage.Utime.Nano() + e.rusage.Stime.Nano())
}

// finish checks the limits once more, since a process can pass one between
// two polls.
func (r *run) finish(end ending) Usage {
	wall := time.Since(r.began)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done = true
	cpu := end.cpu()
	if r.tree {
		cpu += sweep()
	}
	r.stderr.drain(r.stderrFD)
	u := Usage{
		CPU: max(cpu, r.seen.cpu), Wall: wall, Memory: max(end.peak, r.seen.memory),
		StackOverflow: end.stackOverflow, Denied: r.denied, Missing: r.jail.missing,
	}
	u.Stderr, u.Counts = r.stderr.finish()
	// The kernel's own figure starts at the worker's peak, so it is exact only
	// above that. There it also covers an exec and a main thread that left early.
	if most := problem.Size(end.rusage.Maxrss) * maxrssUnit; most > u.Memory {
		if aboveWorker(most) {
			u.Memory = most
		} else if end.peak == 0 && u.Memory <= r.Limits.Memory {
			u.Memory, u.MemoryAtMost = min(most, r.Limits.Memory), true
		}
	}
	if end.status.Signaled() {
		u.Signal = end.status.Signal()
	} else {
		u.Exit = end.status.ExitStatus()
	}
	switch {
	case u.Signal == unix.SIGXFSZ || r.outputTooLong():
		u.Exceeded = OutputLimit
	case r.killedFor == OutputLimit || r.killedFor == DiskLimit:
		u.Exceeded = r.killedFor
	case u.Memory > r.Limits.Memory || end.unloadable:
		u.Exceeded = MemoryLimit
	case u.CPU > r.Limits.CPU:
		u.Exceeded = CPULimit
	default:
		u.Exceeded = r.killedFor
	}
	return u
}

func (r *run) outputTooLong() bool {
	var st unix.Stat_t
	return unix.Fstat(r.fds[1], &st) == nil && st.Mode&unix.S_IFMT == unix.S_IFREG && problem.Size(st.Size) > r.Limits.Output
}

// killMember signals a process only while it is in the worker's group, so that
// an id which has just been reused is safe.
func killMember(pid int) {
	if group, err := unix.Getpgid(pid); err == nil && group == unix.Getpid() {
		unix.Kill(pid, unix.SIGKILL)
	}
}

// sweep kills and reaps all that a process left behind, and returns the CPU
// time that they had used.
func sweep() (cpu time.Duration) {
	const rounds = 2000
	for range rounds {
		var end ending
		pid, err := unix.Wait4(-1, &end.status, unix.WNOHANG|waitAll, &end.rusage)
		for ; pid > 0; pid, err = unix.Wait4(-1, &end.status, unix.WNOHANG|waitAll, &end.rusage) {
			cpu += end.cpu()
		}
		if err == unix.ECHILD && adoptsOrphans {
			return cpu
		}
		left := members(unix.Getpid())
		if len(left) == 0 && !adoptsOrphans {
			return cpu
		}
		for _, pid := range left {
			killMember(pid)
		}
		time.Sleep(time.Millisecond)
	}
	// They multiply faster than they die. The worker's end takes the group.
	unix.Exit(2)
	return cpu
}

func atoi(s string) int64 {
	n, _ := strconv.ParseInt(s, 10, 64)
	return n
}
