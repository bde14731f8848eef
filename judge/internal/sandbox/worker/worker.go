//go:build unix

package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/sandbox"
)

// A worker is a folder and the process that runs commands in it. Both are made
// on first use, and again after a failure.
type worker struct {
	system  System
	tempDir func() (string, error)
	dir     *os.File
	process *process
}

// streams are the descriptors of one run. When stop, which may be nil, becomes
// readable, the process is killed and reported as usual.
type streams struct{ stdin, stdout, stop *os.File }

func (w *worker) folder() (string, error) {
	if w.dir == nil {
		path, err := w.tempDir()
		if err != nil {
			return "", err
		}
		if w.dir, err = fsys.OpenDir(path); err != nil {
			return "", err
		}
	}
	return w.dir.Name(), nil
}

func (w *worker) start() error {
	if w.process != nil {
		return nil
	}
	dir, err := w.folder()
	if err == nil {
		w.process, err = startProcess(w.system, dir)
	}
	if err != nil {
		return fmt.Errorf("cannot start a worker: %w", err)
	}
	return nil
}

// run calls meanwhile, unless that is nil, once the command is on its way.
func (w *worker) run(ctx context.Context, c sandbox.Command, s streams, meanwhile func()) (sandbox.Usage, error) {
	if err := ctx.Err(); err != nil {
		return sandbox.Usage{}, err
	}
	if err := w.start(); err != nil {
		return sandbox.Usage{}, err
	}
	p := w.process
	req := request{Args: c.Args, Env: c.Env, Dir: c.Dir, Limits: c.Limits}
	fds := []int{int(s.stdin.Fd()), int(s.stdout.Fd())}
	if s.stop != nil {
		fds = append(fds, int(s.stop.Fd()))
	}
	var rep reply
	disarm := context.AfterFunc(ctx, p.kill)
	requests, err := p.laneFor(c.Policy)
	if err == nil {
		err = requests.send(req.fields, fds...)
	}
	if err == nil {
		if meanwhile != nil {
			meanwhile()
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
	w.process = nil
	return sandbox.Usage{}, err
}

func (w *worker) closeLane(policy *sandbox.Policy) {
	if w.process != nil {
		w.process.closeLane(policy)
	}
}

// clean empties the folder, and gives it up if it cannot.
func (w *worker) clean() {
	if w.dir == nil {
		return
	}
	_, seekErr := w.dir.Seek(0, io.SeekStart)
	names, err := w.dir.Readdirnames(-1)
	for _, name := range names {
		err = errors.Join(err, fsys.RemoveAll(filepath.Join(w.dir.Name(), name)))
	}
	if seekErr != nil || err != nil {
		w.close()
	}
}

func (w *worker) close() {
	if w.process != nil {
		w.process.close()
		w.process = nil
	}
	if w.dir != nil {
		w.dir.Close()
		fsys.RemoveAll(w.dir.Name())
		w.dir = nil
	}
}
