package cli

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/progress"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox/host"
)

// A session is an open workspace and an engine for it.
type session struct {
	workspace *load.Workspace
	engine    *engine.Engine
	progress  *progress.Line
}

func (a *app) open(o engine.Options) (*session, error) {
	w, err := load.Open(a.dir)
	if err != nil {
		return nil, err
	}
	dir, err := cache.DefaultDir()
	if err != nil {
		return nil, err
	}
	if w.Cache, err = cache.Open(dir, cmp.Or(w.CacheLimit, cache.DefaultLimit)); err != nil {
		return nil, err
	}
	s := &session{workspace: w, progress: progress.New(a.stderr)}
	o.Dir, o.Root, o.Observer = a.dir, cmp.Or(w.Root, a.dir), s.progress
	allowed := slices.Clone(w.Read)
	for _, path := range o.Read {
		allowed = append(allowed, a.path(path))
	}
	o.Read = allowed
	s.engine = engine.New(w.Cache, o)
	return s, nil
}

func (s *session) close() {
	s.progress.Close()
	s.engine.Close()
	s.workspace.Cache.Close()
}

func (s *session) loadOne(ctx context.Context, args []string, o load.Options) (*problem.Problem, error) {
	return await(ctx, func() (*problem.Problem, error) { return s.workspace.LoadOne(args, o) })
}

// await leaves work that cannot be stopped, such as parsing a huge file, to go on
// unheeded if ctx ends.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// judge opens a session for work, which fills in the run, and then shows the
// run and sets the exit code.
func (j *judging) judge(ctx context.Context, work func(*session, *result.Run) error) error {
	if err := j.parse(); err != nil {
		return err
	}
	run := &result.Run{Version: result.Version, Command: j.cmd.Name(), Judge: judgeVersion(), Started: time.Now()}
	options := j.engine
	options.Rerun = j.rerun
	s, err := j.open(options)
	if err != nil {
		return err
	}
	defer s.close()
	if err := work(s, run); err != nil {
		return err
	}
	s.progress.Close()
	run.Elapsed, run.Interrupted = result.MillisOf(time.Since(run.Started)), ctx.Err() != nil
	run.Machine = result.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: host.ProcessorName(), Cores: runtime.NumCPU()}
	j.exit = run.ExitCode()
	return j.outputs.write(run, j.engine.Show)
}
