package toolchain

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// A Job is one program to build. A toolchain may change its own copy.
type Job struct {
	// Language has only flags that the tools know.
	Language problem.Language
	Tools    *Tools
	// Path and Entry are the program's.
	Path, Entry string
	// Values fill in the language's commands. Values.Dir is the folder to fill.
	Values Values
	// WorkDir is the folder that relative paths in flags are from.
	WorkDir string
	// Search lists the folders that variables such as CPATH name.
	Search           []string
	Debug, FastStart bool
	Variant          Variant
	// UsesFiles is set if the problem has files in place of the standard streams.
	UsesFiles bool
	// Precompiled is the folder that Precompiler.Precompile filled, if there is one.
	Precompiled string

	Compiler Compiler
	Files    Files
}

// A Compiler runs the steps of a build, confined.
type Compiler interface {
	// Run returns a diag.Diagnostic of kind CompileError if the tool refused.
	Run(context.Context, Step) (Output, error)
	// SharedDir returns a folder in the judge's cache that a tool keeps between builds.
	SharedDir(name string) (string, error)
}

// An Output is what a tool printed. A long Stderr lacks its middle.
type Output struct{ Stdout, Stderr string }

// A Step is one run of a tool.
type Step struct {
	// Args starts with a command's name.
	Args []string
	// Dir is the working folder.
	Dir string
	// Env holds more settings, and Write more folders that it may write.
	Env, Write []string
	// Brief gives a mere check of syntax less time and memory than a compiler.
	Brief bool
}

// Files are the user's files as far as the compiler may read them.
type Files interface {
	CanRead(path string) bool
	// Open returns a CompileError for a link to something hidden.
	Open(path string) (io.ReadCloser, error)
	// Below lists the folders below a path, and the files there that have one of
	// the extensions or, if none is given, any.
	Below(path string, extensions ...string) Deps
}

// Step is the language's command to compile, with more arguments at its end.
func (j Job) Step(extra ...string) Step {
	return Step{
		Args: slices.Concat(j.Values.Expand(j.Language.Compile), extra),
		Dir:  j.WorkDir,
		Env:  j.Values.Expand(j.Language.CompileEnv),
	}
}

// Compile runs that step, unless the language has none.
func (j Job) Compile(ctx context.Context, extra ...string) error {
	if len(j.Language.Compile) == 0 {
		return nil
	}
	_, err := j.Compiler.Run(ctx, j.Step(extra...))
	return err
}

// Absolute takes a path as the compiler does. It is not cleaned, since ".." may
// follow a link.
func (j Job) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return j.WorkDir + "/" + path
}

// Named lists the existing files and folders that the flags or the command name.
func (j Job) Named() (paths []string) {
	args := j.Values.Flags
	if len(j.Language.Compile) > 0 {
		args = slices.Concat(args, j.Language.Compile[1:])
	}
	for _, arg := range args {
		MapPaths(arg, func(path string) string {
			if fsys.Exists(j.Absolute(path)) {
				paths = append(paths, j.Absolute(path))
			}
			return path
		})
	}
	return paths
}

// Refusal is a fault in a program's source.
func Refusal(file, cause, fix string) error {
	return diag.Diagnostic{Kind: diag.CompileError, File: file, Cause: cause, Fix: fix}
}

// AsRefusal returns the error as a Diagnostic, if it is of kind CompileError.
func AsRefusal(err error) (diag.Diagnostic, bool) {
	d, ok := errors.AsType[diag.Diagnostic](err)
	return d, ok && d.Kind == diag.CompileError
}
