package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/watch"
)

// A watchLoop is `judge run --watch`. Each round opens a fresh session, so that
// every setting is read again.
type watchLoop struct {
	flags   *runFlags
	targets []string
	// failing holds the first case that each solution failed when it last ran.
	failing map[solutionID]string
	shown   bool
}

type solutionID struct{ problem, name string }

func (r *runFlags) watch(ctx context.Context, targets []string) error {
	if err := r.common.parse(); err != nil {
		return err
	}
	if input := r.common.load.Input; input != "" && !fsys.IsFile(r.common.app.path(input)) {
		return usageError("--watch reads --input again on each save, so it must be a file")
	}
	w := &watchLoop{flags: r, targets: targets, failing: map[solutionID]string{}}
	r.common.engine.First = func(id, solution string) string { return w.failing[solutionID{id, solution}] }
	return watch.Run(ctx, watch.Options{Likely: watch.CouldMatter, Ignored: w.written()}, w.round)
}

// written lists what a round writes, which must not start another.
func (w *watchLoop) written() (paths []string) {
	if dir, err := cache.DefaultDir(); err == nil {
		paths = append(paths, dir)
	}
	for _, path := range w.flags.common.outputs.paths() {
		// Plots may be asked for in the very folder that is watched.
		if !fsys.Within(path, w.flags.common.app.dir) {
			paths = append(paths, path)
		}
	}
	// These lead to the files that the shell redirected to, if it did.
	return append(paths, "/dev/stdout", "/dev/stderr")
}

func (w *watchLoop) round(ctx context.Context, files *watch.Watcher) {
	a := w.flags.common.app
	if w.shown && terminal.StyleOf(a.stdout).Live {
		io.WriteString(a.stdout, "\x1b[H\x1b[2J")
	} else if w.shown {
		fmt.Fprintln(a.stderr)
	}
	w.shown = false
	err := w.judge(ctx, files)
	files.AddPlaces(a.dir, err)
	if err != nil && ctx.Err() != nil {
		return
	}
	if err != nil {
		a.complain(err)
	}
	w.shown = true
	fmt.Fprintf(a.stderr, "%s Waiting for a save. Ctrl-C stops.\n", time.Now().Format(time.TimeOnly))
}

// judge shows nothing of a round that a save cut short.
func (w *watchLoop) judge(ctx context.Context, files *watch.Watcher) error {
	common := w.flags.common
	files.AddArguments(common.app.dir, w.targets, common.load.Cases, common.load.Input, w.flags.against)
	s, err := common.open()
	if err != nil {
		return err
	}
	defer s.close()
	files.AddWorkspace(s.workspace, w.targets)
	work, err := w.flags.load(ctx, s, w.targets)
	if err != nil {
		return err
	}
	files.AddProblems(common.app.dir, work.scope.Problems)
	work.judge(ctx, s, common.explain)
	files.AddShallow(s.engine.Inputs()...)
	if err := ctx.Err(); err != nil {
		return err
	}
	w.noteFailures(s.run)
	// A save may yet end the search for causes, and the next round must clear what was shown.
	w.shown = true
	return cmp.Or(common.report(ctx, s), ctx.Err())
}

func (w *watchLoop) noteFailures(run *result.Run) {
	for _, p := range run.Problems {
		for _, s := range p.Solutions {
			if i := slices.IndexFunc(s.Cases, func(c result.Case) bool { return c.Unexpected }); i >= 0 {
				w.failing[solutionID{p.ID, s.Name}] = s.Cases[i].Name
			}
		}
	}
}
