// Package format says what a layout of files must provide to be judged. Each
// layout is a sub-package, which knows nothing of the others, of targets or of
// the command line.
package format

import (
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Format is one way to lay out a problem in a folder.
type Format interface {
	// Detect reports whether the folder is a problem in this format. It is asked
	// of every folder that is searched, and so looks at little.
	Detect(dir string) bool
	// Read returns the problem, with its errors and notices. After an error only
	// the Spec's Hidden and LoadedFrom are used.
	Read(dir string, env Env) (Spec, diag.List)
}

// An Env is what a Format is told besides the folder.
type Env struct {
	// Root is the workspace or package that the user chose.
	Root      string
	Languages []*problem.Language
	// Language is the name given with --language, or "". A solution in the
	// language of that name must stay in it.
	Language string
	// Limits hold where the format has no default of its own.
	Limits problem.Limits
	// Cache holds programs that are assembled from several places.
	Cache *cache.Cache
}

// Reader returns a new reader for the problem's files.
func (e Env) Reader() *tree.Reader { return &tree.Reader{Root: e.Root, Languages: e.Languages} }

// A Spec is a problem as its own files state it, before the flags and the choice
// of solutions and cases.
type Spec struct {
	// Problem needs no ID, and its solutions no Target. Its LoadedFrom need only
	// list what lies outside the folder.
	Problem problem.Problem
	// Links are the symbolic links that were met, as tree.Reader.Links has them.
	Links map[string]string
	// Complete, if set, gives a solution what the format supplies to all, such as
	// included files, a default language or a factor on its limits. It is called
	// once for each program that will run as a solution, be it the problem's own, an
	// outside one, a student's, or one from which a limit is inferred. The calls
	// come one at a time, and s.Language is never nil.
	Complete func(s problem.Solution) (problem.Solution, diag.List)
}
