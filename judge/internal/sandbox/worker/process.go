//go:build unix

package worker

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"batchjudge/judge/internal/sandbox"

	"golang.org/x/sys/unix"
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

// A process is a running worker, as the judge sees it.
type process struct {
	system   System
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
	policy   *sandbox.Policy
	requests *conn
}

func startProcess(system System, dir string) (*process, error) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	socket, err := system.SocketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(socket[1])
	lifeline, err := system.Pipe()
	if err != nil {
		unix.Close(socket[0])
		return nil, err
	}
	defer unix.Close(lifeline[0])
	p := &process{system: system, control: newConn(socket[0]), lifeline: lifeline[1]}
	p.pid, err = system.StartWorker([]string{workerName, dir}, &syscall.ProcAttr{
		// A lane keeps its processor while it waits, so there must be more.
		Env:   []string{"GOMAXPROCS=" + strconv.Itoa(maxLanes+4)},
		Files: []uintptr{null.Fd(), null.Fd(), 2, socketFD: uintptr(socket[1]), lifelineFD: uintptr(lifeline[0])},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err == nil {
		err = system.ArmLifeline(lifeline, p.pid)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *process) laneFor(policy *sandbox.Policy) (*conn, error) {
	if i := slices.IndexFunc(p.lanes, func(l lane) bool { return l.policy == policy }); i >= 0 {
		return p.lanes[i].requests, nil
	}
	if len(p.lanes) == maxLanes {
		p.closeLane(p.lanes[0].policy)
	}
	socket, err := p.system.SocketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(socket[1])
	l := lane{policy, newConn(socket[0])}
	p.lanes = append(p.lanes, l)
	return l.requests, p.control.send(policyFields(policy), socket[1])
}

func (p *process) closeLane(policy *sandbox.Policy) {
	if i := slices.IndexFunc(p.lanes, func(l lane) bool { return l.policy == policy }); i >= 0 {
		p.lanes[i].requests.close()
		p.lanes = slices.Delete(p.lanes, i, i+1)
	}
}

// yield keeps a goroutine that goes from one blocking call to the next from
// looking stuck. After 10 ms of that, the runtime's monitor thread starts to
// poll every 20 µs, which costs more than all else that the judge does for a run.
func (p *process) yield() {
	if now := time.Now(); now.Sub(p.yielded) > 4*time.Millisecond {
		p.yielded = now
		runtime.Gosched()
	}
}

// kill cannot hit a stranger, since the group's id stays taken until the
// worker is reaped.
func (p *process) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pid > 0 && !p.reaped {
		unix.Kill(-p.pid, unix.SIGKILL)
	}
}

func (p *process) close() {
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
		l.requests.close()
	}
}

// awaitGroup gives the killed processes a moment to stop writing files.
func (p *process) awaitGroup() {
	deadline := time.Now().Add(80 * time.Millisecond)
	for p.system.GroupAlive(p.pid) && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}
