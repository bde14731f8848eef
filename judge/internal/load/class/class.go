// Package class finds each student's solution to a problem.
package class

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Class is a folder with a subfolder for each student.
type Class struct {
	Dir string
	// Notices name the work that lies outside the students' folders.
	Notices diag.List

	students []student
}

type student struct {
	name string
	// files are relative to the student's folder.
	files []string
	// fault says why the folder could not be read in full.
	fault string
}

// Read lists the students in dir, which is the folder or the unpacked zip file that
// the user named as argument. It returns nil if there are none.
func Read(dir, argument string, show func(path string) string) *Class {
	r := tree.Reader{Root: dir}
	entries := r.List(dir)
	// A zip file of the folder has that folder at its top.
	if tree.IsArchive(argument) && len(entries) == 1 && entries[0].Name == tree.BaseStem(argument) {
		dir = filepath.Join(dir, entries[0].Name)
		entries = r.List(dir)
	}
	c := &Class{Dir: dir}
	for _, e := range entries {
		path := filepath.Join(dir, e.Name)
		switch {
		case e.IsDir:
			own := tree.Reader{Root: dir}
			s := student{name: e.Name, files: own.Walk(path)}
			if len(own.Faults) > 0 {
				s.fault = show(own.Faults[0].File) + " " + own.Faults[0].Cause
			}
			c.students = append(c.students, s)
		case tree.IsArchive(e.Name) && fsys.IsDir(tree.Stem(path)): // it has been unpacked
		case tree.IsArchive(e.Name) || naming.MayBeSource(strings.TrimSuffix(e.Name, ".txt")):
			const cause = "is not graded, since it lies in no student's folder"
			c.Notices = append(c.Notices, diag.Unused(diag.Place{File: path}, cause, "put the work in STUDENT/PROBLEM.cpp"))
		}
	}
	if len(c.students) == 0 {
		return nil
	}
	return c
}

// Solutions returns one for each student, in order. The problem goes by its ID, and
// by the name of its input file.
func (c *Class) Solutions(p *problem.Problem, languages []*problem.Language) (all []problem.Solution, notices diag.List) {
	w := wanted{names: []string{p.ID}, known: &tree.Reader{Languages: languages}}
	if p.Files.Input != "" {
		w.names = append(w.names, tree.Stem(p.Files.Input))
	}
	for _, st := range c.students {
		s := problem.Solution{Student: st.name, Expect: problem.Anything()}
		home := filepath.Join(c.Dir, st.name)
		files, missing := w.find(st)
		if len(files) > 1 {
			cause := st.name + " has " + strings.Join(files, " and ") + "; " + files[0] + " is graded"
			notices = append(notices, diag.New(diag.Assumed, cause, ""))
		}
		if len(files) == 0 {
			s.Missing = missing
		} else {
			s.Program, s.Missing = program(&tree.Reader{Root: home, Languages: languages}, files[0])
		}
		s.Name = st.name
		all = append(all, s)
	}
	return all, notices
}

// program describes a file in the student's folder, which is the reader's Root.
func program(r *tree.Reader, file string) (p problem.Program, missing string) {
	path := filepath.Join(r.Root, file)
	if !fsys.Within(fsys.Real(r.Root), fsys.Real(path)) || !r.Usable(path) {
		return p, file + " does not lead to a file in the student's folder"
	}
	p = r.Program(path)
	p.Home = r.Root
	return p, ""
}

// wanted is the file that a student should have handed in.
type wanted struct {
	// names are the problem's, its ID first.
	names []string
	known *tree.Reader
}

// find returns the student's files for the problem, the one to grade first, or
// else why there is none.
func (w wanted) find(st student) (right []string, missing string) {
	var foreign, misnamed, packed []string
	for _, file := range st.files {
		switch known := w.known.Language(file) != nil; {
		case w.fits(file) && known:
			right = append(right, file)
		case w.fits(file) && naming.MayBeSource(file):
			foreign = append(foreign, file)
		case w.resembles(file, known):
			misnamed = append(misnamed, file)
		case slices.Contains([]string{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}, strings.ToLower(filepath.Ext(file))):
			packed = append(packed, file)
		}
	}
	// Source code says more about the slip than the executable beside it.
	byLanguage := func(a, b string) int { return w.rank(a) - w.rank(b) }
	slices.SortStableFunc(right, byLanguage)
	slices.SortStableFunc(misnamed, byLanguage)
	switch {
	case len(right) > 0:
		return right, ""
	case len(foreign) > 0 && (len(misnamed) == 0 || w.known.Language(misnamed[0]) == nil):
		return nil, "unknown language: found " + foreign[0]
	case len(misnamed) > 0:
		return nil, "misnamed: found " + misnamed[0] + ", not " + w.rightNames(misnamed[0])
	case len(packed) > 0:
		return nil, "no file " + w.rightNames("") + ": found " + packed[0] + ", which is not unpacked"
	}
	return nil, cmp.Or(st.fault, "no file "+w.rightNames(""))
}

// fits reports whether the file is NAME.EXT or NAME/NAME.EXT.
func (w wanted) fits(file string) bool {
	stem := tree.Stem(file)
	return slices.ContainsFunc(w.names, func(name string) bool { return stem == name || stem == name+"/"+name })
}

// resembles reports whether the file is named nearly so, or is a source in a folder that is.
func (w wanted) resembles(file string, isSource bool) bool {
	start, _, _ := strings.Cut(filepath.Base(file), ".")
	return slices.ContainsFunc(w.names, func(name string) bool {
		return strings.EqualFold(strings.TrimSpace(start), name) && !naming.IsData(file) ||
			isSource && strings.Contains(strings.ToLower(file), strings.ToLower(name)+"/")
	})
}

// rightNames says what a file should have been called, in its language or C++.
func (w wanted) rightNames(file string) string {
	id, extension := w.names[0], ".cpp"
	if w.known.Language(file) != nil {
		extension = filepath.Ext(file)
	}
	return id + extension + " or " + id + "/" + id + extension
}

// rank is the place of a file's language in the list, where none comes last.
func (w wanted) rank(file string) int {
	if i := slices.Index(w.known.Languages, w.known.Language(file)); i >= 0 {
		return i
	}
	return len(w.known.Languages)
}
