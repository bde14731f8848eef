package load

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
)

// A request says where a problem is, and which of its solutions are wanted.
type request struct {
	w  *Workspace
	id string
	// member is set for a problem of the workspace, whose format is found later.
	member bool
	// dir is the folder of a package, or of a bare source file.
	dir    string
	format layout
	// found holds the cases of a bare source file.
	found found
	// settings is the case file that holds a bare source file's settings.
	settings string
	// given is set for a package that --cases names.
	given bool
	// prefix picks one problem's cases from a flat folder of several.
	prefix string
	// target is the argument that names the problem.
	target string

	all   bool
	picks []pick
}

// A pick is a solution by name or, failing that, by path.
type pick struct {
	name, path string
	// borrowed is set for a bare source that would not find these cases alone.
	borrowed bool
}

func (p pick) isNamed() bool { return p.name != "" }

func (r *request) root() string {
	if r.member {
		return r.w.Root
	}
	return r.dir
}

// add merges a request into the earlier one for the same problem, if any.
func (j *job) add(r *request) {
	key := r.target + "\x00" + r.prefix
	if r.format == bare {
		key = cmp.Or(r.found.key(), key)
	}
	if first := j.byKey[key]; first != nil {
		first.all, first.picks = first.all || r.all, append(first.picks, r.picks...)
		return
	}
	j.byKey[key], j.requests = r, append(j.requests, r)
}

// argument returns a path in a form that is not taken for a flag or an id.
func (w *Workspace) argument(path string) string {
	s := w.show(path)
	if first, _, _ := strings.Cut(s, "/"); strings.HasPrefix(s, "-") || w.hasProblem(first) {
		return "./" + s
	}
	return s
}

// resolve turns the targets into requests.
func (j *job) resolve(targets []string) error {
	if len(targets) == 0 {
		return j.resolveDefault()
	}
	var last []*request // the problems on which the next source file is judged
	var all []*request
	for i, target := range targets {
		if !j.single {
			j.followed = i+1 < len(targets) && j.w.reader("").Language(targets[i+1]) != nil
		}
		found, source, err := j.locate(target)
		if err != nil {
			return err
		}
		switch {
		case source == "":
			last, all = found, append(all, found...)
		case len(last) > 0 && (len(found) == 0 || len(last) == 1 && !slices.ContainsFunc(last[0].picks, pick.isNamed)):
			r, err := j.match(last, source)
			if err != nil {
				return err
			}
			for _, r := range last {
				r.all = false
			}
			all = append(all, r.narrowed(source).only(pick{path: source}))
		case len(found) > 0:
			all = append(all, found...)
		default:
			r, err := j.locateBare(source)
			if err != nil {
				return err
			}
			all = append(all, r)
		}
	}
	for _, r := range all {
		if r.all || len(r.picks) > 0 {
			j.add(r)
		}
	}
	return nil
}

func (j *job) resolveDefault() (err error) {
	if j.w.Root != "" {
		if j.requests, err = j.problemsOf(j.w); len(j.requests) == 0 && err == nil {
			return fail(j.w.show(j.w.Root), "the workspace has no problems", "Add one with: judge new ID")
		}
		return err
	}
	found, err := j.search(j.w.Dir, 0)
	if len(found) == 0 && err == nil {
		return fail("", "there is no judge.yaml here or above", "Name a source file or a package, as in judge run a.cpp; or start a workspace with judge init")
	}
	for _, r := range found {
		j.add(r)
	}
	return err
}

func (j *job) resolveOne(args []string) error {
	j.followed = len(args) > 1
	if err := j.resolve(args[:min(len(args), 1)]); err != nil {
		return err
	}
	r := j.requests[0]
	if len(j.requests) > 1 && len(args) > 1 {
		var err error
		if r, err = j.match(j.requests, args[1]); err != nil {
			return err
		}
	} else if len(j.requests) > 1 {
		return fail("", "this takes one problem, but there are several", "Name one of them, such as "+r.target)
	}
	if len(args) > 1 && r.format == plain {
		r = r.narrowed(args[1])
	}
	for _, arg := range args[min(len(args), 1):] {
		p := pick{name: strings.TrimPrefix(arg, r.target+"/")}
		if path := fsys.Resolve(j.w.Dir, arg); fsys.Exists(path) {
			p.path = path
		}
		if r.format == bare {
			if p.path == "" {
				return fail(arg, "there is no such file", "Name a source file")
			}
			// The first source that has cases lends them to the others.
			if own, err := j.locateBare(p.path); err == nil && r.found.key() == "" && own.found.key() != "" {
				for i := range r.picks {
					r.picks[i].borrowed = true
				}
				own.picks, r = r.picks, own
			} else {
				p.borrowed = j.Cases == ""
			}
			p.name = ""
		}
		r.all, r.picks = false, append(r.picks, p)
	}
	j.requests = []*request{r}
	return nil
}

// match returns the only problem, or else the one that a source is named after.
func (j *job) match(problems []*request, source string) (*request, error) {
	var ids []string
	for _, r := range problems {
		if ids = append(ids, r.id); len(problems) == 1 || strings.EqualFold(r.id, stemOf(source)) {
			return r, nil
		}
	}
	return nil, fail(j.w.show(source), "follows several problems, and is named after none of them: "+strings.Join(ids[:min(len(ids), 20)], ", "),
		"Name one problem before it, such as "+problems[0].target)
}

// locate returns the problems that a target names. If it is a program, locate
// returns its path, and the problem that it belongs to, if any.
func (j *job) locate(target string) (found []*request, source string, err error) {
	if id, name, _ := strings.Cut(strings.TrimSuffix(target, "/"), "/"); j.w.hasProblem(id) {
		if path := fsys.Resolve(j.w.Dir, target); name == "" || !fsys.Exists(path) {
			return []*request{j.member(j.w, id).only(pick{name: name})}, "", nil
		}
	}
	path, rest, err := j.enter(fsys.Resolve(j.w.Dir, target))
	if err != nil {
		return nil, "", err
	}
	w, err := j.workspaceOf(path)
	if err != nil {
		return nil, "", err
	}
	if found, source, err = j.locateMember(w, path, rest); len(found) > 0 || err != nil {
		return found, source, err
	}
	if rest != "" || target == "" {
		if f := detect(path); f == icpcFormat && rest != "" {
			return []*request{j.standalone(w, path, f).only(pick{name: rest})}, "", nil
		}
		return nil, "", j.notFound(target)
	}
	if dir := packageOf(path); dir != "" {
		return []*request{j.standalone(w, dir, icpcFormat).only(pick{path: path})}, path, nil
	}
	if !fsys.IsDir(path) {
		if isData(path) {
			return nil, "", fail(target, "holds cases, not a solution", "Name the source file, and add: --cases "+target)
		}
		return nil, path, nil
	}
	if found, err = j.search(path, searchDepth); len(found) > 0 || err != nil {
		return found, "", err
	}
	if r := w.reader(path); slices.ContainsFunc(r.List(path), func(e tree.Entry) bool { return r.Language(e.Name) != nil }) {
		return nil, path, nil
	}
	return nil, "", fail(target, "holds no problem", "Name a workspace, an ICPC, Hydro or Luogu package, or a folder of .in and .ans files")
}

// only narrows a request to one solution, if the pick names one.
func (r *request) only(p pick) *request {
	if p != (pick{}) {
		r.all, r.picks = false, []pick{p}
	}
	return r
}

func (j *job) notFound(target string) error {
	if ids := j.w.problemIDs(j.w.reader(j.w.Root)); len(ids) > 0 {
		id, _, _ := strings.Cut(target, "/")
		return fail("", "there is no problem, file or folder "+diag.Quote(target), diag.Suggest(id, ids))
	}
	return fail("", "there is no file or folder "+diag.Quote(target), "Name a source file, or a folder or zip file of problems")
}

// enter splits a path into the part that exists and the rest. It takes zip files
// for folders.
func (j *job) enter(path string) (existing, rest string, err error) {
	for existing = path; !fsys.Exists(existing); {
		existing = filepath.Dir(existing)
	}
	rest = strings.TrimPrefix(path[len(existing):], "/")
	if !tree.IsArchive(existing) || fsys.IsDir(existing) {
		return existing, rest, nil
	}
	r := j.w.reader(existing)
	dir := r.Unpack(j.w.Cache, existing)
	if dir == "" {
		return "", "", r.Faults.Err(j.w.show)
	}
	j.w.archives.Store(dir, existing)
	return j.enter(filepath.Join(dir, rest))
}
