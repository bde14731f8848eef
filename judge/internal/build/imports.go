package build

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

var (
	pythonImport = lazyRegexp(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\pL\pN_]+)|import[ \t]+([\pL\pN_., \t]+))`)
	nodeImport   = lazyRegexp(`\b(?:require|from|import)\s*\(?\s*["']([^"'\n:]+)["']`)
)

// imported follows the imports of an interpreted program. It returns each path
// that one could mean, whether or not it exists: own for those to be copied with
// the program, installed for those in the interpreter's folders.
func (j *job) imported() (own, installed []string) {
	seen, packages := map[string]bool{}, map[string]bool{}
	var queue []string
	for _, source := range slices.Concat(j.Sources, j.library()) {
		if fsys.IsFile(source) {
			queue = append(queue, j.origin(source))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		code, _ := j.readCode(queue[0])
		dir := filepath.Dir(queue[0])
		var candidates []string
		switch j.Language.Toolchain {
		case problem.Node:
			candidates = j.nodeModules(dir, code)
		case problem.Python:
			for _, name := range j.pythonModules(code) {
				candidates, packages[name] = append(candidates, j.module(dir, name)...), true
			}
		}
		for _, path := range candidates {
			if !seen[path] {
				if seen[path] = true; j.inLanguage(path) && fsys.IsFile(path) {
					queue = append(queue, path)
				}
			}
		}
	}
	for _, dir := range j.packageDirs() {
		for name := range packages {
			installed = append(installed, j.module(dir, name)...)
		}
		if len(packages) > 0 {
			installed = append(installed, dir) // its names have the packages' versions
		}
	}
	return slices.Sorted(maps.Keys(seen)), installed
}

// module lists what a name in a folder may stand for.
func (j *job) module(dir, name string) []string {
	base := filepath.Join(dir, name)
	paths := j.libraryFiles(base)
	for _, ext := range j.Language.Extensions {
		paths = append(paths, base+ext)
	}
	return paths
}

// pythonModules leaves out the standard ones: another solution may well be
// called bisect.py.
func (j *job) pythonModules(code string) (names []string) {
	for _, m := range pythonImport().FindAllStringSubmatch(code, -1) {
		for clause := range strings.SplitSeq(m[1]+m[2], ",") {
			words := strings.FieldsFunc(clause, func(r rune) bool { return r == ' ' || r == '\t' || r == '.' })
			if len(words) > 0 && words[0] != "sys" && !j.isStandardModule(words[0]) {
				names = append(names, words[0])
			}
		}
	}
	return names
}

func (j *job) nodeModules(dir, code string) (paths []string) {
	for _, m := range nodeImport().FindAllStringSubmatch(code, -1) {
		name := m[1]
		if strings.HasPrefix(name, ".") {
			data := strings.TrimSuffix(filepath.Join(dir, name), ".json") + ".json"
			paths = slices.Concat(paths, j.module(dir, name), j.allFiles(data))
			continue
		}
		top, _, _ := strings.Cut(name, "/")
		for above := dir; top != "" && above != "/"; above = filepath.Dir(above) {
			paths = append(paths, j.allFiles(filepath.Join(above, "node_modules", top))...)
		}
	}
	return paths
}
