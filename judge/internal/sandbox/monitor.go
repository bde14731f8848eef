package sandbox

import (
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
)

const (
	// The monitor watches a run only once it has seen it at two glances, so that
	// a stream of tiny cases need not wake it for each.
	glance = 2 * time.Millisecond
	// idleGlances is how long it stays awake after the last run.
	idleGlances = 10
	tick        = time.Millisecond
	// growthPerMs is about the most memory that a process can touch in a
	// millisecond, with huge pages.
	growthPerMs = 16 * problem.MiB
	diskEvery   = 25 * time.Millisecond
	// maxQueued bounds the allowance for a busy machine, in wall limits.
	maxQueued = 20
	maxFiles  = 10000
)

func (s *server) monitor() {
	preciseTimers()
	for range s.started {
		var last *run
		for idle := 0; idle < idleGlances; idle++ {
			unix.Poll(nil, int(glance.Milliseconds()))
			r := s.current.Load()
			if r != nil {
				idle = 0
				if r == last {
					r.watch()
				}
			}
			last = r
		}
	}
}

// watch returns when the run is done.
func (r *run) watch() {
	const stderr, denials, stop = 0, 1, 2
	fds := []unix.PollFd{{Fd: int32(r.stderrFD)}, {Fd: int32(r.jail.listener)}, {Fd: int32(r.stopFD)}}
	for i := range fds {
		fds[i].Events = unix.POLLIN
	}
	r.queued = map[string]time.Duration{}
	nextSample, nextDisk := time.Now(), r.began.Add(diskEvery)
	for {
		r.mu.Lock()
		if r.done {
			r.mu.Unlock()
			return
		}
		if fds[stderr].Revents != 0 {
			r.stderr.read(r.stderrFD)
		}
		if fds[denials].Revents&unix.POLLIN != 0 {
			if action := r.jail.deny(); action != "" {
				r.denied = action
			}
		}
		if fds[stop].Revents != 0 {
			fds[stop].Fd = -1
			r.kill(NoLimit)
		}
		if now := time.Now(); !now.Before(nextSample) {
			nextSample = now.Add(r.check())
			if now.After(nextDisk) {
				r.checkDisk()
				noteQueued(r.pid, r.queued)
				nextDisk = time.Now().Add(diskEvery)
			}
		}
		r.mu.Unlock()
		for i := range fds {
			fds[i].Revents = 0
		}
		unix.Poll(fds, int(max(0, time.Until(nextSample)+tick-1).Milliseconds()))
	}
}

// check kills the process if it is over a limit, and says how soon to look
// again: sooner when a limit is near.
func (r *run) check() time.Duration {
	if r.killed {
		return slowestPoll
	}
	s := measure(r.pid, r.tree)
	r.seen.cpu, r.seen.memory = max(r.seen.cpu, s.cpu), max(r.seen.memory, s.memory)
	l := r.Limits
	switch elapsed := time.Since(r.began); {
	case r.outputTooLong():
		r.kill(OutputLimit)
	case s.memory > l.Memory:
		r.kill(MemoryLimit)
	case s.cpu > l.CPU:
		r.kill(CPULimit)
	case elapsed > l.Wall && elapsed-r.excused() > l.Wall:
		r.kill(WallLimit)
	case s.tasks > MaxTasks:
		r.kill(TaskLimit)
	}
	if r.tree {
		return slowestPoll
	}
	untilMemory := time.Duration((l.Memory-s.memory)/growthPerMs) * time.Millisecond
	return max(fastestPoll, min(slowestPoll, untilMemory, l.CPU-s.cpu))
}

// excused is the time spent waiting for a core, which on a busy machine is not
// the program's doing.
func (r *run) excused() (total time.Duration) {
	noteQueued(r.pid, r.queued)
	for _, d := range r.queued {
		total += d
	}
	return min(total, maxQueued*r.Limits.Wall)
}

func (r *run) checkDisk() {
	used, files, tooLong := deletedFiles(r.pid), 0, false
	err := filepath.WalkDir(r.scratch, func(_ string, d fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		switch files++; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err // what cannot be counted could be any size
		case files > maxFiles:
			return fs.ErrInvalid
		default:
			used += problem.Size(info.Size())
			tooLong = tooLong || problem.Size(info.Size()) == r.Limits.Output+1
		}
		return nil
	})
	switch {
	case tooLong:
		r.kill(OutputLimit)
	case err != nil || used > r.Limits.Disk:
		r.kill(DiskLimit)
	}
}

// kill signals once only: a second signal would cut short the stop at which
// the lane reads the peak memory.
func (r *run) kill(why Limit) {
	if !r.killed {
		r.killed, r.killedFor = true, why
		killMember(r.pid)
	}
}
