//go:build unix

package worker

import (
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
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
	// suspension is how late the monitor must be to conclude that the whole job
	// was stopped, as by a batch scheduler or a paused virtual machine.
	suspension = 250 * time.Millisecond
	// maxQueued bounds the allowance for a busy machine, in wall limits.
	maxQueued = 20
	maxFiles  = 10000
)

func (s *server) monitor() {
	s.system.PrepareThread()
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
	fds := []unix.PollFd{{Fd: int32(r.stderrFD)}, {Fd: int32(r.jail.Denials())}, {Fd: int32(r.stopFD)}}
	for i := range fds {
		fds[i].Events = unix.POLLIN
	}
	r.queued = map[string]time.Duration{}
	nextSample, nextDisk := r.began, r.began.Add(diskEvery)
	for {
		r.mu.Lock()
		if r.done {
			r.mu.Unlock()
			return
		}
		if fds[stderr].Revents != 0 {
			r.readStderr()
		}
		if fds[denials].Revents&unix.POLLIN != 0 {
			if action := r.jail.Deny(); action != "" {
				r.denied = action
			}
		}
		if fds[stop].Revents != 0 {
			fds[stop].Fd = -1
			r.kill(sandbox.NoLimit)
		}
		if now := time.Now(); !now.Before(nextSample) {
			if late := now.Sub(nextSample); late > suspension {
				r.suspended += late
			}
			nextSample = now.Add(r.check(now))
			if now.After(nextDisk) {
				r.checkDisk()
				r.server.system.NoteQueued(r.pid, r.queued)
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
func (r *run) check(now time.Time) time.Duration {
	traits := r.server.traits
	if r.killed {
		return traits.SlowestPoll
	}
	s := r.server.system.Measure(r.pid, r.tree)
	r.seen = Sample{CPU: max(r.seen.CPU, s.CPU), Memory: max(r.seen.Memory, s.Memory), Tasks: max(r.seen.Tasks, s.Tasks)}
	l := r.Limits
	switch elapsed := now.Sub(r.began) - r.suspended; {
	case r.outputSize() > l.Output:
		r.kill(sandbox.OutputLimit)
	case s.Memory > l.Memory:
		r.kill(sandbox.MemoryLimit)
	case s.CPU > l.CPU:
		r.kill(sandbox.CPULimit)
	case elapsed > l.Wall && elapsed-r.excused() > l.Wall:
		r.kill(sandbox.WallLimit)
	case s.Tasks > sandbox.MaxTasks:
		r.kill(sandbox.TaskLimit)
	}
	if r.tree {
		return traits.SlowestPoll
	}
	untilMemory := time.Duration((l.Memory-s.Memory)/growthPerMs) * time.Millisecond
	return max(traits.FastestPoll, min(traits.SlowestPoll, untilMemory, l.CPU-s.CPU))
}

// excused is the time spent waiting for a core, which on a busy machine is not
// the program's doing.
func (r *run) excused() (total time.Duration) {
	r.server.system.NoteQueued(r.pid, r.queued)
	for _, d := range r.queued {
		total += d
	}
	return min(total, maxQueued*r.Limits.Wall)
}

func (r *run) checkDisk() {
	folder := measureFolder(r.server.dir, r.Limits.Output+1)
	switch {
	case folder.hasFullFile:
		r.kill(sandbox.OutputLimit)
	case folder.uncountable || folder.size+r.server.system.DeletedFiles(r.pid) > r.Limits.Disk:
		r.kill(sandbox.DiskLimit)
	}
}

// folderUse is what a run keeps in its folder.
type folderUse struct {
	size problem.Size
	// hasFullFile is set if a file has just the size at which writes are refused.
	hasFullFile bool
	// uncountable is set for too many files, or unreadable ones, which could be any size.
	uncountable bool
}

func measureFolder(dir string, fullSize problem.Size) (use folderUse) {
	files := 0
	err := filepath.WalkDir(dir, func(_ string, d fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		switch files++; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case files > maxFiles:
			return fs.ErrInvalid
		default:
			use.size += problem.Size(info.Size())
			use.hasFullFile = use.hasFullFile || !d.IsDir() && problem.Size(info.Size()) == fullSize
		}
		return nil
	})
	use.uncountable = err != nil
	return use
}

// kill signals once only: a second signal would cut short the stop at which
// the lane reads the peak memory.
func (r *run) kill(why sandbox.Limit) {
	if !r.killed {
		r.killed, r.killedFor = true, why
		killMember(r.pid)
	}
}
