// Package watch repeats some work whenever the files that it read have changed.
//
// It watches folders, never files, since many editors save by renaming a new
// file over the old. What a round reads is only known once it has read it, so
// each file is also checked, as it is added, for a change since the round began.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
)

const (
	// quiet outlasts the several writes of one save.
	quiet = 40 * time.Millisecond
	// tick is how far the kernel's stamps on files may lag the clock. It is less
	// than quiet, or the save that started a round would seem to be during it.
	tick = 15 * time.Millisecond
)

// Options say which files matter.
type Options struct {
	// Likely reports whether a file in a folder given to AddShallow could matter.
	Likely func(path string) bool
	// Ignored lists files and folders that the work itself writes.
	Ignored []string
}

// A Watcher holds all the paths that any round has read, so that a round that
// fails early does not lose sight of them.
type Watcher struct {
	Options
	notify *fsnotify.Watcher
	// wake carries the changes that Add finds; failed, why it could not watch.
	wake   chan struct{}
	failed chan error

	// began and cancel are the current round's.
	began  time.Time
	cancel context.CancelFunc

	mu sync.Mutex
	// deep has a key for each path that was added. leading holds those paths and
	// every folder above them.
	deep, leading map[string]bool
}

// Run calls round now, and again after each change, until ctx ends. A change
// cancels the round under way. Rounds never overlap.
func Run(ctx context.Context, o Options, round func(context.Context, *Watcher)) error {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return limitError(err)
	}
	defer notify.Close()
	w := &Watcher{Likely: o.Likely, notify: notify, wake: make(chan struct{}, 1), failed: make(chan error, 1),
		deep: map[string]bool{}, leading: map[string]bool{}}
	for _, path := range o.Ignored {
		w.Ignored = append(w.Ignored, resolve(path), fsys.Real(path))
	}
	for err == nil {
		current, cancel := context.WithCancel(ctx)
		w.began, w.cancel = time.Now(), cancel
		var wg sync.WaitGroup
		wg.Go(func() { round(current, w) })
		_, err = w.await(ctx, nil)
		cancel()
		wg.Wait()
		for changed := true; changed && err == nil; {
			changed, err = w.await(ctx, time.After(quiet))
		}
	}
	return err
}

// await reports whether there was a change before the timeout.
func (w *Watcher) await(ctx context.Context, timeout <-chan time.Time) (bool, error) {
	for {
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case err := <-w.failed:
			return false, err
		case <-timeout:
			return false, nil
		case <-w.wake:
			return true, nil
		case err := <-w.notify.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				return true, nil
			}
		case e := <-w.notify.Events:
			if w.matters(filepath.Clean(e.Name)) && (e.Op != fsnotify.Chmod || w.touched(e.Name)) {
				return true, nil
			}
		}
	}
}

// Add watches files, and folders at any depth. They need not exist yet.
func (w *Watcher) Add(paths ...string) { w.addAll(paths, true) }

// AddShallow is Add, but of a folder it watches only the likely files directly in it.
func (w *Watcher) AddShallow(paths ...string) { w.addAll(paths, false) }

func (w *Watcher) addAll(paths []string, deep bool) {
	seen := map[string]bool{}
	for _, path := range paths {
		w.add(resolve(path), deep, seen)
	}
}

// add watches a folder before it lists it, so that no new file falls between.
func (w *Watcher) add(path string, deep bool, seen map[string]bool) {
	if seen[path] || w.ignores(path) {
		return
	}
	seen[path] = true
	w.want(path, deep)
	parent := filepath.Dir(path)
	for !w.watch(parent) && parent != filepath.Dir(parent) {
		parent = filepath.Dir(parent)
	}
	switch info, err := os.Lstat(path); {
	case err != nil:
	case info.Mode()&fs.ModeSymlink != 0:
		if target, err := filepath.EvalSymlinks(path); err == nil {
			w.add(target, deep, seen)
		}
	case info.IsDir():
		w.watch(path)
		entries, _ := os.ReadDir(path)
		for _, e := range entries {
			if child := filepath.Join(path, e.Name()); (deep || !e.IsDir()) && w.matters(child) {
				w.add(child, deep, seen)
			}
		}
	case w.touched(path):
		w.cancel()
		offer(w.wake, struct{}{})
	}
}

func (w *Watcher) want(path string, deep bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.deep[path] = w.deep[path] || deep; !w.leading[path]; path = filepath.Dir(path) {
		w.leading[path] = true
	}
}

// watch reports whether the folder is now watched.
func (w *Watcher) watch(dir string) bool {
	err := w.notify.Add(dir)
	if fsys.IsOutOfWatches(err) {
		offer(w.failed, limitError(err))
	}
	return err == nil
}

func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

func limitError(err error) error {
	return diag.New(diag.Machine, "cannot watch files: "+err.Error(),
		"Close other programs that watch files, or raise the system's limit (on Linux, fs.inotify)")
}

func (w *Watcher) matters(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.leading[path] {
		return true
	}
	deep, added := w.deep[filepath.Dir(path)]
	return added && !w.ignores(path) && !tree.IsLitter(filepath.Base(path)) && (deep || w.Likely(path))
}

func (w *Watcher) ignores(path string) bool {
	return slices.ContainsFunc(w.Ignored, func(dir string) bool { return fsys.Within(dir, path) })
}

// touched reports whether a file has changed since the round began. It goes by
// the inode's time, which a rename sets too and no program can put back.
func (w *Watcher) touched(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	changed := fsys.ChangeTime(info)
	// A file server's clock may be ahead, and its files must not seem ever new.
	return changed.After(w.began.Add(-tick)) && changed.Before(time.Now().Add(tick))
}

// resolve follows the links in the folders of a path, as far as they exist.
func resolve(path string) string {
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	if dir == "" {
		return path
	}
	real, err := filepath.EvalSymlinks(dir)
	if err != nil {
		real = resolve(dir)
	}
	return filepath.Join(real, name)
}
