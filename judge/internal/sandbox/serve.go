package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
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
	dir   string
	conn  *conn
	lanes [maxLanes]chan *request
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
	s := &server{dir: dir, conn: newConn(socketFD), started: make(chan struct{}, 1)}
	go func() { s.dispatch(s.receive()) }()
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

func (s *server) receive() *request {
	req := new(request)
	fds, err := receive(s.conn, req)
	if err != nil || len(fds) < 2 {
		os.Exit(0) // the judge has gone
	}
	req.fds = fds
	return req
}

func (s *server) dispatch(req *request) {
	if req.Policy != nil {
		if old := s.lanes[req.Lane]; old != nil {
			close(old)
		}
		s.lanes[req.Lane] = make(chan *request, 1)
		go s.lane(req.Lane, req.Policy, s.lanes[req.Lane])
	}
	s.lanes[req.Lane] <- req
}

// lane reads the next request itself, which saves waking a second thread for
// as long as the requests are its own.
func (s *server) lane(id int, policy *Policy, requests <-chan *request) {
	// Never unlocked: the thread ends with the goroutine, and until then the
	// runtime starts no thread from it.
	runtime.LockOSThread()
	jail, jailErr := confine(policy, s.dir)
	defer jail.close()
	mayFork := policy.Processes || slices.Contains(jail.missing, Calls)
	for req := range requests {
		for mine := true; mine; mine = req.Lane == id && req.Policy == nil {
			var rep reply
			err := jailErr
			if err == nil {
				rep.Usage, err = s.execute(req, jail, mayFork)
			}
			if err != nil {
				rep.Error = err.Error()
			}
			for _, fd := range req.fds {
				unix.Close(fd)
			}
			if send(s.conn, &rep) != nil {
				os.Exit(0)
			}
			req = s.receive()
		}
		s.dispatch(req)
	}
}

func (s *server) execute(req *request, j *jail, tree bool) (Usage, error) {
	if err := limitChildren(req.Limits); err != nil {
		return Usage{}, fmt.Errorf("setrlimit: %w", err)
	}
	stderr, err := pipe()
	if err != nil {
		return Usage{}, fmt.Errorf("pipe: %w", err)
	}
	// The write end stays open to the last, so that only the end of the run
	// wakes the monitor with a hang-up.
	defer unix.Close(stderr[0])
	defer unix.Close(stderr[1])
	unix.FcntlInt(uintptr(stderr[0]), unix.F_SETFL, unix.O_NONBLOCK)

	r := &run{request: req, jail: j, tree: tree, scratch: s.dir, stderrFD: stderr[0], began: time.Now()}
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
	return r.finish(end), nil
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
