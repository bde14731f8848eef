package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/regress"
)

// runFlags are the flags of `judge run`.
type runFlags struct {
	common  *commonFlags
	shard   regress.Shard
	against string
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
	r := &runFlags{}
	var failFast, show, changed, watch bool
	var input string
	f := cmd.Flags()
	f.BoolVarP(&watch, "watch", "w", false, "judge again on each save")
	f.BoolVar(&failFast, "fail-fast", false, "stop a solution at its first unexpected verdict")
	f.BoolVar(&show, "show", false, "print each run's output and stderr")
	f.StringVar(&input, "input", "", "just run on `FILE` (- is stdin), and print the output")
	f.BoolVar(&changed, "changed", false, "reuse the results whose inputs have not changed")
	f.StringVar(&r.against, "against", "", "show what has changed since the results in `FILE`")
	addShardFlag(f, &r.shard)
	explain := addExplainFlag(f)
	r.common = a.addCommonFlags(cmd, true)
	r.common.explain = explain
	cmd.RunE = func(cmd *cobra.Command, targets []string) error {
		r.common.load.Input = input
		options := &r.common.engine
		options.FailFast, options.Changed = failFast, changed
		options.Show, options.JustRun = show || input != "", input != ""
		if watch {
			return r.watch(cmd.Context(), targets)
		}
		return r.common.judge(cmd.Context(), func(s *session) error {
			work, err := r.load(cmd.Context(), s, targets)
			if err == nil {
				work.judge(cmd.Context(), s, explain)
			}
			return err
		})
	}
	return cmd
}

// A workload is what `judge run` has loaded. Its baseline may be nil.
type workload struct {
	scope    regress.Scope
	baseline *regress.Baseline
}

func (r *runFlags) load(ctx context.Context, s *session, targets []string) (w workload, err error) {
	a, options := r.common.app, r.common.load
	if r.against != "" {
		saved, err := a.readResults(r.against)
		if err != nil {
			return w, err
		}
		if w.baseline, err = regress.NewBaseline(saved, r.against); err != nil {
			return w, err
		}
	}
	if name := options.Input; name != "" && !fsys.IsFile(a.path(name)) {
		dir, err := s.workspace.Cache.TempDir()
		if err != nil {
			return w, err
		}
		s.tempDirs = append(s.tempDirs, dir)
		options.Input, err = await(ctx, func() (string, error) { return a.spool(name, filepath.Join(dir, "stdin")) })
		if err != nil {
			return w, err
		}
	}
	w.scope = regress.Scope{Targets: targets, Dir: a.dir, SelectCases: options.SelectCases, Shard: r.shard}
	w.scope.Problems, err = await(ctx, func() ([]*problem.Problem, error) { return s.workspace.Load(targets, options) })
	return w, err
}

func (w workload) judge(ctx context.Context, s *session, explain explainFlag) {
	s.engine.Explain = explain.isOn(w.scope.Problems...)
	w.scope.Shard.Judge(ctx, s.engine, w.scope.Problems, s.run)
	if w.baseline != nil && ctx.Err() == nil {
		s.run.Changes = w.baseline.Changes(s.run, w.scope)
	}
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
	return to, fsys.Save(to, from)
}
