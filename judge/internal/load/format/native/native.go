// Package native reads the problems of a workspace. Each has up to three folders:
// problems/ID, cases/ID and solutions/ID. The first stands for the problem, whether
// or not it exists, and may be a package in any format.
package native

import (
	"path/filepath"
	"slices"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/format/plain"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Format is that of a workspace's problems.
type Format struct{ Packages format.List }

// Parts returns the folders of a workspace, each of which has one for each problem.
func Parts() []string { return []string{"problems", "cases", "solutions"} }

// Dir returns the folder that stands for a problem.
func Dir(root, id string) string { return filepath.Join(root, "problems", id) }

// Has reports whether the workspace at root, if any, has this problem.
func Has(root, id string) bool { return Existing(root, id) != "" }

// Existing returns the first of a problem's folders that exists, or "".
func Existing(root, id string) string {
	if root == "" || !tree.IsName(id) || id == "lib" {
		return ""
	}
	for _, part := range Parts() {
		if dir := filepath.Join(root, part, id); fsys.IsDir(dir) {
			return dir
		}
	}
	return ""
}

// IDs lists the problems of the workspace at root, if any.
func IDs(root string) (ids []string, faults diag.List) {
	if root == "" {
		return nil, nil
	}
	r := tree.Reader{Root: root}
	for _, part := range Parts() {
		for _, e := range r.List(filepath.Join(root, part)) {
			if e.IsDir && e.Name != "lib" {
				ids = append(ids, e.Name)
			}
		}
	}
	slices.SortFunc(ids, sortorder.NaturalCompare)
	return slices.Compact(ids), r.Faults
}

// CaseRoots returns the folders of a workspace under which its problems' cases lie.
func CaseRoots(root string) []string {
	return []string{filepath.Join(root, "cases"), filepath.Join(root, "problems")}
}

// Detect implements format.Format.
func (Format) Detect(dir string) bool {
	root, id := filepath.Dir(filepath.Dir(dir)), filepath.Base(dir)
	return dir == Dir(root, id) && Has(root, id)
}

// Read implements format.Format.
func (f Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	root, id := filepath.Dir(filepath.Dir(dir)), filepath.Base(dir)
	caseDir, solutionDir := filepath.Join(root, "cases", id), filepath.Join(root, "solutions", id)
	spec, found := f.readProblem(dir, caseDir, env)

	r := env.Reader()
	p := &spec.Problem
	p.Solutions = append(p.Solutions, solutions(r, solutionDir)...)
	p.LoadedFrom = append(p.LoadedFrom, caseDir, solutionDir)
	p.Hidden = append(p.Hidden, CaseRoots(root)...)
	if real := fsys.Real(caseDir); real != filepath.Join(fsys.Real(filepath.Dir(caseDir)), id) && fsys.Exists(caseDir) {
		p.Hidden = append(p.Hidden, real)
	}
	return spec, append(found, r.Diagnostics()...)
}

func (f Format) readProblem(dir, caseDir string, env format.Env) (format.Spec, diag.List) {
	hasCaseDir := fsys.IsDir(caseDir)
	if pack := f.Packages.Find(dir); pack != nil {
		spec, found := pack.Read(dir, env)
		if hasCaseDir {
			cause := "is passed over, since " + env.Show(dir) + " is a package with its own cases"
			found = append(found, diag.Unused(diag.Place{File: caseDir}, cause, ""))
		}
		return spec, found
	}
	r := env.Reader()
	files := r.Files(dir)
	folder := plain.Format{Packages: f.Packages, Whole: true}
	if !hasCaseDir && folder.Detect(dir) && slices.ContainsFunc(r.Walk(dir), naming.IsInput) {
		return folder.Read(dir, env)
	}

	stated := settings.ReadFolder(r, dir)
	collector := cases.NewCollector(r, env.CaseOptions(stated))
	set := cases.Set{Dir: caseDir, Files: r.Walk(caseDir)}
	collector.AddSet(set)
	if fsys.Real(caseDir) != fsys.Real(dir) {
		if stray := r.FindYAML(caseDir, "problem"); stray != "" {
			r.PassOver(stray, "is passed over", "move it to "+env.Show(dir))
		}
		for _, file := range files {
			if naming.IsInput(file) {
				at := diag.Place{File: filepath.Join(dir, file)}
				collector.AddStrays(diag.Unused(at, "is passed over", "if it is a case, move it to "+env.Show(caseDir)))
			}
		}
	}
	spec := format.Collected(r, env, stated, collector)
	spec.Problem.CaseFile = filepath.Join(caseDir, "added.yaml")
	if slices.Contains(files, "statement.md") {
		spec.Problem.Statement = filepath.Join(dir, "statement.md")
	}
	spec.Judges = slices.Concat(naming.Judges(dir, files), naming.Judges(caseDir, set.Files))
	spec.Own.NoCases = format.NoCases(caseDir, filepath.Base(dir))
	return spec, r.Diagnostics()
}

func solutions(r *tree.Reader, dir string) (all []problem.Solution) {
	for _, e := range r.List(dir) {
		p := r.Program(filepath.Join(dir, e.Name))
		switch {
		case p.Language != nil:
			all = append(all, problem.Solution{Program: p})
		case e.IsDir && slices.ContainsFunc(r.Walk(p.Path), naming.MayBeSource),
			!e.IsDir && naming.MayBeSource(e.Name):
			r.Notices = append(r.Notices, tree.UnknownLanguage(p.Path))
		}
	}
	return all
}
