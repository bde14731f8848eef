package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Becoming the worker here, and not in main, skips the set-up of every other
// package and works in test binaries too. During init this goroutine holds the
// main thread, so no lane can confine it.
func init() {
	if len(os.Args) == 2 && os.Args[0] == workerName {
		serve(os.Args[1])
	}
}

// A server is the state of the worker process.
type server struct {
	dir      string
	maxStack uint64
	// turn is held for each run. The judge asks for one at a time anyway; this
	// orders the lanes' use of what they share.
	turn sync.Mutex
	// current is the run in progress; started wakes a monitor that has parked.
	current atomic.Pointer[run]
	started chan struct{}
}

func serve(dir string) {
	closeInherited()
	if err := prepareWorker(); err != nil {
		fmt.Fprintln(os.Stderr, "judge: worker:", err)
		os.Exit(2)
	}
	// Only root can undo a hard limit that the user's shell has set.
	var stack unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &stack) == nil {
		if unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: stack.Cur, Max: unix.RLIM_INFINITY}) == nil {
			stack.Max = unix.RLIM_INFINITY
		}
	}
	s := &server{dir: dir, maxStack: stack.Max, started: make(chan struct{}, 1)}
	go s.lane(newConn(socketFD))
	s.monitor()
}

// closeInherited keeps from solutions the descriptors that the judge's parent
// left open, as well as the worker's own.
func closeInherited() {
	entries, _ := os.ReadDir("/dev/fd")
	for _, e := range entries {
		if fd := atoi(e.Name()); fd > 2 {
			unix.CloseOnExec(int(fd))
		}
	}
	unix.CloseOnExec(socketFD)
	unix.CloseOnExec(lifelineFD)
}

// lane waits for a policy, leaves the waiting to a new lane, and serves requests
// until the judge closes their socket.
func (s *server) lane(control *conn) {
	// Never unlocked: the thread ends with the goroutine, and until then the
	// runtime starts no thread from it.
	runtime.LockOSThread()
	preciseTimers()
	var policy Policy
	fds, err := control.receive(policy.fields)
	if err != nil || len(fds) != 1 {
		unix.Kill(-unix.Getpid(), unix.SIGKILL) // the judge has gone
		os.Exit(2)
	}
	go s.lane(control)
	requests := newConn(fds[0])
	defer requests.close()
	jail, jailErr := confine(&policy, s.dir)
	defer jail.close()
	mayFork := policy.Processes || slices.Contains(jail.missing, Calls)
	for {
		var req request
		var rep reply
		if req.fds, err = requests.receive(req.fields); err != nil || len(req.fds) < 2 {
			return
		}
		if err = jailErr; err == nil {
			rep.Usage, err = s.execute(&req, jail, mayFork)
		}
		if err != nil {
			rep.Error = err.Error()
		}
		requests.send(rep.fields)
		// The judge need not wait for this.
		for _, fd := range req.fds {
			unix.Close(fd)
		}
	}
}

func (s *server) execute(req *request, j *jail, tree bool) (Usage, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := limitChildren(req.Limits); err != nil {
		return Usage{}, fmt.Errorf("setrlimit: %w", err)
	}
	stop := -1
	if len(req.fds) > 2 {
		stop = req.fds[2]
	}
	stderr, err := pipe()
	if err != nil {
		return Usage{}, fmt.Errorf("pipe: %w", err)
	}
	// The write end stays open to the last, so that only the end of the run
	// wakes the monitor with a hang-up.
	req.fds = append(req.fds, stderr[:]...)
	unix.FcntlInt(uintptr(stderr[0]), unix.F_SETFL, unix.O_NONBLOCK)

	r := &run{request: req, stopFD: stop, jail: j, tree: tree, scratch: s.dir, stderrFD: stderr[0], began: time.Now()}
	r.pid, err = j.start(req.Args, &syscall.ProcAttr{
		Dir:   cmp.Or(req.Dir, s.dir),
		Env:   req.Env,
		Files: []uintptr{uintptr(req.fds[0]), uintptr(req.fds[1]), uintptr(stderr[1])},
	})
	if err != nil {
		return Usage{}, fmt.Errorf("cannot start %s: %w", req.Args[0], err)
	}
	s.current.Store(r)
	defer s.current.Store(nil)
	select {
	case s.started <- struct{}{}:
	default:
	}
	end, err := j.wait(r.pid, req.Limits)
	if err != nil {
		return Usage{}, fmt.Errorf("wait: %w", err)
	}
	u := r.finish(end)
	if uint64(req.Limits.Memory) > s.maxStack {
		u.Missing = append(slices.Clip(u.Missing), Stack)
	}
	return u, nil
}

// limitChildren sets the worker's own soft limits, since the size of the stack
// must be in place before exec. One byte more than the output limit tells an
// output that is too long from one that just fits.
func limitChildren(l Limits) error {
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
