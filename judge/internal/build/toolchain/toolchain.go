// Package toolchain says what the builder asks of a family of languages. Each
// family is a package below this one, and package build lists them.
//
// A toolchain knows its tools: how to find them, call them, learn what they read
// and read what its runtime says as a program dies. It knows nothing of the
// cache's keys or of what a program may read.
package toolchain

import (
	"context"

	"batchjudge/judge/internal/problem"
)

// A Toolchain is a family of compilers or interpreters.
type Toolchain interface {
	// Languages returns new copies of the family's built-in languages.
	Languages() []*problem.Language
	// Probe asks the installed tools about themselves, and fills in p.Tools.
	Probe(ctx context.Context, p *Probe) error
	// Build fills the job's folder. It returns what it can on failure too.
	Build(ctx context.Context, j Job) (Artifact, Deps, error)
	// Crash reads the end of a run. Only the runtime's own way of dying counts: its
	// exit status or signal, together with its report in its exact form and place.
	Crash(e Ending) Crash
}

// An Interpreter is a Toolchain whose programs load other files as they run.
type Interpreter interface {
	// Imports says which, for a program whose sources are in the folder.
	Imports(l *problem.Language, t *Tools, folder string) Imports
}

// Imports are what an interpreted program may load, beside its sources.
type Imports struct {
	// Extensions are those of the files that count as code.
	Extensions []string
	// Folders are searched for code at any depth, as the include folders are.
	Folders []string
	// Files are single files, and Packages folders that are read whole. Neither
	// need exist.
	Files, Packages []string
	// IsStandard, unless nil, reports whether a file's name is that of a module of
	// the standard library. A file of that name beside the source does not hide it.
	IsStandard func(name string) bool
}

// A Precompiler is a Toolchain that can do ahead of time a part of the work that
// many builds share. Builds find the result in Job.Precompiled.
type Precompiler interface {
	// WantsPrecompiled reports whether the job would gain.
	WantsPrecompiled(j Job) bool
	// Precompile fills the folder of a job that has no sources.
	Precompile(ctx context.Context, j Job) (Deps, error)
}

// An Artifact is what must be known of a build in order to run it.
type Artifact struct {
	// Class is the value of {class}.
	Class string
	// Aliases name the files that the tools knew by other names.
	Aliases  []Alias
	Warnings []Warning
}

// An Alias is a path or a name as the tools see it, and as the user knows it.
type Alias struct{ Seen, Path string }

// Deps are the files that a build read, and those that it looked for in vain.
type Deps struct {
	// Paths are absolute. A folder stands for the names in it.
	Paths []string
	// Incomplete is set if the build may have read others. It is then not reused.
	Incomplete bool
}

// Add appends paths.
func (d *Deps) Add(paths ...string) { d.Paths = append(d.Paths, paths...) }

// Merge adds the dependencies of another step.
func (d *Deps) Merge(other Deps) {
	d.Add(other.Paths...)
	d.Incomplete = d.Incomplete || other.Incomplete
}
