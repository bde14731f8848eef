//go:build linux

package linux

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/sandbox"
)

// An openWatcher hears from the filter of each file that a lane's processes open,
// and lets the call go on. It has a thread of its own, since the lane's calls wait
// for it too. Landlock alone decides what is allowed.
type openWatcher struct {
	listener, lane int
	dir            string
	// allowed and hidden hold the policy's paths, without their links.
	allowed, hidden map[string]bool

	mu   sync.Mutex
	seen []sandbox.Opening
}

const maxOpenings = 1000

// serve closes the listener when the lane has ended.
func (w *openWatcher) serve(p *sandbox.Policy) {
	defer unix.Close(w.listener)
	w.allowed, w.hidden = map[string]bool{os.DevNull: true}, map[string]bool{}
	for _, path := range slices.Concat(p.Read, p.Files) {
		w.allowed[fsys.Real(path)] = true
	}
	for _, path := range p.Hide {
		w.hidden[fsys.Real(path)] = true
	}
	for {
		ready := []unix.PollFd{{Fd: int32(w.listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(ready, -1); err == nil && ready[0].Revents&unix.POLLIN == 0 {
			return
		}
		if ready[0].Revents != 0 {
			w.answer()
		}
	}
}

func (w *openWatcher) answer() {
	n, ok := receive(w.listener)
	if !ok {
		return
	}
	args := n.args[:]
	switch {
	case n.call == unix.SYS_OPENAT:
		args = args[1:]
	case !slices.Contains(oldOpens, uint32(n.call)):
		respond(w.listener, response{id: n.id, errno: -int32(unix.EPERM)})
		return
	}
	if flags := args[1]; int(n.thread) != w.lane && flags&unix.O_DIRECTORY == 0 {
		w.note(readString(int(n.thread), args[0]), flags)
	}
	respond(w.listener, response{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE})
}

func readString(thread int, address uint64) string {
	memory, err := os.Open(procPath(thread, "mem"))
	if err != nil {
		return ""
	}
	defer memory.Close()
	buf := make([]byte, 1024)
	memory.ReadAt(buf, int64(address)) // it stops short at the end of a mapping
	s, _, _ := bytes.Cut(buf, []byte{0})
	return string(s)
}

func (w *openWatcher) note(path string, flags uint64) {
	opening := sandbox.Opening{Path: path, Write: flags&unix.O_ACCMODE != unix.O_RDONLY}
	full := fsys.Real(fsys.Resolve(w.dir, path))
	inFolder := fsys.Within(fsys.Real(w.dir), full)
	switch {
	case path == "" || !inFolder && w.mayRead(full):
		return
	case !fsys.Exists(full) && (flags&unix.O_CREAT == 0 || !fsys.IsDir(filepath.Dir(full))):
		opening.Result = sandbox.NotFound
	case !inFolder:
		opening.Result = sandbox.Refused
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.seen) < maxOpenings && !slices.Contains(w.seen, opening) {
		w.seen = append(w.seen, opening)
	}
}

func (w *openWatcher) mayRead(path string) bool {
	for ; !w.allowed[path]; path = filepath.Dir(path) {
		if w.hidden[path] || path == "/" {
			return false
		}
	}
	return true
}

func (j *jail) Openings() (seen []sandbox.Opening) {
	if w := j.watcher; w != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		seen, w.seen = w.seen, nil
	}
	return seen
}
