package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/watch"
)

// watching is `judge run --watch`. Each round opens a fresh session, so that
// every setting is read again.
type watching struct {
	*running
	targets []string
	// failing holds the first case that each solution failed when it last ran.
	failing map[[2]string]string
	shown   bool
}

func (r *running) watch(ctx context.Context, targets []string) error {
	if err := r.parse(); err != nil {
		return err
	}
	if r.load.Input != "" && !fsys.IsFile(r.path(r.load.Input)) {
		return errors.New("--watch reads --input again on each save, so it must be a file")
	}
	w := &watching{running: r, targets: targets, failing: map[[2]string]string{}}
	r.engine.First = func(id, solution, kase string) bool { return w.failing[[2]string{id, solution}] == kase }
	return watch.Run(ctx, watch.Options{Likely: couldMatter, Ignored: w.written()}, w.round)
}

// written lists what a round writes, which must not start another.
func (w *watching) written() (paths []string) {
	if dir, err := cache.DefaultDir(); err == nil {
		paths = append(paths, dir)
	}
	for _, path := range w.outputs.paths() {
		// Plots may be asked for in the very folder that is watched.
		if !fsys.Within(path, w.dir) {
			paths = append(paths, path)
		}
	}
	// These lead to the files that the shell redirected to, if it did.
	return append(paths, "/dev/stdout", "/dev/stderr")
}

// couldMatter reports whether a file that no round has read yet could be a new
// case, a setting, or a header that was missing.
func couldMatter(path string) bool {
	_, role := tree.Classify(path)
	return role != tree.None && filepath.Base(path) != "a.out" || tree.IsYAML(path) || fsys.IsDir(path) ||
		slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".inc", ".prob"}, filepath.Ext(path))
}

func couldBeSource(path string) bool {
	return (&tree.Reader{Languages: build.Languages()}).Language(path) != nil
}

func (w *watching) round(ctx context.Context, files *watch.Watcher) {
	if terminal.StyleOf(w.stdout).Live && w.shown {
		io.WriteString(w.stdout, "\x1b[H\x1b[2J")
	} else if w.shown {
		fmt.Fprintln(w.stderr)
	}
	w.shown = false
	w.watchTargets(files)
	w.loaded = func(problems []*problem.Problem) { watchProblems(files, problems) }
	// Once the work is done, its report is printed whole.
	err := w.judge(context.WithoutCancel(ctx), func(s *session, run *result.Run) error {
		root := cmp.Or(s.workspace.Root, w.dir)
		files.Add(s.workspace.ConfigFiles...)
		w.watchWorkspace(files, s.workspace.Root)
		problems, err := w.work(ctx, s, run, w.targets)
		files.AddShallow(s.engine.Inputs()...)
		for i, p := range run.Problems {
			w.watchErrors(files, root, problems[i], p)
		}
		if ctx.Err() == nil {
			w.noteFailures(run)
		}
		return cmp.Or(err, ctx.Err())
	})
	if err != nil {
		if w.watchNamed(files, w.dir, err.Error()); ctx.Err() != nil {
			return
		}
		w.complain(err)
	}
	w.shown = true
	fmt.Fprintf(w.stderr, "%s Waiting for a save. Ctrl-C stops.\n", time.Now().Format(time.TimeOnly))
}

// watchTargets watches what is known before anything is loaded.
func (w *watching) watchTargets(files *watch.Watcher) {
	files.Add(filepath.Join(w.dir, "judge.yaml"))
	if dir := load.ConfigDir(); dir != "" {
		files.Add(filepath.Join(dir, "judge.yaml"))
	}
	for _, name := range append([]string{w.load.Cases, w.load.Input, w.against}, w.targets...) {
		if name != "" {
			files.AddShallow(w.path(name))
		}
	}
	for _, name := range w.targets {
		// A bare file's new cases appear beside it.
		if path := w.path(name); fsys.IsFile(path) {
			files.AddShallow(filepath.Dir(path))
		}
	}
}

// watchWorkspace covers the problems that are named, loadable or not, or else all
// that there are or will be.
func (w *watching) watchWorkspace(files *watch.Watcher, root string) {
	ids := w.targets
	if len(ids) == 0 {
		files.AddShallow(w.dir)
		ids = []string{""}
	}
	for _, target := range ids {
		id, _, _ := strings.Cut(target, "/")
		for _, part := range []string{"problems", "cases", "solutions"} {
			if root != "" && (target == "" || tree.IsName(id)) {
				files.Add(filepath.Join(root, part, id))
			}
		}
	}
}

func programsOf(p *problem.Problem) (all []*problem.Program) {
	for i := range p.Solutions {
		all = append(all, &p.Solutions[i].Program)
	}
	for i := range p.Checkers {
		all = append(all, &p.Checkers[i].Program)
	}
	if p.Interactor != nil {
		all = append(all, &p.Interactor.Program)
	}
	return slices.DeleteFunc(append(all, p.Generator, p.Validator, p.Reference), func(p *problem.Program) bool { return p == nil || p.Path == "" })
}

func watchProblems(files *watch.Watcher, problems []*problem.Problem) {
	var paths []string
	for _, p := range problems {
		paths = append(paths, p.LoadedFrom...)
		for _, program := range programsOf(p) {
			paths = append(paths, program.Path)
		}
	}
	files.Add(paths...)
}

// watchErrors makes up for a failed build or load, which does not say what it read.
func (w *watching) watchErrors(files *watch.Watcher, root string, p *problem.Problem, res result.Problem) {
	messages := res.Error
	for _, s := range res.Solutions {
		if s.Verdict == problem.CE {
			messages += "\n" + s.Message
		}
	}
	if messages == "" {
		return
	}
	w.watchNamed(files, root, messages)
	w.watchNamed(files, w.dir, messages)
	for _, program := range programsOf(p) {
		files.AddShallow(append([]string{filepath.Dir(program.Path)}, program.Include...)...)
	}
	files.Add(filepath.Join(root, "solutions", "lib"))
}

// watchNamed watches the files that messages name, as in "lib/graph.h:12:" or in quotes.
func (w *watching) watchNamed(files *watch.Watcher, dir, messages string) {
	for _, m := range regexp.MustCompile(`(?m)(?:^|from |--> )([^\s:][^:\n]*):|"([^"\n]+)"`).FindAllStringSubmatch(messages, 200) {
		path := fsys.Resolve(dir, m[1]+m[2])
		if _, err := os.Stat(path); fsys.IsFile(path) || err != nil && couldBeSource(path) {
			files.Add(path)
		}
	}
}

func (w *watching) noteFailures(run *result.Run) {
	for _, p := range run.Problems {
		for _, s := range p.Solutions {
			if i := slices.IndexFunc(s.Cases, func(c result.Case) bool { return c.Unexpected }); i >= 0 {
				w.failing[[2]string{p.ID, s.Name}] = s.Cases[i].Name
			}
		}
	}
}
