package cli

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/explain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/progress"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/host"
)

// A session is an open workspace, an engine for it, and the run that they fill in.
type session struct {
	workspace *load.Workspace
	engine    *engine.Engine
	progress  *progress.Line
	run       *result.Run
	// tempDirs are removed with the session.
	tempDirs []string
}

func (a *app) open(o engine.Options) (*session, error) {
	run := &result.Run{Version: result.Version, Judge: judgeVersion(), Started: time.Now(), Problems: []result.Problem{}}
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
	s := &session{workspace: w, progress: progress.New(a.stderr), run: run}
	o.Dir, o.Root, o.Observer = a.dir, cmp.Or(w.Root, a.dir), s.progress
	allowed := slices.Clone(w.Read)
	for _, path := range o.Read {
		allowed = append(allowed, a.path(path))
	}
	o.Read = allowed
	s.engine = engine.New(w.Cache, func() sandbox.Runner { return host.NewRunner(w.Cache.TempDir) }, o)
	return s, nil
}

func (s *session) close() {
	s.progress.Close()
	s.engine.Close()
	for _, dir := range s.tempDirs {
		fsys.RemoveAll(dir)
	}
	s.workspace.Cache.Close()
}

func (s *session) loadOne(ctx context.Context, args []string, o load.Options) (*problem.Problem, error) {
	return await(ctx, func() (*problem.Problem, error) { return s.workspace.LoadOne(args, o) })
}

// loadSolutions is loadOne for a command that measures.
func (s *session) loadSolutions(ctx context.Context, args []string, o load.Options) (*problem.Problem, error) {
	p, err := s.loadOne(ctx, args, o)
	if err == nil && len(p.Solutions) == 0 {
		fix := "Name source files after the problem or, in a workspace, put them in solutions/" + p.ID + "/"
		return nil, diag.New(diag.BadInput, p.ID+" has no solution to measure", fix)
	}
	return p, err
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

// judge opens a session for work, which fills in its run, and then reports that.
// An interrupted run is reported however little of it there is.
func (c *commonFlags) judge(ctx context.Context, work func(*session) error) error {
	if err := c.parse(); err != nil {
		return err
	}
	s, err := c.open()
	if err != nil {
		return err
	}
	defer s.close()
	if err := work(s); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return c.report(ctx, s)
}

func (c *commonFlags) open() (*session, error) {
	options := c.engine
	options.Rerun, options.Reports = c.rerun, c.outputs.paths()
	return c.app.open(options)
}

// report shows a session's run, and sets the exit code. The verdicts come at once,
// and then the causes, for which an interruption only ends the search.
func (c *commonFlags) report(ctx context.Context, s *session) error {
	s.progress.Clear()
	run, interrupted := s.run, ctx.Err() != nil
	run.Command, run.Interrupted, run.Elapsed = c.cmd.Name(), interrupted, result.MillisOf(time.Since(run.Started))
	run.Machine = result.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: host.ProcessorName(), Cores: runtime.NumCPU()}
	c.app.exit = run.ExitCode()
	request := c.outputs.request(c.engine.Show)
	// A student's failure is never unexpected.
	search := explain.NewSearch(s.engine, run, c.explain.asked() || run.Command == "grade")
	if search.TakesTime() && !interrupted {
		request = request.Preview(run)
	}
	search.Run(ctx)
	s.progress.Close()
	return request.Write(run)
}
