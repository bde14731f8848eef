// Package plain reads a folder of inputs and answers, which may have a
// problem.yaml of ours. A Hydro or Luogu archive without a configuration is one.
package plain

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
)

// Format is that of plain folders. It is tried after the packages' formats.
type Format struct {
	// Packages keeps a folder from being taken for the package in its data/.
	Packages format.List
	// Prefix picks one problem's cases from a flat folder of several.
	Prefix string
	// Whole takes the folder for one problem, as a problem.yaml in it would.
	Whole bool
}

// Detect implements format.Format.
func (f Format) Detect(dir string) bool {
	r := tree.Reader{Root: dir}
	entries := r.List(dir)
	for _, e := range entries {
		if !e.IsDir && (naming.IsInput(e.Name) || tree.IsYAML(e.Name) && tree.Stem(e.Name) == "problem") {
			return true
		}
	}
	for _, e := range entries {
		sub := filepath.Join(dir, e.Name)
		if e.IsDir && naming.IsPart(e.Name) && holdsOwnCases(e.Name, r.Walk(sub)) && f.Packages.Find(sub) == nil {
			return true
		}
	}
	return false
}

// holdsOwnCases reports whether a folder such as data/ has cases outside the
// subfolders with names of their own, each of which is a problem.
func holdsOwnCases(folder string, files []string) bool {
	return slices.ContainsFunc(files, naming.IsInput) && slices.ContainsFunc(files, func(file string) bool {
		return naming.IsInput(folder+"/"+file) && !isAnothers(file)
	})
}

func isAnothers(file string) bool {
	first, _, nested := strings.Cut(file, "/")
	return nested && !naming.IsPart(first)
}

// For returns the format with which to read the folder for a source. In a flat
// folder with the cases of a whole contest, it picks those named after the source.
func (f Format) For(dir, source string) Format {
	if settings.InFolder(dir) {
		return f
	}
	files, _ := f.list(&tree.Reader{Root: dir}, dir)
	families, stem := naming.Families(files), tree.BaseStem(source)
	isContest := len(families) > 1 && !slices.ContainsFunc(families, naming.IsGeneric)
	if isContest && slices.ContainsFunc(naming.Narrow(files, stem, nil), naming.IsInput) {
		f.Prefix = stem
	}
	return f
}

// list returns the problem's files. Without a problem.yaml, subfolders with names
// of their own are other problems, and YAML files may be any tool's.
func (f Format) list(r *tree.Reader, dir string) (files, unreadYAML []string) {
	all := r.Walk(dir)
	if f.Whole || settings.InFolder(dir) {
		return all, nil
	}
	for _, file := range all {
		switch {
		case isAnothers(file):
		case naming.IsCaseFile(file):
			unreadYAML = append(unreadYAML, file)
		default:
			files = append(files, file)
		}
	}
	return files, unreadYAML
}

// Read implements format.Format.
func (f Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r := env.Reader()
	stated := settings.ReadFolder(r, dir)
	files, unreadYAML := f.list(r, dir)
	set := cases.Set{Dir: dir, Files: files}
	if f.Prefix != "" {
		set.Files = naming.Narrow(files, f.Prefix, nil)
		r.Notices = append(r.Notices, diag.New(diag.CasesFound, "cases from "+env.Show(dir)+"/"+set.Summary(), ""))
	}
	collector := cases.NewCollector(r, env.CaseOptions(stated))
	collector.AddSet(set)
	for _, file := range unreadYAML {
		const cause = "is passed over, since the folder has no problem.yaml"
		at := diag.Place{File: filepath.Join(dir, file)}
		collector.AddStrays(diag.Unused(at, cause, "if it holds cases, add one, be it empty"))
	}

	spec := format.Collected(r, env, stated, collector)
	spec.Problem.Hidden = []string{dir}
	spec.Problem.Scoring = format.SubtasksByName(spec.Problem.Cases)
	if env.Settings.With(stated).Checker == nil {
		spec.Problem.Checkers = format.CheckersByName(r, dir)
	}
	spec.Judges = naming.Judges(dir, files)
	return spec, r.Diagnostics()
}
