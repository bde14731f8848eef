package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
)

func (s *survey) python() {
	s.chosenBy("PYENV_ROOT", ".pyenv", "version")
	info := s.ask(7, "-c", `import os, platform, site, sys
print(sys.executable, platform.python_implementation() + " " + platform.python_version(), sys.prefix, sys.base_prefix,
      os.path.dirname(os.__file__), site.getuserbase(), site.getusersitepackages(), sep="\n")`)
	s.is(s.names[0], info[0])
	s.note(foundVersion, info[1])
	s.installedIn(info[2])
	s.installedIn(info[3])
	s.note(foundFact, "library="+info[4])
	s.note(foundRunEnv, "PYTHONUSERBASE="+info[5])
	s.note(foundRead, info[4], info[6])
}

func (s *survey) node() {
	s.chosenBy("", ".nodenv", "version")
	info := s.ask(2, "-p", `process.execPath + "\nNode.js " + process.version`)
	s.is(s.names[0], info[0])
	s.note(foundVersion, info[1])
}

// buildOther serves Python, JavaScript and the languages that users add. A
// program that runs from its sources gets a copy of them and of the library,
// so it sees no other solution and no later edit.
func buildOther(j *job) error {
	runsSources := slices.ContainsFunc(j.Language.Run, func(arg string) bool { return strings.Contains(arg, "{source") })
	files := slices.Concat(j.folderFiles(), j.siblingModules())
	for _, dir := range j.Include {
		files = append(files, j.libraryFiles(dir)...)
	}
	j.draft.Depend(j.besidesSources(files)...)
	if runsSources {
		if err := j.stage(slices.Concat(j.Sources, files)); err != nil {
			return err
		}
	}
	if len(j.Language.Compile) == 0 {
		return nil
	}
	return j.compile(j.Dir)
}

// stage copies files to their absolute paths under one root, which keeps
// relative imports working and makes their real names easy to restore.
func (j *job) stage(files []string) error {
	root := filepath.Join(j.draft.Dir, "src")
	place := func(path string) string {
		// queue.py must be able to import the real queue.
		if path == j.Path && j.isStandardModule(stem(path)) {
			renamed := root + strings.TrimSuffix(path, filepath.Ext(path)) + ".main" + filepath.Ext(path)
			j.layout.renames = []string{renamed, path}
			return renamed
		}
		return root + path
	}
	for _, file := range files {
		if isFile(file) {
			if err := j.copyFile(place(file), file); err != nil {
				return err
			}
		}
	}
	placeAll := func(paths []string) (placed []string) {
		for _, path := range paths {
			placed = append(placed, place(path))
		}
		return placed
	}
	j.layout.source, j.layout.sources, j.layout.include = place(j.layout.source), placeAll(j.Sources), placeAll(j.Include)
	j.layout.renames = append(j.layout.renames, root, "")
	return nil
}

var (
	pythonImport = lazyRegexp(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\pL\pN_]+)|import[ \t]+([\pL\pN_., \t]+))`)
	nodeImport   = lazyRegexp(`\b(?:require|from|import)\s*\(?\s*["'](\.[^"'\n]*)["']`)
)

// siblingModules follows imports to files beside the importing one. It returns
// each path that an import could mean, whether or not it exists.
func (j *job) siblingModules() (paths []string) {
	for queue := slices.Clone(j.Sources); len(queue) > 0; queue = queue[1:] {
		code, _ := os.ReadFile(queue[0])
		for _, name := range j.imports(string(code)) {
			base := filepath.Join(filepath.Dir(queue[0]), name)
			candidates := j.libraryFiles(base)
			for _, ext := range j.Language.Extensions {
				candidates = append(candidates, base+ext)
			}
			for _, path := range candidates {
				if !slices.Contains(paths, path) {
					paths = append(paths, path)
					if j.inLanguage(path) && isFile(path) {
						queue = append(queue, path)
					}
				}
			}
		}
	}
	return paths
}

func (j *job) imports(code string) (names []string) {
	switch j.Language.Toolchain {
	case problem.Node:
		for _, m := range nodeImport().FindAllStringSubmatch(code, -1) {
			names = append(names, m[1])
		}
	case problem.Python:
		for _, m := range pythonImport().FindAllStringSubmatch(code, -1) {
			for clause := range strings.SplitSeq(m[1]+m[2], ",") {
				words := strings.FieldsFunc(clause, func(r rune) bool { return r == ' ' || r == '\t' || r == '.' })
				// Another solution may well be called bisect.py.
				if len(words) > 0 && !j.isStandardModule(words[0]) {
					names = append(names, words[0])
				}
			}
		}
	}
	return names
}

func (j *job) isStandardModule(name string) bool {
	library := j.tools.facts["library"]
	if library == "" {
		return false
	}
	native, _ := filepath.Glob(filepath.Join(library, "lib-dynload", name+".*"))
	return len(native) > 0 || isFile(filepath.Join(library, name+".py")) || isDir(filepath.Join(library, name))
}
