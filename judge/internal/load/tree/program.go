package tree

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// Language returns the language that a file's extension stands for, or nil.
func (r *Reader) Language(file string) *problem.Language {
	ext := filepath.Ext(file)
	for _, spelling := range []string{ext, strings.ToLower(ext)} {
		for _, l := range r.Languages {
			if slices.Contains(l.Extensions, spelling) {
				return l
			}
		}
	}
	return nil
}

// Program describes the source file or folder at the path. Its Language is nil
// if it holds no source in a known one.
func (r *Reader) Program(path string) problem.Program {
	p := problem.Program{Name: filepath.Base(path), Path: path}
	if !fsys.IsDir(path) {
		if p.Language = r.Language(path); p.Language != nil && r.Usable(path) {
			p.Sources = []string{path}
		}
		return p
	}
	all := slices.DeleteFunc(r.Walk(path), func(f string) bool {
		return !r.Listed(filepath.Join(path, f)) || r.Language(f) == nil || strings.HasSuffix(f, "_test.go")
	})
	// Subfolders hold packages or build litter, except in Java.
	files := slices.DeleteFunc(slices.Clone(all), func(f string) bool { return strings.Contains(f, "/") && filepath.Ext(f) != ".java" })
	if len(files) == 0 {
		files = all
	}
	votes := map[*problem.Language]int{}
	for _, f := range files {
		l := r.Language(f)
		if votes[l]++; IsMain(f) {
			votes[l] += len(files)
		}
		if votes[l] > votes[p.Language] {
			p.Language = l
		}
	}
	for _, f := range files {
		if r.Language(f) == p.Language {
			p.Sources = append(p.Sources, filepath.Join(path, f))
		}
	}
	return p
}

// IsMain reports whether a source is named as the start of its program.
func IsMain(file string) bool {
	return strings.EqualFold(strings.Trim(Stem(filepath.Base(file)), "_"), "main")
}

// Tool is Program for a checker, generator or validator. Such a folder may have
// its own build or run script, and its parent is on the include path.
func (r *Reader) Tool(path string) problem.Program {
	p := r.Program(path)
	for _, name := range []string{"build", "run"} {
		if script := filepath.Join(path, name); fsys.Exists(script) && !fsys.IsDir(script) {
			p.Language, p.Sources = build.Script(), nil
			for _, f := range r.Walk(path) {
				p.Sources = append(p.Sources, filepath.Join(path, f))
			}
		}
	}
	if p.Language == nil {
		r.NoLanguage(path)
	}
	p.Include = []string{filepath.Dir(path)}
	return p
}

// NoLanguage records that the path was meant as a program, but is not one.
func (r *Reader) NoLanguage(path string) {
	r.Fail(path, "is not source code in a known language", "Name the source file, or add its language under languages: in judge.yaml")
}

// Foreign reports whether a file in no known language looks like source code,
// so that passing it over deserves a notice.
func Foreign(file string) bool {
	const extensions = ".kt .cs .rb .hs .pas .pp .php .pl .ml .scala .swift .ts .lua .d .zig .nim .jl .fs .lisp .py2 .sh "
	ext := filepath.Ext(file)
	return ext != "" && strings.Contains(extensions, ext+" ")
}

// UnknownLanguage is the notice for what seems a solution, but cannot be judged.
func UnknownLanguage(path string) diag.Diagnostic {
	const cause = "is passed over, since it is in no known language"
	return diag.Unused(diag.Place{File: path}, cause, "add its language under languages: in judge.yaml")
}
