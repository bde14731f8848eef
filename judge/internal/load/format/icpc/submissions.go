package icpc

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A submission is one of the package's own solutions.
type submission struct {
	problem.Solution
	// timedCases names those on which it bounds an inferred time limit from below.
	timedCases []string
	usesNumPy  bool
}

// readSubmissions names each file that it passes over, with the reason.
func readSubmissions(r *tree.Reader, m metadata, data testData, scores scoring) (all []submission) {
	root := filepath.Join(m.dir, "submissions")
	var globs []doc.Value
	for _, v := range r.YAML(r.FindYAML(root, "submissions")) {
		globs = append(globs, v.Entries()...)
	}
	for _, name := range listSubmissions(r, root) {
		matching := slices.DeleteFunc(slices.Clone(globs), func(g doc.Value) bool { return !tree.Match(g.Key(), name) })
		at := diag.Place{File: filepath.Join(root, name)}
		s, cause, fix := readProgram(r, at.File, matching)
		if cause == "" {
			cause, _ = m.admission.refusal(s.Program)
		}
		if cause != "" {
			format.PassOver(r, at, "is not judged, since "+cause, fix)
			continue
		}
		s.Name = name
		rules := readRules(r, m, data, scores, s.Program, matching)
		if len(rules) == 0 {
			format.PassOver(r, at, "is not judged, since nothing says what it should get",
				"move it to a folder such as accepted/, or give it a rule in submissions.yaml")
			continue
		}
		if s.Expect = expectation(rules); len(s.Expect.Permitted) == 0 {
			r.Fail(at.File, "its rules permit no verdict at all", "Correct submissions.yaml")
		}
		if m.limits.Time == 0 {
			s.timedCases = timedCases(rules, data)
		}
		all = append(all, s)
	}
	return all
}

// listSubmissions returns names such as accepted/a.cc.
func listSubmissions(r *tree.Reader, root string) (names []string) {
	entries := func(dir string) []tree.Entry {
		entries, hidden := list(r, dir)
		for _, name := range hidden {
			r.PassOver(filepath.Join(dir, name),
				"is not judged, since the format hides names that start with a dash", "")
		}
		return slices.DeleteFunc(entries, func(e tree.Entry) bool {
			return !e.IsDir && (tree.IsYAML(e.Name) || strings.EqualFold(tree.Stem(e.Name), "readme"))
		})
	}
	for _, folder := range entries(root) {
		dir := filepath.Join(root, folder.Name)
		if !folder.IsDir {
			r.PassOver(dir, "is not judged, since it is in no folder",
				"move it to one such as accepted/")
			continue
		}
		for _, e := range entries(dir) {
			names = append(names, folder.Name+"/"+e.Name)
		}
	}
	return names
}

// readProgram returns a submission in its language, or why it has none here.
func readProgram(r *tree.Reader, path string, globs []doc.Value) (s submission, cause, fix string) {
	const addLanguage = "add its language under languages: in judge.yaml"
	if filepath.Ext(path) == ".disabled" {
		return s, "it is disabled", ""
	}
	var code, entry string
	for _, glob := range globs {
		settings := glob.Map()
		if v := settings["language"]; v.Present() {
			code = v.Scalar()
		}
		if v := settings["entrypoint"]; v.Present() {
			entry = v.Scalar()
		}
	}
	p := r.Program(path)
	if code == "" && isPython2(p) {
		code = "python2"
	}
	if code != "" {
		l := languageOfCode(r, code)
		if l == nil {
			return s, "it is in " + code + ", which is not set up", addLanguage
		}
		p = inLanguage(r, p, l)
	}
	if len(p.Sources) == 0 {
		return s, "it is in no known language", addLanguage
	}
	p.Entry = entry
	return submission{Program: p, usesNumPy: code == "python3numpy"}, "", ""
}

func isPython2(p problem.Program) bool {
	return slices.ContainsFunc(p.Sources, func(source string) bool {
		if filepath.Ext(source) != ".py" {
			return false
		}
		first, _, _ := bytes.Cut(sourceText(source), []byte("\n"))
		return bytes.HasPrefix(first, []byte("#!")) && bytes.Contains(first, []byte("python2"))
	})
}

// sourceText leaves it to the compiler to complain of a file that cannot be read.
func sourceText(path string) []byte { return doc.ReadFile(path, new(diag.List)) }

// languageOfCode returns nil for a language that is not set up.
func languageOfCode(r *tree.Reader, code string) *problem.Language {
	if l := languageNamed(r.Languages, code); l != nil {
		return l
	}
	switch code {
	case "python3", "python3numpy":
		return languageNamed(r.Languages, "python")
	case "python2":
		return r.Language(".py2")
	}
	return nil
}

// inLanguage describes a program anew, whatever its files' names suggest.
func inLanguage(r *tree.Reader, p problem.Program, l *problem.Language) problem.Program {
	if fsys.IsDir(p.Path) {
		only := &tree.Reader{Root: r.Root, Languages: []*problem.Language{l}}
		if sources := only.Program(p.Path).Sources; len(sources) > 0 {
			p.Sources = sources
		}
	} else if r.Usable(p.Path) {
		p.Sources = []string{p.Path}
	}
	p.Language = l
	return p
}
