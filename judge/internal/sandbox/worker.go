package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
)

// workerName is the argv[0] by which a copy of the judge knows its role.
const workerName = "judge-worker"

// The worker's descriptors.
const (
	socketFD   = 3
	lifelineFD = 4
)

// maxLanes is enough for a generator, validator, reference, solution and
// checker to take turns without being confined again.
const maxLanes = 5

// A Worker runs one command at a time. Its process starts on first use, and
// again after a failure.
type Worker struct {
	dir  *os.File
	proc *workerProcess
}

type workerProcess struct {
	pid      int
	control  *conn
	lifeline int
	// lanes starts with the oldest.
	lanes []lane
	// yielded is when the caller last let the scheduler run.
	yielded time.Time

	mu     sync.Mutex
	reaped bool
}

type lane struct {
	policy *Policy
	*conn
}

// NewWorker takes an empty folder, in which its commands work.
func NewWorker(dir string) (*Worker, error) {
	f, err := os.Open(dir)
	return &Worker{dir: f}, err
}

// Dir is the worker's folder.
func (w *Worker) Dir() string { return w.dir.Name() }

// Clean empties the worker's folder with remove.
func (w *Worker) Clean(remove func(path string) error) error {
	if _, err := w.dir.Seek(0, io.SeekStart); err != nil {
		return err
	}
	names, err := w.dir.Readdirnames(-1)
	for _, name := range names {
		err = errors.Join(err, remove(filepath.Join(w.Dir(), name)))
	}
	return err
}

// Start starts the worker's process ahead of its first use.
func (w *Worker) Start() error {
	if w.proc != nil {
		return nil
	}
	p, err := startWorker(w.Dir())
	if err != nil {
		return fmt.Errorf("cannot start a worker: %w", err)
	}
	w.proc = p
	return nil
}

func startWorker(dir string) (*workerProcess, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	socket, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(socket[1])
	lifeline, err := pipe()
	if err != nil {
		unix.Close(socket[0])
		return nil, err
	}
	defer unix.Close(lifeline[0])
	p := &workerProcess{control: newConn(socket[0]), lifeline: lifeline[1]}
	p.pid, err = forkWorker(self, []string{workerName, dir}, &syscall.ProcAttr{
		// A lane keeps its processor while it waits, so there must be more.
		Env:   []string{"GOMAXPROCS=" + strconv.Itoa(maxLanes+4)},
		Files: []uintptr{null.Fd(), null.Fd(), 2, socketFD: uintptr(socket[1]), lifelineFD: uintptr(lifeline[0])},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err == nil {
		err = armLifeline(lifeline, p.pid)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// Run returns an error only if the sandbox failed or ctx ended.
func (w *Worker) Run(ctx context.Context, c Command) (Usage, error) { return w.run(ctx, c, nil) }

// run kills the process, and reports as usual, when stop becomes readable.
func (w *Worker) run(ctx context.Context, c Command, stop *os.File) (Usage, error) {
	if err := ctx.Err(); err != nil {
		return Usage{}, err
	}
	if err := w.Start(); err != nil {
		return Usage{}, err
	}
	p := w.proc
	req := request{Args: c.Args, Env: c.Env, Dir: c.Dir, Limits: c.Limits}
	fds := []int{int(c.Stdin.Fd()), int(c.Stdout.Fd())}
	if stop != nil {
		fds = append(fds, int(stop.Fd()))
	}
	var rep reply
	disarm := context.AfterFunc(ctx, p.kill)
	requests, err := p.laneFor(c.Policy)
	if err == nil {
		err = requests.send(req.fields, fds...)
	}
	if err == nil {
		if c.Meanwhile != nil {
			c.Meanwhile()
		}
		p.yield()
		_, err = requests.receive(rep.fields)
	}
	switch {
	case !disarm():
		err = ctx.Err()
	case err != nil:
		err = fmt.Errorf("the worker died: %w", err)
	case rep.Error != "":
		err = errors.New(rep.Error)
	default:
		return rep.Usage, nil
	}
	p.close()
	p.awaitGroup()
	w.proc = nil
	return Usage{}, err
}

func (p *workerProcess) laneFor(policy *Policy) (*conn, error) {
	if i := slices.IndexFunc(p.lanes, func(l lane) bool { return l.policy == policy }); i >= 0 {
		return p.lanes[i].conn, nil
	}
	if len(p.lanes) == maxLanes {
		p.lanes[0].close()
		p.lanes = slices.Delete(p.lanes, 0, 1)
	}
	socket, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(socket[1])
	l := lane{policy, newConn(socket[0])}
	p.lanes = append(p.lanes, l)
	return l.conn, p.control.send(policy.fields, socket[1])
}

// yield keeps a goroutine that goes from one blocking call to the next from
// looking stuck. After 10 ms of that, the runtime's monitor thread starts to
// poll every 20 µs, which costs more than all else that the judge does for a run.
func (p *workerProcess) yield() {
	if now := time.Now(); now.Sub(p.yielded) > 4*time.Millisecond {
		p.yielded = now
		runtime.Gosched()
	}
}

// Close ends the worker's process. It does not remove the folder.
func (w *Worker) Close() {
	if w.proc != nil {
		w.proc.close()
		w.proc = nil
	}
	w.dir.Close()
}

// kill cannot hit a stranger, since the group's id stays taken until the
// worker is reaped.
func (p *workerProcess) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pid > 0 && !p.reaped {
		unix.Kill(-p.pid, unix.SIGKILL)
	}
}

func (p *workerProcess) close() {
	p.kill()
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.pid > 0 && !p.reaped {
		_, err := unix.Wait4(p.pid, nil, 0, nil)
		p.reaped = err != unix.EINTR
	}
	unix.Close(p.lifeline)
	p.control.close()
	for _, l := range p.lanes {
		l.close()
	}
}

// awaitGroup gives the killed processes a moment to stop writing files.
func (p *workerProcess) awaitGroup() {
	for deadline := time.Now().Add(80 * time.Millisecond); groupAlive(p.pid) && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
}

// Probe runs a shell that does nothing, to see which protections are missing.
func (w *Worker) Probe(ctx context.Context) ([]Protection, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	u, err := w.Run(ctx, Command{
		Args: []string{"/bin/sh", "-c", ""}, Policy: &Policy{Read: SystemPaths()}, Stdin: null, Stdout: null,
		Limits: Limits{CPU: time.Second, Wall: 10 * time.Second, Memory: problem.DefaultMemory, Output: problem.MiB, Disk: problem.MiB},
	})
	return u.Missing, err
}
