//go:build unix

package worker

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"batchjudge/judge/internal/sandbox"

	"golang.org/x/sys/unix"
)

// A server is the state of the worker process.
type server struct {
	system System
	traits Traits
	dir    string
	limits inheritedLimits
	// turn is held for each run. The judge asks for one at a time anyway; this
	// orders the lanes' use of what they share.
	turn sync.Mutex
	// current is the run in progress; started wakes a monitor that has parked.
	current atomic.Pointer[run]
	started chan struct{}
}

// ServeIfWorker never returns in a process that was started as a worker. It must
// be called during init, while the caller holds the main thread, so that no lane
// can confine that thread.
func ServeIfWorker(system System) {
	if len(os.Args) != 2 || os.Args[0] != workerName {
		return
	}
	closeInherited()
	if err := system.PrepareWorker(); err != nil {
		fmt.Fprintln(os.Stderr, "judge: worker:", err)
		os.Exit(2)
	}
	s := &server{system: system, traits: system.Traits(), dir: os.Args[1], limits: readLimits(), started: make(chan struct{}, 1)}
	go s.lane(newConn(socketFD))
	s.monitor()
}

// closeInherited keeps from solutions the descriptors that the judge's parent
// left open, as well as the worker's own.
func closeInherited() {
	entries, _ := os.ReadDir("/dev/fd")
	for _, e := range entries {
		if fd, _ := strconv.Atoi(e.Name()); fd > 2 {
			unix.CloseOnExec(fd)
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
	s.system.PrepareThread()
	var policy sandbox.Policy
	fds, err := control.receive(policyFields(&policy))
	if err != nil || len(fds) != 1 {
		unix.Kill(-unix.Getpid(), unix.SIGKILL) // the judge has gone
		os.Exit(2)
	}
	go s.lane(control)
	requests := newConn(fds[0])
	defer requests.close()
	jail, jailErr := s.system.Confine(&policy, s.dir)
	if jailErr == nil {
		defer jail.Close()
	}
	mayFork := policy.Processes || slices.Contains(jail.Missing(), sandbox.Calls)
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

func (s *server) execute(req *request, j Jail, tree bool) (sandbox.Usage, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := limitChildren(req.Limits, s.traits.NoCore); err != nil {
		return sandbox.Usage{}, fmt.Errorf("setrlimit: %w", err)
	}
	stop := -1
	if len(req.fds) > 2 {
		stop = req.fds[2]
	}
	stderr, err := s.system.Pipe()
	if err != nil {
		return sandbox.Usage{}, fmt.Errorf("pipe: %w", err)
	}
	// The write end stays open to the last, so that only the end of the run
	// wakes the monitor with a hang-up.
	req.fds = append(req.fds, stderr[:]...)
	unix.FcntlInt(uintptr(stderr[0]), unix.F_SETFL, unix.O_NONBLOCK)

	r := &run{server: s, request: req, jail: j, tree: tree, stopFD: stop, stderrFD: stderr[0], began: time.Now()}
	r.pid, err = j.Start(req.Args, &syscall.ProcAttr{
		Dir:   cmp.Or(req.Dir, s.dir),
		Env:   req.Env,
		Files: []uintptr{uintptr(req.fds[0]), uintptr(req.fds[1]), uintptr(stderr[1])},
	})
	if err != nil {
		return sandbox.Usage{}, fmt.Errorf("cannot start %s: %w", req.Args[0], err)
	}
	s.current.Store(r)
	defer s.current.Store(nil)
	select {
	case s.started <- struct{}{}:
	default:
	}
	end, err := j.Wait(r.pid, req.Limits)
	if err != nil {
		return sandbox.Usage{}, fmt.Errorf("wait: %w", err)
	}
	return r.finish(end), nil
}
