package load

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
)

// parts returns the folders of a workspace, each of which has one per problem.
func parts() []string { return []string{"problems", "cases", "solutions"} }

func (w *Workspace) hasProblem(id string) bool {
	return w.Root != "" && tree.IsName(id) && id != "lib" && slices.ContainsFunc(parts(), func(part string) bool {
		return fsys.IsDir(filepath.Join(w.Root, part, id))
	})
}

func (w *Workspace) problemIDs(r *tree.Reader) (ids []string) {
	for _, part := range parts() {
		if w.Root == "" {
			break
		}
		for _, e := range r.List(filepath.Join(w.Root, part)) {
			if e.IsDir && e.Name != "lib" {
				ids = append(ids, e.Name)
			}
		}
	}
	slices.SortFunc(ids, sortorder.NaturalCompare)
	return slices.Compact(ids)
}

func (j *job) problemsOf(w *Workspace) (all []*request, err error) {
	r := w.reader(w.Root)
	for _, id := range w.problemIDs(r) {
		all = append(all, j.member(w, id))
	}
	return all, r.Faults.Err(w.show)
}

func (j *job) member(w *Workspace, id string) *request {
	r := &request{w: w, id: id, member: true, target: id, all: true}
	if w != j.w || strings.HasPrefix(id, "-") {
		i := slices.IndexFunc(parts(), func(part string) bool { return fsys.IsDir(filepath.Join(w.Root, part, id)) })
		r.target = j.w.argument(filepath.Join(w.Root, parts()[max(i, 0)], id))
	}
	return r
}

// workspaceOf returns the workspace whose settings apply to a path: the one that
// it lies in or, if there is none, the current one.
func (j *job) workspaceOf(path string) (w *Workspace, err error) {
	root := findRoot(path)
	if root == "" || root == j.w.Root {
		return j.w, nil
	}
	if j.others[root] == nil {
		j.others[root], err = j.w.open(root)
	}
	return j.others[root], err
}

// locateMember is locate for the paths within a workspace's own folders. The
// path continues with rest, which does not exist.
func (j *job) locateMember(w *Workspace, path, rest string) (found []*request, source string, err error) {
	if w.Root == "" || !fsys.Within(w.Root, path) {
		return nil, "", nil
	}
	rel, _ := filepath.Rel(w.Root, path)
	steps := strings.Split(rel, "/")
	switch {
	case rel != "." && !slices.Contains(parts(), steps[0]):
	case len(steps) == 1 && rest == "":
		found, err = j.problemsOf(w)
	case len(steps) == 1 || !w.hasProblem(steps[1]):
	case len(steps) == 2:
		found = append(found, j.member(w, steps[1]).only(pick{name: rest}))
	case rest != "" || isData(path):
	case steps[0] == "solutions":
		source = filepath.Join(w.Root, filepath.Join(steps[:3]...))
	case !fsys.IsDir(path) || packageOf(path) != "":
		source = path
	}
	if source != "" {
		found = append(found, j.member(w, steps[1]).only(pick{path: source}))
	}
	return found, source, err
}

// readMember reads a problem of the workspace, which may be a package.
func (d *draft) readMember() {
	dir, cases := filepath.Join(d.w.Root, "problems", d.id), filepath.Join(d.w.Root, "cases", d.id)
	d.Hidden, d.LoadedFrom = []string{filepath.Dir(dir), filepath.Dir(cases)}, append(d.LoadedFrom, dir, cases)
	if real := fsys.Real(cases); real != filepath.Join(fsys.Real(filepath.Dir(cases)), d.id) && fsys.Exists(cases) {
		d.Hidden = append(d.Hidden, real)
	}
	switch f := detect(dir); {
	case f != none && f != plain:
		if fsys.IsDir(cases) {
			d.Notice("%s is passed over, since %s is a package with its own cases", d.show(cases), d.show(dir))
		}
		d.dir, d.format = dir, f
		d.readPackage()
	case f == plain && !fsys.IsDir(cases) && holdsPairs(d.Walk(dir)):
		d.dir, d.format = dir, f
		d.readPackage()
	default:
		d.readSettings(dir)
		if stray := d.FindYAML(cases, "problem"); stray != "" && fsys.Real(cases) != fsys.Real(dir) {
			d.Notice("%s is passed over; move it to %s", d.show(stray), d.show(dir))
		}
		d.addSet(caseSet{cases, d.Walk(cases)})
		d.CaseFile = filepath.Join(cases, "added.yaml")
	}
}
