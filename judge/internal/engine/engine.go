// Package engine is the one path from a solution and a case to a verdict.
//
// Work runs in slots, each with a sandbox worker; there are Options.Jobs of
// them. A goroutine holds at most one slot at a time and waits for nothing else
// that needs one, so builds, preparation and runs can share them freely.
package engine

import (
	"os"
	"sync"
	"sync/atomic"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/sandbox"
)

// Options hold for all that an Engine does.
type Options struct {
	Jobs int
	// Root is the workspace's folder or, outside one, Dir.
	Root string
	// Dir is what paths in results are relative to.
	Dir string
	// Read lists what the user has allowed every program to read.
	Read []string
	// FailFast stops a solution at its first verdict that is not permitted.
	FailFast bool
	// Show keeps the output and stderr of every run.
	Show bool
	// Debug builds with sanitizers, and relaxes the limits to suit.
	Debug bool
	// Changed reuses the permitted results whose inputs are unchanged.
	Changed bool
	// JustRun expects no answers: a solution need only run well.
	JustRun bool
	// First reports whether a case should run before the others. It may be nil.
	First func(problem, solution, kase string) bool
	// Rerun gives the command that judges one case of a solution. It may be nil.
	Rerun    func(target []string, kase string) string
	Observer Observer
}

// An Observer hears of progress, from any goroutine.
type Observer interface {
	Update(done, total, failed int, activity string)
	Notice(diag.Diagnostic)
}

// An Engine is safe for use by many goroutines.
type Engine struct {
	Options
	cache   *cache.Cache
	builder *build.Builder
	slots   *slots
	// noticed holds each notice given.
	noticed sync.Map
	warned  sync.Once
	// inputs holds each file that a program was built from.
	inputs sync.Map
	// held counts the bytes of small files that are kept in memory.
	held     atomic.Int64
	identity func() (cache.Digest, error)

	done, total, failed atomic.Int64
}

// New starts the first workers, so call it early.
func New(c *cache.Cache, o Options) *Engine {
	return &Engine{
		Options: o, cache: c, slots: newSlots(c, o.Jobs),
		builder: build.New(c, build.Options{Dir: o.Root, Read: o.Read, Debug: o.Debug}),
		identity: sync.OnceValues(func() (cache.Digest, error) {
			self, err := os.Executable()
			if err != nil {
				return "", err
			}
			return c.SumLarge(self)
		}),
	}
}

// Close ends the workers and removes their folders.
func (e *Engine) Close() {
	e.slots.close()
	e.builder.Close()
}

// Inputs lists the files that the programs so far were built from.
func (e *Engine) Inputs() (paths []string) {
	for path := range e.inputs.Range {
		paths = append(paths, path.(string))
	}
	return paths
}

func (e *Engine) notice(message string) {
	if _, given := e.noticed.LoadOrStore(message, true); !given {
		e.Observer.Notice(diag.New(diag.Assumed, message, ""))
	}
}

func (e *Engine) progress(activity string) {
	e.Observer.Update(int(e.done.Load()), int(e.total.Load()), int(e.failed.Load()), activity)
}

// count notes a case as done.
func (e *Engine) count(unexpected bool, activity string) {
	e.done.Add(1)
	if unexpected {
		e.failed.Add(1)
	}
	e.progress(activity)
}

func (e *Engine) noticeMissing(missing []sandbox.Protection) {
	if len(missing) == 0 {
		return
	}
	e.warned.Do(func() {
		list := ""
		for _, p := range missing {
			list += ", " + string(p)
		}
		e.notice("judging without: " + list[2:] + " (see `judge doctor`)")
	})
}
