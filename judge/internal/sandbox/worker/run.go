//go:build unix

package worker

import (
	"cmp"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A run is one process, shared by the lane that waits for it and the monitor.
type run struct {
	*request
	server *server
	jail   Jail
	pid    int
	// tree is set when the process may have descendants.
	tree             bool
	stderrFD, stopFD int
	began            time.Time

	mu     sync.Mutex
	done   bool
	killed bool
	stderr sandbox.StderrLog
	// seen holds the highest figures that the monitor saw, and killedFor the
	// limit for which it killed.
	seen      Sample
	killedFor sandbox.Limit
	denied    sandbox.Action
	// queued outlasts the threads that it is about.
	queued map[string]time.Duration
	// suspended is the time for which the monitor itself did not run.
	suspended time.Duration
}

// finish checks the limits once more, since a process can pass one between
// two polls.
func (r *run) finish(end Ending) sandbox.Usage {
	elapsed := time.Since(r.began)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done = true
	cpu := end.cpu()
	if r.tree {
		cpu += r.server.sweep()
	}
	for r.readStderr() {
	}
	offset, _ := unix.Seek(r.fds[0], 0, io.SeekCurrent)
	u := sandbox.Usage{
		CPU:           max(cpu, r.seen.CPU),
		Wall:          max(0, elapsed-r.suspended),
		StackOverflow: end.StackOverflow,
		ReadStdin:     offset > 0,
		Denied:        r.denied,
		StderrSize:    r.stderr.Size(),
		Openings:      r.jail.Openings(),
		Missing:       r.jail.Missing(),
	}
	u.Stderr, u.Counts = r.stderr.Finish()
	u.Memory, u.MemoryAtMost = r.peakMemory(end)
	if end.Status.Signaled() {
		signal := end.Status.Signal()
		u.Signal = sandbox.Signal(cmp.Or(unix.SignalName(signal), signal.String()))
	} else {
		u.Exit = end.Status.ExitStatus()
	}
	u.Exceeded = r.exceeded(u, end)
	u.Hindrance = r.hindrance(u)
	if uint64(r.Limits.Memory) > r.server.limits.stack {
		u.Missing = append(slices.Clip(u.Missing), sandbox.Stack)
	}
	return u
}

func (r *run) peakMemory(end Ending) (peak problem.Size, atMost bool) {
	peak = max(end.Peak, r.seen.Memory)
	// The kernel's own figure starts at the worker's peak, so it is exact only
	// above that. There it also covers an exec and a main thread that left early.
	most := problem.Size(end.Rusage.Maxrss) * r.server.traits.MaxrssUnit
	switch {
	case most <= peak:
	case r.server.system.AboveWorker(most):
		return most, false
	case end.Peak == 0 && peak <= r.Limits.Memory:
		return min(most, r.Limits.Memory), true
	}
	return peak, false
}

func (r *run) exceeded(u sandbox.Usage, end Ending) sandbox.Limit {
	ownFileLimit := r.server.limits.fileSize > uint64(r.Limits.Output)
	switch {
	case u.Signal == sandbox.SIGXFSZ && ownFileLimit || r.outputSize() > r.Limits.Output:
		return sandbox.OutputLimit
	case r.killedFor == sandbox.OutputLimit || r.killedFor == sandbox.DiskLimit:
		return r.killedFor
	case u.Memory > r.Limits.Memory:
		return sandbox.MemoryLimit
	case end.Unloadable && min(r.server.limits.addressSpace, r.server.limits.data) == unix.RLIM_INFINITY:
		return sandbox.MemoryLimit
	case u.CPU > r.Limits.CPU:
		return sandbox.CPULimit
	}
	return r.killedFor
}

// outputSize is zero if standard output is a pipe.
func (r *run) outputSize() problem.Size {
	var st unix.Stat_t
	if unix.Fstat(r.fds[1], &st) != nil || st.Mode&unix.S_IFMT != unix.S_IFREG {
		return 0
	}
	return problem.Size(st.Size)
}

// stderrBuffer is shared, since a worker has one run at a time.
var stderrBuffer [64 << 10]byte

func (r *run) readStderr() (more bool) {
	n, err := unix.Read(r.stderrFD, stderrBuffer[:])
	if n > 0 {
		r.stderr.Add(stderrBuffer[:n])
	}
	return n > 0 || err == unix.EINTR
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
func (s *server) sweep() (cpu time.Duration) {
	const rounds = 2000
	for range rounds {
		reaped, childless := s.reap()
		cpu += reaped
		if childless && s.traits.AdoptsOrphans {
			return cpu
		}
		left := s.system.Members(unix.Getpid())
		if len(left) == 0 && !s.traits.AdoptsOrphans {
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

// reap collects the children that have ended.
func (s *server) reap() (cpu time.Duration, childless bool) {
	for {
		var end Ending
		pid, err := unix.Wait4(-1, &end.Status, unix.WNOHANG|s.traits.WaitAll, &end.Rusage)
		if pid <= 0 {
			return cpu, err == unix.ECHILD
		}
		cpu += end.cpu()
	}
}
