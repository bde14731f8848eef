// Package engine prepares problems, schedules their runs and reuses results.
// Package judging decides each run, and package score what they add up to.
//
// Work runs in slots, each with a sandbox.Runner; there are Options.Jobs of them.
// A goroutine holds at most one slot at a time and waits for nothing else that
// needs one, so builds, preparation and runs can share them freely.
package engine

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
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
	// Reports lists the files that the command will write.
	Reports []string
	// FailFast stops a solution at its first verdict that is not permitted.
	FailFast bool
	// Show keeps the output and stderr of every run.
	Show bool
	// Debug builds the solutions with sanitizers, and relaxes the limits to suit.
	Debug bool
	// Explain keeps what it takes to look into failures afterwards. It may be set
	// until the first run.
	Explain bool
	// Changed reuses the permitted results whose inputs are unchanged.
	Changed bool
	// JustRun expects no answers: a solution need only run well.
	JustRun bool
	// First names the case of a solution to run before the others. It may be nil.
	First func(problemID, solution string) (caseName string)
	// Rerun gives the command that judges one case of a solution. It may be nil.
	Rerun    func(target []string, caseName string) string
	Observer Observer
}

// An Engine is safe for use by many goroutines.
type Engine struct {
	Options
	cache    *cache.Cache
	builder  *build.Builder
	loader   *casedata.Loader
	slots    *slots
	progress *progress
	texts    *textSaver
	// judgeBuild identifies the judge's own program.
	judgeBuild func() (cache.Digest, error)

	// subjects holds a Subject under each subjectKey.
	subjects sync.Map

	mu sync.Mutex
	// inputs holds each file that a build read or looked for.
	inputs map[string]bool
}

// New starts the first runners, so call it early.
func New(c *cache.Cache, newRunner func() sandbox.Runner, o Options) *Engine {
	return &Engine{
		Options:  o,
		cache:    c,
		slots:    newSlots(o.Jobs, newRunner),
		builder:  build.New(c, build.Options{Dir: o.Root, Read: o.Read, Reports: o.Reports}),
		loader:   &casedata.Loader{Cache: c},
		progress: &progress{observer: o.Observer},
		texts:    &textSaver{cache: c},
		inputs:   map[string]bool{},
		judgeBuild: sync.OnceValues(func() (cache.Digest, error) {
			self, err := os.Executable()
			if err != nil {
				return "", err
			}
			return c.SumLarge(self)
		}),
	}
}

// Close ends the runners and removes their folders.
func (e *Engine) Close() {
	e.slots.close()
	e.builder.Close()
}

// Inputs lists the files that the builds so far read or looked for, those that
// failed included.
func (e *Engine) Inputs() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Collect(maps.Keys(e.inputs))
}

// TryLanguage builds and runs a small program, and returns the version and the
// path of the language's tool.
func (e *Engine) TryLanguage(ctx context.Context, l *problem.Language) (version, path string, err error) {
	err = e.slots.with(ctx, func(r sandbox.Runner) (err error) {
		version, path, err = e.builder.Try(ctx, r, l)
		return err
	})
	return version, path, err
}

// MissingProtections finds out by confining a process.
func (e *Engine) MissingProtections(ctx context.Context) (missing []sandbox.Protection, err error) {
	err = e.slots.with(ctx, func(r sandbox.Runner) (err error) {
		missing, err = sandbox.MissingProtections(ctx, r)
		return err
	})
	return missing, err
}

// Relative returns a path as results hold it.
func (e *Engine) Relative(path string) string {
	return text.Valid(strings.TrimPrefix(path, e.Dir+"/"))
}

func isInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
