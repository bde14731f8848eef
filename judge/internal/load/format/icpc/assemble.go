package icpc

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

func (k *pack) readConstants() {
	for _, v := range k.about["constants"].Entries() {
		value := v
		if v.IsMap() {
			value = v.Map()["value"]
			for _, variant := range v.Entries() {
				k.constants = append(k.constants, "{{"+v.Key()+"."+variant.Key()+"}}", variant.Scalar())
			}
		}
		k.constants = append(k.constants, "{{"+v.Key()+"}}", value.Scalar(), "{{"+v.Key()+".value}}", value.Scalar())
	}
}

func (k *pack) substitute(s string) string {
	if !strings.Contains(s, "{{") {
		return s
	}
	return strings.NewReplacer(k.constants...).Replace(s)
}

// languageCode is the format's name for a language.
func languageCode(l *problem.Language) string {
	if l.Toolchain == problem.Python {
		return "python3"
	}
	return l.Name
}

// complete lays the package's included files over a solution.
func (k *pack) complete(p problem.Program) problem.Program {
	if p.Language == nil {
		return p
	}
	include := ""
	for _, code := range []string{languageCode(p.Language), "default"} {
		if dir := filepath.Join(k.dir, "include", code); fsys.IsDir(dir) {
			include = cmp.Or(include, dir)
		}
	}
	return k.assemble(p, include, func(dir string) problem.Program {
		r := &tree.Reader{Root: dir, Languages: []*problem.Language{p.Language}}
		return r.Program(dir)
	})
}

// assemble returns a copy of a program in the cache, with the files of include
// laid over it and the constants filled in, as read describes it. A program that
// needs neither is left where it is.
func (k *pack) assemble(p problem.Program, include string, read func(dir string) problem.Program) problem.Program {
	if include == "" && (len(k.constants) == 0 || !fsys.Within(k.dir, p.Path)) {
		return p
	}
	files := map[string]string{}
	if !fsys.IsDir(p.Path) {
		files[filepath.Base(p.Path)] = p.Path
	}
	for _, dir := range []string{p.Path, include} {
		if !fsys.IsDir(dir) {
			continue
		}
		r := &tree.Reader{Root: dir}
		for _, file := range r.Walk(dir) {
			if path := filepath.Join(dir, file); r.Listed(path) {
				files[file] = path
			}
		}
		k.Faults = append(k.Faults, r.Faults...)
	}
	paths := slices.Sorted(maps.Values(files))
	entry, err := k.cache.Make(cache.Sum(slices.Concat([]string{"assembled"}, paths, k.constants)...), func(d *cache.Draft) error {
		defer d.Depend(paths...)
		for name, path := range files {
			if err := k.copy(path, filepath.Join(d.Dir, name)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		k.Fail(p.Path, "cannot be copied to the cache: "+err.Error(), "Check that the files can be read, and that the cache has room")
		return p
	}
	k.p.LoadedFrom = append(k.p.LoadedFrom, p.Path)
	whole := read(entry.Dir)
	whole.Name, whole.Entry, whole.Include = p.Name, p.Entry, p.Include
	// Unless the included files bring a main one, a lone source is still the start.
	if whole.Entry == "" && !fsys.IsDir(p.Path) && whole.Language != nil && whole.Language.Toolchain != problem.Java && !slices.ContainsFunc(whole.Sources, tree.IsMain) {
		whole.Entry = filepath.Base(p.Path)
	}
	if whole.Language == nil {
		return p
	}
	return whole
}

func (k *pack) copy(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	// In a user's own code, {{n}} is two pairs of braces.
	if fsys.Within(k.dir, from) {
		data = []byte(k.substitute(string(data)))
	}
	return os.WriteFile(to, data, 0o755) // any of the files may be a script
}
