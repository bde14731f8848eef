package bare

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
)

// A Folder is one that holds bare sources, listed once for all of them.
type Folder struct {
	dir    string
	reader *tree.Reader

	sources, subfolders []string
	// caseFolders are the subfolders such as tests/; roleFolders, such as input/.
	caseFolders, roleFolders []string
	// data holds the inputs and answers, and generic those with names such as 1.in.
	data, generic []string
	// families are those of the inputs.
	families []string
	// others holds all the remaining files.
	others map[string]bool
	// lookAlikes holds the others that look like cases, by the stem of the source
	// that they are named after, in lower case, or else under "".
	lookAlikes map[string][]string
	// judges are the paths of the files that are named as checkers or interactors.
	judges []string
	// subjects holds that of each source that has one.
	subjects map[string]string
	// walked holds the files of the subfolders that have been walked.
	walked map[string][]string
}

// ReadFolder lists the folder that is the reader's Root.
func ReadFolder(r *tree.Reader) *Folder {
	f := &Folder{dir: r.Root, reader: r, others: map[string]bool{}, subjects: map[string]string{},
		walked: map[string][]string{}}
	var others []string
	for _, e := range r.List(f.dir) {
		_, role := tree.Classify(e.Name)
		switch {
		case e.IsDir:
			f.addSubfolder(e.Name)
		case r.Language(e.Name) != nil:
			f.sources = append(f.sources, e.Name)
			if subject := naming.Subject(tree.Stem(e.Name)); subject != "" {
				f.subjects[e.Name] = subject
			}
		case role != tree.None:
			f.data = append(f.data, e.Name)
		default:
			others = append(others, e.Name)
			f.others[e.Name] = true
		}
	}
	f.data = withoutLoneOutputs(f.data)
	f.generic = slices.DeleteFunc(slices.Clone(f.data), func(file string) bool { return !naming.IsGeneric(familyOf(file)) })
	f.families = naming.Families(f.data)
	f.lookAlikes = lookAlikes(others, f.sources)
	f.judges = naming.Judges(f.dir, slices.Concat(f.sources, others))
	return f
}

func (f *Folder) addSubfolder(name string) {
	f.subfolders = append(f.subfolders, name)
	if _, role := tree.Classify(name + "/1.txt"); role != tree.None {
		f.roleFolders = append(f.roleFolders, name)
	}
	if family := naming.Family(name); family != "" && family != "input" && family != "in" && naming.IsGeneric(family) {
		f.caseFolders = append(f.caseFolders, name)
	}
}

// withoutLoneOutputs drops each output with no input, which is from a run by hand.
func withoutLoneOutputs(data []string) []string {
	inputs := map[string]bool{}
	for _, file := range data {
		if name, role := tree.Classify(file); role == tree.Input {
			inputs[name] = true
		}
	}
	return slices.DeleteFunc(data, func(file string) bool {
		name, role := tree.Classify(file)
		return role == tree.Output && !inputs[name]
	})
}

func lookAlikes(files, sources []string) map[string][]string {
	stems := map[string]bool{}
	for _, source := range sources {
		stems[strings.ToLower(tree.Stem(source))] = true
		stems[strings.ToLower(caseFileStem(tree.Stem(source)))] = true
	}
	byStem := map[string][]string{}
	for _, file := range files {
		stem := strings.ToLower(tree.Stem(file))
		// A source's own case file is read, and so is no look-alike.
		if naming.IsCaseFile(file) && !stems[stem] || naming.LooksLikeCase(file) && !stems[strings.ToLower(file)] {
			owner := stem
			for owner != "" && !(stems[owner] && naming.After(stem, owner)) {
				owner = owner[:len(owner)-1]
			}
			byStem[owner] = append(byStem[owner], file)
		}
	}
	return byStem
}

func (f *Folder) walk(sub string) cases.Set {
	dir := filepath.Join(f.dir, sub)
	if _, done := f.walked[sub]; !done {
		f.walked[sub] = f.reader.Walk(dir)
	}
	return cases.Set{Dir: dir, Files: f.walked[sub]}
}

// HoldsOneProblem reports whether all the sources seem to be for one problem. Those
// among the arguments are, unless they are called like a.cpp and b.cpp.
func (f *Folder) HoldsOneProblem(arguments []string) bool {
	const together = "/"
	first := ""
	for source, subject := range f.subjects {
		isArgument := func(argument string) bool { return filepath.Base(argument) == source }
		if len(arguments) > 1 && !naming.IsLabel(subject) && slices.ContainsFunc(arguments, isArgument) {
			subject = together
		}
		if first = cmp.Or(first, subject); subject != first {
			return false
		}
	}
	return true
}

// Solutions returns the problem of each source that finds cases, for a folder that
// is judged as a whole, and a notice for each file that is thereby left out.
func (f *Folder) Solutions(arguments []string) (problems []Problem, notices diag.List) {
	passOver := func(name, cause, fix string) {
		notices = append(notices, diag.Unused(diag.Place{File: filepath.Join(f.dir, name)}, cause, fix))
	}
	for _, source := range f.sources {
		p, stem := f.Problem(source, arguments), tree.Stem(source)
		switch {
		// valid_brackets.py is a solution if it has cases of its own.
		case naming.IsHelper(stem) && (naming.Subject(stem) == "" || p.Cases.IsEmpty() || p.Cases.General):
			passOver(source, "is passed over, since it is named as a generator, checker or template is", "")
		case p.Cases.IsEmpty() && p.Cases.doubt != "":
			passOver(source, "is passed over, since the cases near it may be those of another problem", "name them with --cases")
		case p.Cases.IsEmpty():
			passOver(source, "is passed over, since no cases were found for it", "")
			notices = append(notices, p.Cases.strays...)
		default:
			problems = append(problems, p)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.others)) {
		if tree.Foreign(name) || naming.MayBeSource(name) && len(naming.Narrow(f.data, tree.Stem(name), f.sources)) > 0 {
			notices = append(notices, tree.UnknownLanguage(filepath.Join(f.dir, name)))
		}
	}
	if len(problems) > 0 {
		for _, name := range f.data {
			if naming.IsInput(name) {
				passOver(name, "is passed over, since it goes with no source", "")
			}
		}
	}
	return problems, notices
}

// AllSolutions returns the problem of each source that is not named as a helper,
// for when the cases come from elsewhere.
func (f *Folder) AllSolutions() (problems []Problem) {
	for _, source := range f.sources {
		if !naming.IsHelper(tree.Stem(source)) {
			problems = append(problems, f.Problem(source, nil))
		}
	}
	return problems
}
