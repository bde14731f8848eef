package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
)

func (s *survey) python() {
	s.chosenBy("PYENV_ROOT", ".pyenv", "version")
	info := s.ask(8, "-c", `import os, platform, site, sys
print(sys.executable, platform.python_implementation() + " " + platform.python_version(), sys.prefix, sys.base_prefix,
      os.path.dirname(os.__file__), site.getuserbase(), site.getusersitepackages(),
      ":".join(p for p in sys.path if p and (p.endswith("-packages") or not p.startswith(os.path.dirname(os.path.dirname(os.__file__))))), sep="\n")`)
	s.is(s.names[0], info[0])
	s.note(foundVersion, info[1])
	s.installedIn(info[2])
	s.installedIn(info[3])
	s.note(foundFact, "library="+info[4])
	s.note(foundRunEnv, "PYTHONUSERBASE="+info[5])
	s.note(foundRead, info[4], info[6])
	s.note(foundFact, "packages="+info[7])
	// Installing a package may add to the path.
	s.draft.DependOnTools(append(filepath.SplitList(info[7]), info[6])...)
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
	own, installed := j.imported()
	files := slices.Concat(j.folderFiles(), own, j.library())
	j.draft.Depend(j.besidesSources(slices.Concat(files, installed))...)
	if slices.ContainsFunc(j.Language.Run, func(arg string) bool { return strings.Contains(arg, "{source") }) {
		if err := j.stageSources(); err != nil {
			return err
		}
		if err := j.stage(j.besidesSources(files)); err != nil {
			return err
		}
	}
	if len(j.Language.Compile) == 0 {
		return nil
	}
	return j.compile(j.Dir)
}

// staged is the place of a file's copy: its absolute path under one root, which
// keeps relative imports working. A colon would split a search path.
func (j *job) staged(path string) string {
	return j.draft.Dir + "/src" + strings.ReplaceAll(path, ":", "%3A")
}

// stage copies files, and points the include path at the copies.
func (j *job) stage(files []string) error {
	for _, file := range files {
		if fsys.IsFile(file) {
			if err := j.copyFile(j.staged(file), file); err != nil {
				return err
			}
		}
	}
	j.layout.include = nil
	for _, dir := range j.Include {
		j.layout.include = append(j.layout.include, j.staged(dir))
		j.layout.renames = append(j.layout.renames, j.staged(dir), dir)
	}
	j.layout.renames = append(j.layout.renames, j.staged(""), "")
	return nil
}

func (j *job) stageSources() error {
	entry := j.layout.source
	j.layout.sources = nil
	for _, source := range j.Sources {
		place := j.staged(j.origin(source))
		// queue.py must be able to import the real queue.
		if source == j.Path && j.isStandardModule(stem(place)) {
			place = strings.TrimSuffix(place, filepath.Ext(place)) + ".main" + filepath.Ext(place)
		}
		if err := j.copyFile(place, source); err != nil {
			return err
		}
		if source == entry {
			j.layout.source = place
		}
		j.layout.sources, j.layout.renames = append(j.layout.sources, place), append(j.layout.renames, place, source)
	}
	return nil
}

// origin follows a lone source that is a link, as interpreters do before they
// look for its neighbours.
func (j *job) origin(source string) string {
	if info, err := os.Lstat(source); err == nil && source == j.Path && info.Mode()&fs.ModeSymlink != 0 {
		return fsys.Real(source)
	}
	return source
}

// packageDirs lists where the user has installed Python packages, apart from
// any that would open up the workspace.
func (j *job) packageDirs() []string {
	return slices.DeleteFunc(filepath.SplitList(j.tools.facts["packages"]), func(dir string) bool {
		return !filepath.IsAbs(dir) || fsys.Within(dir, j.Dir) || fsys.Within(dir, j.Path)
	})
}

func (j *job) isStandardModule(name string) bool {
	library := j.tools.facts["library"]
	if library == "" {
		return false
	}
	native, _ := filepath.Glob(filepath.Join(library, "lib-dynload", name+".*"))
	return len(native) > 0 || fsys.IsFile(filepath.Join(library, name+".py")) || fsys.IsDir(filepath.Join(library, name))
}
