package load

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A class is a folder with a subfolder for each student.
type class struct {
	dir      string
	students []student
}

type student struct {
	name string
	// files are relative to the student's folder.
	files []string
	// fault says why the folder could not be read in full.
	fault string
}

// LoadClass returns the problems of a workspace or folder, each with one
// solution for each student, in the same order.
func (w *Workspace) LoadClass(problems, students string, o Options) ([]*problem.Problem, error) {
	j, err := w.newJob(o)
	if err != nil {
		return nil, err
	}
	if j.class, err = j.readClass(students); err != nil {
		return nil, err
	}
	found, source, err := j.locate(problems)
	if err != nil {
		return nil, err
	}
	if source != "" {
		return nil, fail(problems, "holds no problem", "Name the problems first, and then the students")
	}
	for _, r := range found {
		r.all, r.picks = false, nil
		j.add(r)
	}
	return j.run()
}

func (j *job) readClass(folder string) (*class, error) {
	dir, rest, err := j.enter(fsys.Resolve(j.w.Dir, folder))
	if err != nil {
		return nil, err
	}
	r := j.w.reader(dir)
	entries := r.List(dir)
	// A zip file of the folder has that folder at its top.
	if tree.IsArchive(folder) && len(entries) == 1 && entries[0].Name == stemOf(folder) {
		dir = filepath.Join(dir, entries[0].Name)
		entries = r.List(dir)
	}
	c := &class{dir: dir}
	for _, e := range entries {
		if own := j.w.reader(dir); e.IsDir {
			s := student{name: e.Name, files: own.Walk(filepath.Join(dir, e.Name))}
			if len(own.Faults) > 0 {
				s.fault = j.w.show(own.Faults[0].File) + " " + own.Faults[0].Cause
			}
			c.students = append(c.students, s)
		}
	}
	if rest != "" || len(c.students) == 0 {
		return nil, fail(folder, "is not a folder of students", "It should hold STUDENT/PROBLEM.cpp or STUDENT/PROBLEM/PROBLEM.cpp")
	}
	return c, nil
}

func (d *draft) studentSolutions() (all []problem.Solution) {
	c := d.job.class
	if c == nil {
		return nil
	}
	d.Hidden = append(d.Hidden, c.dir)
	for _, st := range c.students {
		s := problem.Solution{Student: st.name, Expect: problem.Anything()}
		dir := filepath.Join(c.dir, st.name)
		file, missing := d.submission(st)
		if r, path := d.w.reader(dir), filepath.Join(dir, file); missing != "" {
			s.Missing = missing
		} else if real := fsys.Real(path); !fsys.Within(fsys.Real(dir), real) || !r.Usable(path) {
			s.Missing = file + " does not lead to a file in the student's folder"
		} else {
			s.Program, s.Target = r.Program(path), []string{d.target, d.w.argument(path)}
		}
		s.Name = st.name
		all = append(all, s)
	}
	return all
}

// submission returns a student's file for the problem, or why there is none.
// The problem goes by its id, and by the name of its input file.
func (d *draft) submission(st student) (file, missing string) {
	names := []string{d.id}
	if d.Files.Input != "" {
		names = append(names, tree.Stem(d.Files.Input))
	}
	var right, wrong []string
	for _, file := range st.files {
		known := d.Language(file) != nil
		start, _, _ := strings.Cut(filepath.Base(file), ".")
		if slices.ContainsFunc(names, func(n string) bool { return known && (tree.Stem(file) == n || tree.Stem(file) == n+"/"+n) }) {
			right = append(right, file)
		} else if slices.ContainsFunc(names, func(n string) bool {
			return strings.EqualFold(strings.TrimSpace(start), n) && !isData(file) || known && strings.Contains(strings.ToLower(file), strings.ToLower(n)+"/")
		}) {
			wrong = append(wrong, file)
		}
	}
	// Source code says more about the slip than the executable beside it.
	slices.SortStableFunc(wrong, func(a, b string) int { return d.rank(a) - d.rank(b) })
	slices.SortStableFunc(right, func(a, b string) int { return d.rank(a) - d.rank(b) })
	switch {
	case len(right) > 1:
		d.Notice("%s has %s; %s is graded", st.name, strings.Join(right, " and "), right[0])
		fallthrough
	case len(right) == 1:
		return right[0], ""
	case len(wrong) > 0:
		return "", "misnamed: found " + wrong[0] + ", not " + d.rightNames(wrong[0])
	}
	return "", cmp.Or(st.fault, "no file "+d.rightNames(""))
}

// rightNames says what a file should have been called, in its language or C++.
func (d *draft) rightNames(file string) string {
	name := d.id + ".cpp"
	if d.Language(file) != nil {
		name = d.id + filepath.Ext(file)
	}
	return name + " or " + d.id + "/" + name
}

// rank is the place of a file's language in the list, where none comes last.
func (d *draft) rank(file string) int {
	return slices.Index(append(slices.Clone(d.w.Languages), nil), d.Language(file))
}
