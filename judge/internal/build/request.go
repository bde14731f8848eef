package build

import (
	"context"
	"errors"
	"slices"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// Options hold for every build.
type Options struct {
	// Dir is where compilers run, and what file names are shown relative to.
	Dir string
	// Read lists what the user has allowed every program to read.
	Read []string
	// Debug adds each language's DebugFlags.
	Debug bool
}

// New returns a Builder for one round of judging: it looks at the tools, and at
// each folder of imports, only once.
func New(c *cache.Cache, o Options) *Builder {
	return &Builder{Cache: c, Dir: o.Dir, Read: o.Read, Debug: o.Debug}
}

// A Request is a program to build.
type Request struct {
	Program problem.Program
	// Hidden lists what neither the compiler nor the program may read.
	Hidden []string
	// FastStart suits a program that runs thousands of times and is not judged.
	FastStart bool
	// Offline leaves ONLINE_JUDGE undefined.
	Offline bool
}

// Build uses the runner if there is anything to run. The inputs are the user's
// files that it read or looked for, on failure too. The error is the context's,
// or a diag.Diagnostic of kind CompileError, MissingTool or Machine.
func (b *Builder) Build(ctx context.Context, r sandbox.Runner, req Request) (exe *Executable, inputs []string, err error) {
	req.Program.Static = req.FastStart
	exe, err = b.build(ctx, r, req.Program, req.Hidden)
	if err != nil {
		return nil, req.Program.Sources, diagnostic(err)
	}
	return exe, slices.DeleteFunc(exe.Inputs(), func(path string) bool { return strings.HasPrefix(path, "/usr/") }), nil
}

func diagnostic(err error) error {
	if ce, ok := errors.AsType[*CompileError](err); ok {
		return diag.Diagnostic{Kind: diag.CompileError, Output: ce.Output}
	}
	if _, ok := errors.AsType[*MissingError](err); ok {
		return diag.New(diag.MissingTool, err.Error(), "")
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return diag.Diagnostic{Kind: diag.Machine, Output: err.Error()}
}

// A CrashKind is a way in which a runtime ends a program.
type CrashKind int

const (
	NoCrash CrashKind = iota
	// Uncaught is an exception, a panic, a failed assertion or a sanitizer's finding.
	Uncaught
	OutOfMemory
	StackOverflow
)

// A Crash is what a runtime reported as a program died.
type Crash struct {
	Kind CrashKind
	// InThread is set when a thread died, though the exit status is 0.
	InThread bool
	// Summary is the line that names the failure.
	Summary string
	// Place is the innermost line in the program's sources that the report names,
	// if any. Its File is absolute.
	Place diag.Place
	// Advice is a hint to show with the failure, such as how to allow an import.
	Advice string
}

// Crash reads the end of a run.
func (b *Executable) Crash(u sandbox.Usage) Crash {
	said := func(mark string) bool { return !u.OK() && strings.Contains(u.Stderr, mark) }
	switch {
	case slices.ContainsFunc(b.Language.OutOfMemory, said):
		return Crash{Kind: OutOfMemory}
	case slices.ContainsFunc(b.Language.StackOverflow, said):
		return Crash{Kind: StackOverflow}
	}
	return Crash{}
}
