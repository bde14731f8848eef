package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// found says where the cases of a bare source file are.
type found struct {
	// yaml is a case file that may hold the problem's settings too.
	yaml string
	// prob is a file of the cph editor extension.
	prob string
	sets []caseSet
	// general is set if nothing in the cases' names ties them to the source.
	general bool
	// root is the folder that --cases named.
	root string
	// links are the symbolic links that were met on the way.
	links  map[string]string
	faults diag.List
	// doubt names cases that were passed over, as they may be another problem's.
	doubt string
}

// key is the same for the same cases, and empty for none.
func (f found) key() string {
	key := f.yaml + f.prob
	for _, set := range f.sets {
		key += fmt.Sprint("\x00", set.dir, set.files[0], len(set.files))
	}
	return key
}

func (f found) uses(dir string) bool {
	return slices.ContainsFunc(f.sets, func(set caseSet) bool { return fsys.Within(dir, set.dir) })
}

// locateBare returns the request for a source that belongs to no problem.
func (j *job) locateBare(source string) (*request, error) {
	w, err := j.workspaceOf(source)
	if err != nil {
		return nil, err
	}
	if j.Cases != "" {
		dir, rest, err := j.enter(fsys.Resolve(j.w.Dir, j.Cases))
		if f := detect(dir); err == nil && rest == "" && f != none && f != plain {
			r := j.standalone(w, dir, f).only(pick{path: source})
			r.given = true
			return r, nil
		}
	}
	return j.bareRequest(w, source), nil
}

func (j *job) bareRequest(w *Workspace, source string) *request {
	r := &request{w: w, id: stemOf(source), dir: filepath.Dir(source), format: bare, target: j.w.argument(source), picks: []pick{{path: source}}}
	if j.folders[r.dir] == nil {
		j.folders[r.dir] = readFolder(w, r.dir)
	}
	f := j.folders[r.dir]
	if r.found = f.find(source, f.holdsOneProblem(j.together)); j.Cases != "" {
		// The source's own settings still hold, unless the given file has some.
		own := r.found.yaml
		r.found = j.givenCases(r.id, f.sources)
		r.settings = cmp.Or(r.found.yaml, own)
	} else {
		r.settings = r.found.yaml
		r.picks[0].borrowed = r.found.general && !f.holdsOneProblem(nil)
	}
	return r
}

// bareIn returns a request for each solution in a folder that finds cases.
func (j *job) bareIn(w *Workspace, dir string) (all []*request) {
	j.folders[dir] = readFolder(w, dir)
	for _, name := range j.folders[dir].sources {
		if r := j.bareRequest(w, filepath.Join(dir, name)); !isHelper(name) && r.found.key() != "" {
			all = append(all, r)
		}
	}
	return all
}

// givenCases returns the cases of --cases for the problem or source of this name,
// beside which lie the sources.
func (j *job) givenCases(name string, sources []string) (f found) {
	path, rest, err := j.enter(fsys.Resolve(j.w.Dir, j.Cases))
	r := j.w.reader(path)
	switch {
	case err != nil:
		r.Faults = err.(diag.List)
	case rest != "":
		r.Fail("--cases", "there is no file or folder "+diag.Quote(j.Cases), "Name a YAML file, a folder or a zip file")
	case fsys.IsDir(path):
		files := r.Walk(path)
		if set := within(path, files, name, sources); len(set.files) > 0 {
			f.sets = []caseSet{set}
		} else if ofSeveral(files, sources) {
			r.Fail(path, "holds the cases of several problems, and none is called "+diag.Quote(name), "Name one problem's folder, or name the source after its problem")
		} else if slices.ContainsFunc(files, isData) {
			f.sets = []caseSet{{path, files}}
		}
	case tree.IsYAML(path):
		f.yaml = path
	case r.Language(path) != nil:
		return readFolder(j.w, filepath.Dir(path)).find(path, true)
	default:
		r.Fail(path, "is not a YAML file, a folder or a zip file", "Name the folder that holds the cases, or run one input with --input")
	}
	if f.root, f.links, f.faults = path, r.Links, r.Faults; f.yaml != "" {
		f.root = filepath.Dir(path)
	}
	return f
}

func (d *draft) readBare() {
	d.CaseFile = cmp.Or(d.settings, filepath.Join(d.dir, caseFileStem(d.id)+".yaml"))
	d.LoadedFrom = append(d.LoadedFrom, d.CaseFile)
	var cph []problem.Case
	if d.found.prob != "" {
		cph = d.readProb(d.found.prob)
	}
	if hasSettings(d.dir) {
		d.readSettings(d.dir)
		d.LoadedFrom = append(d.LoadedFrom, d.FindYAML(d.dir, "problem"))
	}
	d.readTop(d.settings)
	if d.job.Input != "" {
		return
	}
	if checker := filepath.Join(d.dir, "checker.cpp"); d.checker == nil && !d.standard && d.job.Settings["checker"] == "" && fsys.Exists(checker) {
		d.Notice("checker.cpp is not used; to use it, add: --checker %s", d.show(checker))
	}
	for _, c := range cph {
		c.Limits, c.Comparison = d.limits, d.comparison
		d.claim(c.Name, diag.Place{File: d.found.prob})
		d.Cases = append(d.Cases, c)
	}
	d.readFound(d.found)
	if len(d.Cases) > 0 || len(d.Faults) > 0 || d.job.NoCases || d.job.Cases != "" {
		return
	}
	if doubt := d.found.doubt; doubt != "" {
		d.Fail(d.picks[0].path, "the cases in "+d.show(doubt)+" may be those of another problem", "If they are its own, add: --cases "+d.show(doubt))
	} else {
		first := d.id + "1"
		if !namedAfter(first, d.id) {
			first = d.id + "-1"
		}
		d.Fail(d.picks[0].path, "no cases were found", fmt.Sprintf("Add one with `judge add`, put %[1]s.in and %[1]s.ans or %[2]s.yaml beside it, or name them with --cases PATH", first, d.id))
	}
}

// caseFileStem names a source's case file, but never judge.yaml or problem.yaml.
func caseFileStem(name string) string {
	if isCaseFile(name + ".yaml") {
		return name
	}
	return name + "-cases"
}

// readTop applies the settings in the first document of a case file.
func (d *draft) readTop(path string) {
	if d.settingsFile, d.settingsDocs = path, d.YAML(path); len(d.settingsDocs) > 0 {
		_, settings := splitCases(d.settingsDocs[0])
		readLayer(settings, inProblem, "cases").apply(&d.config)
	}
}

// readFound adds the cases that were found, and says where they are from.
func (d *draft) readFound(f found) {
	d.Faults = append(d.Faults, f.faults...)
	for link := range f.links {
		d.Follow(link)
	}
	var paths, used []string
	if f.prob != "" {
		paths, used = append(paths, f.prob), append(used, d.show(f.prob))
	}
	if f.yaml != "" {
		if f.yaml != d.settingsFile {
			d.readTop(f.yaml)
		}
		d.Cases = append(d.Cases, d.readCases(d.settingsDocs, stemOf(f.yaml))...)
		paths, used = append(paths, f.yaml), append(used, d.show(f.yaml))
	}
	for i, set := range f.sets {
		if i > 0 { // the folder's name keeps the cases' names apart
			set = set.lift()
		}
		before := len(d.Cases)
		d.addSet(set)
		if set = f.sets[i]; set.dir != d.dir && !fsys.Within(set.dir, d.dir) {
			paths, used = append(paths, set.dir), append(used, d.show(set.dir)+"/"+summary(set.files))
			continue
		}
		for _, file := range slices.DeleteFunc(slices.Clone(set.files), func(file string) bool { return !isData(file) }) {
			paths = append(paths, filepath.Join(set.dir, file))
		}
		if len(d.Cases) > before {
			used = append(used, summary(set.files))
		}
	}
	d.Hidden, d.LoadedFrom = append(d.Hidden, paths...), append(d.LoadedFrom, paths...)
	if len(d.Cases) > 0 {
		d.Reader.Notices = append(d.Reader.Notices, diag.New(diag.CasesFound, "cases from "+strings.Join(used, ", "), ""))
	}
}

// lift returns the same files, as seen from the parent folder.
func (s caseSet) lift() caseSet {
	lifted := caseSet{dir: filepath.Dir(s.dir)}
	for _, file := range s.files {
		lifted.files = append(lifted.files, filepath.Base(s.dir)+"/"+file)
	}
	return lifted
}

// summary names the first and the last of the files that hold inputs.
func summary(files []string) string {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isInput(file) && !isCaseFile(file) })
	if len(files) > 2 {
		return files[0] + " to " + files[len(files)-1]
	}
	return strings.Join(files, " and ")
}
