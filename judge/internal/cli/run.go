package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// running holds the flags of `judge run`.
type running struct {
	*judging
	shard   shard
	against string
	// loaded, unless nil, sees the problems before they are judged.
	loaded func([]*problem.Problem)
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [TARGET...]",
		Short: "Judge solutions: are they right, and within the limits?",
		Long: `Judge solutions: are they right, and within the limits?

A TARGET is a problem's id, PROBLEM/SOLUTION, a source file, or a folder or zip
of problems. Source files that follow a problem are judged on it; otherwise each
finds its own cases. With no TARGET, the whole workspace is judged.`,
		Example: `  judge run
  judge run a.cpp --watch
  judge run eight-puzzle/bfs --case 'depths-*'
  judge run contest/hello.zip mine.py`,
	}
	r := &running{}
	var failFast, show, changed, watch bool
	var input string
	f := cmd.Flags()
	f.BoolVarP(&watch, "watch", "w", false, "judge again on each save")
	f.BoolVar(&failFast, "fail-fast", false, "stop a solution at its first unexpected verdict")
	f.BoolVar(&show, "show", false, "print each run's output and stderr")
	f.StringVar(&input, "input", "", "just run on `FILE` (- is stdin), and print the output")
	f.BoolVar(&changed, "changed", false, "reuse the results whose inputs have not changed")
	f.StringVar(&r.against, "against", "", "show what has changed since the results in `FILE`")
	r.shard.addFlag(f)
	r.judging = a.judging(cmd, true)
	cmd.RunE = func(cmd *cobra.Command, targets []string) error {
		r.load.Input = input
		r.engine.FailFast, r.engine.Changed, r.engine.Show, r.engine.JustRun = failFast, changed, show || input != "", input != ""
		if watch {
			return r.watch(cmd.Context(), targets)
		}
		return r.judge(cmd.Context(), func(s *session, run *result.Run) error {
			_, err := r.work(cmd.Context(), s, run, targets)
			return err
		})
	}
	return cmd
}

// work returns the problems that it loaded.
func (r *running) work(ctx context.Context, s *session, run *result.Run, targets []string) ([]*problem.Problem, error) {
	var before *result.Run
	var err error
	if r.against != "" {
		if before, err = r.readResults(r.against); err != nil {
			return nil, err
		}
	}
	options := r.load
	if options.Input != "" && !fsys.IsFile(r.path(options.Input)) {
		dir, err := s.workspace.Cache.TempDir()
		if err != nil {
			return nil, err
		}
		defer fsys.RemoveAll(dir)
		options.Input, err = await(ctx, func() (string, error) { return r.spool(r.load.Input, filepath.Join(dir, "stdin")) })
		if err != nil {
			return nil, err
		}
	}
	problems, err := await(ctx, func() ([]*problem.Problem, error) { return s.workspace.Load(targets, options) })
	if err != nil {
		return nil, err
	}
	if r.loaded != nil {
		r.loaded(problems)
	}
	r.shard.judge(ctx, s, run, problems)
	if before != nil && ctx.Err() == nil {
		run.Changes = &result.Changes{Against: r.against, List: result.Compare(before, run, r.selection(targets, problems, before))}
	}
	return problems, nil
}

// spool saves stdin or a pipe, which could be read only once.
func (a *app) spool(name, to string) (string, error) {
	from := a.stdin
	if name != "-" {
		f, err := os.Open(a.path(name))
		if err != nil {
			return "", err
		}
		defer f.Close()
		from = f
	}
	f, err := os.Create(to)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(f, from)
	return to, errors.Join(err, f.Close())
}
