// Package format says what a layout of files must provide to be judged. Each
// layout is a sub-package, which knows nothing of the others, of targets or of
// the command line.
package format

import (
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Format is one way to lay out a problem in a folder.
type Format interface {
	// Detect reports whether the folder is a problem in this format. It is asked
	// of every folder that is searched, and so looks at little.
	Detect(dir string) bool
	Reader
}

// A Reader reads one problem.
type Reader interface {
	// Read returns the problem, with its errors and notices. After an error only
	// the Spec's Hidden and LoadedFrom are used.
	Read(dir string, env Env) (Spec, diag.List)
}

// A List holds formats in the order in which they are tried.
type List []Format

// Find returns the first format that detects the folder, or nil.
func (l List) Find(dir string) Format {
	for _, f := range l {
		if f.Detect(dir) {
			return f
		}
	}
	return nil
}

// An Env is what a Format is told besides the folder.
type Env struct {
	// Root is the workspace or package that the user chose.
	Root      string
	Languages []*problem.Language
	// Language is the name given with --language, or "". A solution in the
	// language of that name must stay in it.
	Language string
	// Limits and Comparison hold where the format has no default of its own.
	Limits     problem.Limits
	Comparison problem.Comparison
	// Settings are those stated outside the folder. The caller applies them; they
	// are here only to tell which file the solutions write.
	Settings settings.Settings
	// Show spells a path for a message. A Diagnostic's own Place needs no spelling.
	Show func(path string) string
	// Sources are the programs that the user named by their paths.
	Sources []string
	// SettingsOnly is set when the cases will be replaced, and need not be read.
	SettingsOnly bool
	// Cache holds programs that are assembled from several places.
	Cache *cache.Cache
}

// Reader returns a new reader for the problem's files.
func (e Env) Reader() *tree.Reader { return &tree.Reader{Root: e.Root, Languages: e.Languages} }

// CaseOptions are for collecting the cases of a problem that states these settings.
func (e Env) CaseOptions(own settings.Settings) cases.Options {
	output := e.Settings.With(own).Files.Or(problem.Files{}).Output
	written := func(base string) bool { return base == output }
	return cases.Options{Limits: e.Limits, Comparison: e.Comparison, Written: written, Show: e.Show}
}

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
	// Judges are the files that are named as a checker or an interactor is. The
	// user is told of those that turn out not to be used.
	Judges []string
	// Own is set by the formats that have our own settings and case files. The
	// others are packages, which keep their rules whatever the workspace's defaults.
	Own *Own
}

// Own is what a problem in one of our own formats says beyond problem.Problem.
type Own struct {
	Settings settings.Settings
	Cases    cases.Details
	// NoCases, unless it is zero, is the error for a problem that needs cases and has none.
	NoCases diag.Diagnostic
	// NeedsJudge is a file which says that comparing outputs will not do.
	NeedsJudge string
}

// Collected returns the Spec of a problem in one of our own formats, whose files
// were read with r.
func Collected(r *tree.Reader, env Env, stated settings.Settings, c *cases.Collector) Spec {
	all, details := c.Finish()
	return Spec{
		Problem: problem.Problem{Limits: env.Limits, Comparison: env.Comparison, Cases: all},
		Links:   r.Links,
		Own:     &Own{Settings: stated, Cases: details},
	}
}

// NoCases is the error for a folder that should hold the cases of a problem.
func NoCases(dir, id string) diag.Diagnostic {
	const fix = "Add a YAML case file, or 1.in with 1.ans; or name the cases with --cases PATH"
	return diag.Diagnostic{Kind: diag.BadInput, File: dir, Cause: "there are no cases for " + id, Fix: fix}
}
