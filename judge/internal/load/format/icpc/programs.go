package icpc

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// languageCode is the format's name for a language.
func languageCode(l *problem.Language) string {
	if l.Name == "python" || l.Name == "pypy" {
		return "python3"
	}
	return l.Name
}

func languageNamed(languages []*problem.Language, name string) *problem.Language {
	if i := slices.IndexFunc(languages, func(l *problem.Language) bool { return l.Name == name }); i >= 0 {
		return languages[i]
	}
	return nil
}

// An admission says which solutions may be submitted at all.
type admission struct {
	// languages holds the format's codes, or nothing for all of them.
	languages []string
	// codeSize is zero if it is not stated.
	codeSize                problem.Size
	languagesAt, codeSizeAt diag.Place
}

func readAdmission(languages, code doc.Value) (a admission) {
	if codes := words(languages); len(codes) > 0 && !slices.Contains(codes, "all") {
		a.languages, a.languagesAt = codes, languages.Place()
	}
	if code.Present() {
		a.codeSize, a.codeSizeAt = code.Size(problem.KiB), code.Place()
	}
	return a
}

// refusal returns why a program may not be submitted, or "", and the rule's place.
func (a admission) refusal(p problem.Program) (cause string, at diag.Place) {
	code := languageCode(p.Language)
	variants := []string{code, code + "gmp", code + "numpy", code + "algs4"}
	allowed := slices.ContainsFunc(variants, func(v string) bool { return slices.Contains(a.languages, v) })
	if len(a.languages) > 0 && !allowed {
		return "languages does not allow " + code, a.languagesAt
	}
	if a.codeSize == 0 {
		return "", diag.Place{}
	}
	var size problem.Size
	for _, path := range filesOf(&tree.Reader{Root: p.Path}, p.Path) {
		if info, err := os.Stat(path); err == nil {
			size += problem.Size(info.Size())
		}
	}
	if size > a.codeSize {
		return fmt.Sprintf("it has %d bytes, and the code limit is %s", size, a.codeSize), a.codeSizeAt
	}
	return "", diag.Place{}
}

// An assembler makes a program what the package's own judge would run.
type assembler struct {
	dir       string
	constants constants
	admission admission
	cache     *cache.Cache
	// pypy is nil if Python is to stay as it is.
	pypy *problem.Language
	// cpython holds the paths of the submissions that PyPy cannot run.
	cpython []string
}

func newAssembler(m metadata, env format.Env, submissions []submission) assembler {
	a := assembler{dir: m.dir, constants: m.constants, admission: m.admission, cache: env.Cache}
	for _, s := range submissions {
		if s.usesNumPy {
			a.cpython = append(a.cpython, s.Path)
		}
	}
	if pypy := languageNamed(env.Languages, "pypy"); pypy != nil && env.Language != "python" {
		if _, err := exec.LookPath(pypy.Run[0]); err == nil {
			a.pypy = pypy
		}
	}
	return a
}

// withPyPy runs Python as Kattis and problemtools do.
func (a assembler) withPyPy(p problem.Program) problem.Program {
	if a.pypy != nil && p.Language != nil && p.Language.Name == "python" {
		p.Language = a.pypy
	}
	return p
}

func (a assembler) validator(r *tree.Reader, path string) problem.Program {
	p := r.Tool(path)
	if len(a.constants.pairs) > 0 && p.Language != nil {
		p = a.assemble(r, p, "")
	}
	p.Processes = true
	return a.withPyPy(p)
}

// completeSolution is the package's format.Spec.Complete.
func (a assembler) completeSolution(s problem.Solution) (problem.Solution, diag.List) {
	if cause, at := a.admission.refusal(s.Program); cause != "" {
		return format.Disallow(s, at, cause)
	}
	r := &tree.Reader{Root: a.dir, Given: s.Path, Languages: []*problem.Language{s.Language}}
	include, needsCPython := a.includeFolder(s.Language), slices.Contains(a.cpython, s.Path)
	hasData := fsys.IsDir(s.Path) && len(r.Walk(s.Path)) > len(s.Sources)
	if include != "" || len(a.constants.pairs) > 0 && fsys.Within(a.dir, s.Path) {
		s.Program = a.assemble(r, s.Program, include)
	}
	// A program's files lie in its working folder, which matters if not all are sources.
	if include != "" || hasData {
		s.WorkFiles = append(slices.Clip(s.WorkFiles), s.Path)
	}
	// Included code is the package's own, and may well run the solution in a child.
	if include != "" && r.Program(include).Language != nil {
		s.Processes = true
	}
	if !needsCPython {
		s.Program = a.withPyPy(s.Program)
	}
	return s, r.Faults
}

// includeFolder returns "" if the package includes nothing in this language.
func (a assembler) includeFolder(l *problem.Language) string {
	for _, code := range []string{languageCode(l), "default"} {
		if dir := filepath.Join(a.dir, "include", code); fsys.IsDir(dir) {
			return dir
		}
	}
	return ""
}

// assemble returns a copy of a program in the cache, with the files of include,
// if any, laid over it and the constants filled in.
func (a assembler) assemble(r *tree.Reader, p problem.Program, include string) problem.Program {
	files := filesOf(r, p.Path)
	if include != "" {
		maps.Copy(files, filesOf(r, include))
	}
	paths := slices.Sorted(maps.Values(files))
	key := cache.Sum(slices.Concat([]string{"assembled", p.Path, include}, paths, a.constants.pairs)...)
	entry, err := a.cache.Make(key, func(d *cache.Draft) error {
		defer d.Depend(paths...)
		for name, path := range files {
			if err := a.copy(path, filepath.Join(d.Dir, name)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		r.Fail(p.Path, "cannot be copied to the cache: "+err.Error(),
			"Check that the files can be read, and that the cache has room")
		return p
	}
	return a.moved(p, entry.Dir)
}

// moved describes a program anew, in the folder that holds its copy.
func (a assembler) moved(p problem.Program, dir string) problem.Program {
	original, lone := p.Path, !fsys.IsDir(p.Path)
	var sources []string
	for _, source := range p.Sources {
		name := filepath.Base(source)
		if !lone {
			name, _ = filepath.Rel(original, source)
		}
		sources = append(sources, filepath.Join(dir, name))
	}
	r := &tree.Reader{Root: dir, Languages: []*problem.Language{p.Language}}
	sources = append(sources, r.Program(dir).Sources...)
	p.Path, p.Sources = dir, slices.Compact(slices.Sorted(slices.Values(sources)))
	// Unless the included files bring a main one, a lone source is still the start.
	// Java starts at a class, which is found once it is compiled.
	if lone && p.Entry == "" && p.Language.Name != "java" && !slices.ContainsFunc(p.Sources, tree.IsMain) {
		p.Entry = filepath.Base(original)
	}
	// A user's own source may need the files that lay beside it.
	if lone && !fsys.Within(a.dir, original) {
		p.Include = append(slices.Clip(p.Include), filepath.Dir(original))
	}
	return p
}

func (a assembler) copy(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	// In a user's own code, {{n}} is two pairs of braces.
	if fsys.Within(a.dir, from) {
		data = a.constants.fill(data)
	}
	return os.WriteFile(to, data, 0o755) // any of the files may be a script
}

// filesOf maps the names of a program's files, from its own folder, to their paths.
func filesOf(r *tree.Reader, program string) map[string]string {
	if !fsys.IsDir(program) {
		return map[string]string{filepath.Base(program): program}
	}
	files := map[string]string{}
	for _, name := range r.Walk(program) {
		if path := filepath.Join(program, name); r.Listed(path) {
			files[name] = path
		}
	}
	return files
}
