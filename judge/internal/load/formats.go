package load

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/format/hydro"
	"batchjudge/judge/internal/load/format/icpc"
	"batchjudge/judge/internal/load/tree"
)

// A layout is a way to lay out a problem outside a workspace.
type layout int

const (
	none layout = iota
	// bare is a source file with cases near it.
	bare
	// plain is a folder of cases, which may have a problem.yaml of ours.
	plain
	icpcFormat
	hydroFormat
	polygon
	lemon
)

// detect returns the format of the problem that the folder is, if it is one.
func detect(dir string) layout {
	r := tree.Reader{Root: dir}
	entries := r.List(dir)
	has := func(match func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(e tree.Entry) bool { return !e.IsDir && match(e.Name) })
	}
	switch {
	case len(entries) == 0:
		return none
	case (icpc.Format{}).Detect(dir):
		return icpcFormat
	case has(func(name string) bool { return name == "problem.xml" }):
		return polygon
	case has(func(name string) bool { return filepath.Ext(name) == ".cdf" }):
		return lemon
	case (hydro.Format{}).Detect(dir):
		return hydroFormat
	case has(func(name string) bool { return tree.IsYAML(name) && tree.Stem(name) == "problem" || isInput(name) }):
		return plain
	}
	for _, e := range entries {
		if sub := filepath.Join(dir, e.Name); e.IsDir && isPartName(e.Name) {
			if files := r.Walk(sub); holdsPairs(files) && !isContest(e.Name, files) && !(hydro.Format{}).Detect(sub) {
				return plain
			}
		}
	}
	return none
}

func isInput(file string) bool {
	_, role := tree.Classify(file)
	return role == tree.Input
}

func holdsPairs(files []string) bool { return slices.ContainsFunc(files, isInput) }

// isPartName reports whether a folder of this name holds some of one problem's
// cases, and is not a problem itself.
func isPartName(name string) bool {
	word := family(name)
	return word != "" && isGeneric(word) || slices.Contains([]string{"subtask", "secret", "output", "out", "answer", "ans"}, word) ||
		(word == "sub" || word == "group") && len(name) > len(word)
}

// isContest reports whether all the cases of a folder such as data/ lie in
// subfolders with names of their own, each of which is then a problem.
func isContest(folder string, files []string) bool {
	return !slices.ContainsFunc(files, func(file string) bool {
		first, _, nested := strings.Cut(file, "/")
		return isInput(folder+"/"+file) && (!nested || isPartName(first))
	})
}

// packageOf returns the ICPC package of which the path is a submission, or "".
func packageOf(path string) string {
	if dir := filepath.Dir(filepath.Dir(path)); filepath.Base(dir) == "submissions" && (icpc.Format{}).Detect(filepath.Dir(dir)) {
		return filepath.Dir(dir)
	}
	return ""
}

func (j *job) standalone(w *Workspace, dir string, f layout) *request {
	name, _ := w.origin(dir)
	if isPartName(filepath.Base(name)) {
		name = filepath.Dir(name)
	}
	if tree.IsArchive(name) {
		name = tree.Stem(name)
	}
	return &request{w: w, id: filepath.Base(name), dir: dir, format: f, target: j.w.argument(dir), all: true}
}

// searchDepth is how far below a target problems are looked for.
const searchDepth = 4

// search returns the problems in a folder, down to the given depth.
func (j *job) search(dir string, depth int) (found []*request, err error) {
	w, err := j.workspaceOf(dir)
	if err != nil {
		return nil, err
	}
	if dir == w.Root {
		return j.problemsOf(w)
	}
	f := detect(dir)
	if (f == none || f == plain) && j.class == nil && !j.followed && !hasSettings(dir) {
		found = j.bareIn(w, dir)
	}
	if f != none && len(found) == 0 {
		found = append(found, j.standalone(w, dir, f))
	}
	if f != none && (f != plain || hasSettings(dir)) || depth == 0 {
		return found, nil
	}
	r := w.reader(dir)
	for _, e := range r.List(dir) {
		sub := filepath.Join(dir, e.Name)
		used := slices.ContainsFunc(found, func(r *request) bool { return r.found.uses(sub) })
		if !e.IsDir && !tree.IsArchive(e.Name) || used || f == plain && isPartName(e.Name) || j.class != nil && sub == j.class.dir {
			continue
		}
		// An archive beside its unpacked copy, or among cases, is a second copy.
		if !e.IsDir && (f == plain || fsys.IsDir(tree.Stem(sub))) {
			continue
		}
		if sub, _, err = j.enter(sub); err != nil {
			return nil, err
		}
		more, err := j.search(sub, depth-1)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return found, r.Faults.Err(w.show)
}

func hasSettings(dir string) bool { return new(tree.Reader).FindYAML(dir, "problem") != "" }

func (d *draft) readFormat() {
	switch {
	case d.member:
		d.readMember()
	case d.format == bare:
		d.readBare()
	default:
		d.readPackage()
	}
}

func (d *draft) readPackage() {
	d.LoadedFrom = append(d.LoadedFrom, d.dir)
	d.Limits = d.limits
	switch d.format {
	case polygon:
		d.Faults.Add(diag.Place{File: filepath.Join(d.dir, "problem.xml")}, "Polygon packages are not supported", "Convert it to an ICPC package, as Polygon2DOMjudge does")
		return
	case lemon:
		d.Fail(d.dir, "the settings in Lemon's .cdf files are not supported", "Name its data folder instead, and give the limits and checker as flags or in a problem.yaml")
		return
	case plain:
		d.readPlain()
		return
	case icpcFormat:
		d.readSpec(icpc.Format{})
	case hydroFormat:
		d.readSpec(hydro.Format{})
	}
	// A package keeps its own rules, whatever the workspace's defaults are.
	d.config = config{rules: rules{d.Limits, d.Comparison}, title: d.Title, files: d.Files, protocol: d.protocol}
}

// plainFiles lists the files of a folder of cases. Without a problem.yaml to say
// that it is all one problem, subfolders with names of their own are others.
func (r *request) plainFiles(reader *tree.Reader) []string {
	whole := r.member || hasSettings(r.dir)
	return slices.DeleteFunc(reader.Walk(r.dir), func(file string) bool {
		first, _, nested := strings.Cut(file, "/")
		return !whole && (nested && !isPartName(first) || tree.IsYAML(file))
	})
}

// narrowed returns a copy of the request. If it is for a flat folder with the
// cases of a whole contest, the copy is for those named after the source.
func (r *request) narrowed(source string) *request {
	c := *r
	if name := stemOf(source); r.format == plain && !hasSettings(r.dir) {
		files := r.plainFiles(r.w.reader(r.dir))
		if own := narrow(files, name, nil); holdsPairs(own) && len(families(files)) > 1 && !slices.ContainsFunc(families(files), isGeneric) {
			c.id, c.prefix = name, name
		}
	}
	return &c
}

// readPlain reads a folder of cases, such as a Hydro or Luogu archive that has
// no configuration.
func (d *draft) readPlain() {
	d.readSettings(d.dir)
	files := d.plainFiles(d.Reader)
	if d.prefix != "" {
		files = narrow(files, d.prefix, nil)
		d.Reader.Notices = append(d.Reader.Notices, diag.New(diag.CasesFound, "cases from "+d.show(d.dir)+"/"+summary(files), ""))
	}
	d.addSet(caseSet{d.dir, files})
	d.Hidden = append(d.Hidden, d.dir)
	if d.checker == nil && !d.standard {
		d.Scoring, d.Checkers = format.SubtasksByName(d.Cases), format.CheckersByName(d.Reader, d.dir)
	}
}

func (d *draft) readSpec(f format.Format) {
	env := format.Env{Root: d.Root, Languages: d.Languages, Language: d.job.Language, Limits: d.limits, Cache: d.w.Cache}
	spec, diagnostics := f.Read(d.dir, env)
	spec.Problem.ID, spec.Problem.TimeFactor = d.ID, d.TimeFactor
	spec.Problem.LoadedFrom = append(spec.Problem.LoadedFrom, d.LoadedFrom...)
	spec.Problem.Hidden = append(spec.Problem.Hidden, d.Hidden...)
	*d.Problem, d.Links, d.complete = spec.Problem, spec.Links, spec.Complete
	d.record(diagnostics)
}

func (d *draft) record(diagnostics diag.List) {
	for _, one := range diagnostics {
		if one.Kind.IsError() {
			d.Faults = append(d.Faults, one)
		} else {
			d.Reader.Notices = append(d.Reader.Notices, one)
		}
	}
}
