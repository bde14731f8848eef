//go:build unix

package worker

import (
	"fmt"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// LiftLimits raises the limits that the judge inherited as far as it may, for
// itself and so for all that it starts. Only root can undo a hard limit.
func LiftLimits() {
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA, unix.RLIMIT_FSIZE, unix.RLIMIT_CPU, unix.RLIMIT_NPROC, unix.RLIMIT_STACK} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
			continue
		}
		lifted := func(hard uint64) *unix.Rlimit {
			if resource == unix.RLIMIT_STACK { // the soft limit is set for each run
				return &unix.Rlimit{Cur: limit.Cur, Max: hard}
			}
			return &unix.Rlimit{Cur: hard, Max: hard}
		}
		if unix.Setrlimit(resource, lifted(unix.RLIM_INFINITY)) != nil {
			unix.Setrlimit(resource, lifted(limit.Max))
		}
	}
}

// inheritedLimits are the hard limits that could not be lifted.
type inheritedLimits struct{ addressSpace, data, fileSize, cpuSeconds, tasks, stack uint64 }

func readLimits() inheritedLimits {
	hard := func(resource int) uint64 {
		limit := unix.Rlimit{Max: unix.RLIM_INFINITY}
		unix.Getrlimit(resource, &limit)
		return limit.Max
	}
	return inheritedLimits{
		addressSpace: hard(unix.RLIMIT_AS),
		data:         hard(unix.RLIMIT_DATA),
		fileSize:     hard(unix.RLIMIT_FSIZE),
		cpuSeconds:   hard(unix.RLIMIT_CPU),
		tasks:        hard(unix.RLIMIT_NPROC),
		stack:        hard(unix.RLIMIT_STACK),
	}
}

// limitChildren sets the worker's own soft limits, since the size of the stack
// must be in place before exec. One byte more than the output limit tells an
// output that is too long from one that just fits.
func limitChildren(l sandbox.Limits, noCore uint64) error {
	for _, want := range [...]struct {
		resource int
		value    uint64
	}{{unix.RLIMIT_STACK, uint64(l.Memory)}, {unix.RLIMIT_FSIZE, uint64(l.Output) + 1}, {unix.RLIMIT_CORE, noCore}} {
		var lim unix.Rlimit
		if err := unix.Getrlimit(want.resource, &lim); err != nil {
			return err
		}
		if value := min(want.value, lim.Max); value != lim.Cur {
			if err := unix.Setrlimit(want.resource, &unix.Rlimit{Cur: value, Max: lim.Max}); err != nil {
				return err
			}
		}
	}
	return nil
}

// hindrance names the inherited limit for which a run may have failed, if any.
func (r *run) hindrance(u sandbox.Usage) string {
	limits := r.server.limits
	died := !u.OK() && u.Exceeded == sandbox.NoLimit
	// A refused allocation or thread leaves no trace. Runtimes then exit, abort,
	// wait or spin, but they do not divide by zero.
	starved := died && u.Signal != sandbox.SIGFPE || u.Exceeded == sandbox.WallLimit ||
		u.Exceeded == sandbox.CPULimit && r.seen.Tasks > 1
	switch {
	case limits.fileSize <= uint64(r.Limits.Output) && (died && r.tree || r.filledAFile(problem.Size(limits.fileSize))):
		return fmt.Sprintf("a limit of %v on each file (ulimit -f)", problem.Size(limits.fileSize))
	case died && u.CPU.Seconds() > 0.9*float64(limits.cpuSeconds):
		return fmt.Sprintf("a limit of %d s on CPU time (ulimit -t)", limits.cpuSeconds)
	case starved && limits.addressSpace != unix.RLIM_INFINITY:
		return fmt.Sprintf("a limit of %v on address space (ulimit -v)", problem.Size(limits.addressSpace))
	case starved && limits.data != unix.RLIM_INFINITY:
		return fmt.Sprintf("a limit of %v on data (ulimit -d)", problem.Size(limits.data))
	case starved && limits.tasks != unix.RLIM_INFINITY && r.server.system.NearTaskLimit(limits.tasks):
		return fmt.Sprintf("a limit of %d threads (ulimit -u)", limits.tasks)
	}
	return ""
}

// filledAFile reports whether standard output, or a file in the folder, has
// reached the size. Go, Java and Node go on after a write has been refused.
func (r *run) filledAFile(size problem.Size) bool {
	return r.outputSize() >= size || measureFolder(r.server.dir, size).hasFullFile
}
