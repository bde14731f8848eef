package load

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/load/tree"
)

// This file decides from names alone which cases belong to a bare source file.
// When in doubt it finds none: the cases of another problem give wrong verdicts.

// A folder is one that holds bare source files.
type folder struct {
	*tree.Reader
	files, subfolders, sources []string
}

func readFolder(w *Workspace, dir string) *folder {
	f := &folder{Reader: w.reader(dir)}
	for _, e := range f.List(dir) {
		switch {
		case e.IsDir:
			f.subfolders = append(f.subfolders, e.Name)
		case f.Language(e.Name) != nil:
			f.sources = append(f.sources, e.Name)
		case !tree.IsYAML(e.Name):
			f.files = append(f.files, e.Name)
		}
	}
	// An output with no input is from a run by hand.
	inputs := map[string]bool{}
	for _, file := range f.files {
		name, role := tree.Classify(file)
		inputs[name] = inputs[name] || role == tree.Input
	}
	f.files = slices.DeleteFunc(f.files, func(file string) bool {
		name, role := tree.Classify(file)
		return role == tree.None || role == tree.Output && !inputs[name]
	})
	return f
}

// find returns the cases that are named after the source or, if there are none
// and the folder is known to hold one problem, those with general names.
func (f *folder) find(source string, oneProblem bool) (c found) {
	name := stemOf(source)
	c.prob, c.yaml = findProb(source), f.FindYAML(f.Root, caseFileStem(name))
	add := func(sets *[]caseSet, set caseSet) {
		if slices.ContainsFunc(set.files, func(file string) bool { return isInput(file) || isCaseFile(file) }) {
			*sets = append(*sets, set)
		}
	}
	var general []caseSet
	add(&c.sets, caseSet{f.Root, narrow(f.files, name, f.sources)})
	add(&general, caseSet{f.Root, f.unlabelled(name)})
	for _, sub := range f.subfolders {
		dir := filepath.Join(f.Root, sub)
		if strings.EqualFold(sub, name) {
			add(&c.sets, caseSet{dir, f.Walk(dir)})
		} else if word := family(sub); word != "" && isGeneric(word) && word != "input" && word != "in" {
			files := f.Walk(dir)
			add(&c.sets, within(dir, files, name, f.sources))
			if f.areAnothers(files, name) {
				c.doubt = dir
			} else {
				add(&general, caseSet{dir, files})
			}
		}
	}
	if len(c.sets) == 0 && c.prob == "" && len(general) > 0 {
		if c.doubt = general[0].dir; oneProblem {
			c.sets, c.general = general, true
		}
	}
	c.links, c.faults = f.Links, slices.Clone(f.Faults)
	return c
}

// unlabelled returns the folder's files whose names say nothing against their
// being the source's.
func (f *folder) unlabelled(name string) []string {
	only := families(f.files)
	files := slices.DeleteFunc(slices.Clone(f.files), func(file string) bool {
		c, _ := tree.Classify(file)
		return !isGeneric(family(c)) && (len(only) > 1 || !f.isAlias(name, family(c)))
	})
	for _, sub := range f.subfolders {
		if _, role := tree.Classify(sub + "/1.txt"); role != tree.None {
			files = append(files, caseSet{filepath.Join(f.Root, sub), f.Walk(filepath.Join(f.Root, sub))}.lift().files...)
		}
	}
	return files
}

// areAnothers reports whether the files' names mark them as another problem's.
func (f *folder) areAnothers(files []string, name string) bool {
	owners := labels(files)
	if fs := families(files); len(owners) == 0 && len(fs) == 1 && !isGeneric(fs[0]) {
		owners = fs
	}
	return len(owners) > 1 || len(owners) == 1 && !f.isAlias(name, owners[0])
}

// isAlias reports whether cases of this family may be those of a source with
// another name, as road1.in may be main.cpp's or road_slow.cpp's.
func (f *folder) isAlias(name, cases string) bool {
	return subject(name) == "" || subject(name) == cases || family(filepath.Base(f.Root)) == cases
}

// within returns the files that are named after the source, or that lie in a
// subfolder that is.
func within(dir string, files []string, name string, sources []string) caseSet {
	for _, file := range files {
		steps := strings.Split(file, "/")
		if i := slices.IndexFunc(steps[:len(steps)-1], func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 && !isPartName(name) {
			sub := path.Join(steps[:i+1]...)
			set := caseSet{dir: filepath.Join(dir, sub)}
			for _, file := range files {
				if rest, ok := strings.CutPrefix(file, sub+"/"); ok {
					set.files = append(set.files, rest)
				}
			}
			return set
		}
	}
	if isGeneric(family(name)) { // 1.cpp or test.cpp does not own 1.in or test1.in alone
		return caseSet{}
	}
	return caseSet{dir, narrow(files, name, sources)}
}

// narrow returns the files that are named after the source, and not after
// another with a longer name.
func narrow(files []string, name string, sources []string) []string {
	rivals := slices.DeleteFunc(slices.Clone(sources), func(s string) bool { return len(tree.Stem(s)) <= len(name) })
	var own []string
	sure := false
	for _, file := range files {
		c, role := tree.Classify(file)
		if isCaseFile(file) {
			c = tree.Stem(file)
		} else if role == tree.None {
			continue
		}
		c = strings.ToLower(path.Base(c))
		if !namedAfter(c, name) || slices.ContainsFunc(rivals, func(s string) bool { return namedAfter(c, tree.Stem(s)) }) {
			continue
		}
		// With nothing like a2.in beside it, a12.in may be the second case of a1.cpp.
		own, sure = append(own, file), sure || !slices.ContainsFunc(rivals, func(s string) bool {
			number, extends := strings.CutPrefix(c, strings.ToLower(tree.Stem(s)))
			return extends && family(number) == ""
		})
	}
	if !sure {
		return nil
	}
	return own
}

const (
	digits     = "0123456789"
	separators = "-_. "
)

// namedAfter reports whether a case is called a, a1, a-1, a_big or ex_a1,
// for the name a. A name that ends in a digit needs a separator: a12 is not a1's.
func namedAfter(c, name string) bool {
	c, name = strings.ToLower(c), strings.ToLower(name)
	rest, ok := strings.CutPrefix(c, name)
	if !ok {
		rest, ok = strings.CutPrefix(c, "ex_"+name)
	}
	if !ok || rest == "" {
		return ok
	}
	return strings.ContainsAny(rest[:1], separators) || family(rest) == "" && strings.TrimRight(name, digits) == name
}

// family is a name without its number.
func family(name string) string { return strings.ToLower(strings.TrimRight(name, digits+separators)) }

// families returns the families of the inputs among the files.
func families(files []string) (all []string) {
	for _, file := range files {
		if c, role := tree.Classify(file); role == tree.Input {
			all = append(all, family(path.Base(c)))
		}
	}
	return unique(all)
}

func isGeneric(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "", "in", "input", "sample", "example", "ex", "test", "case", "testcase", "data", "testdata", "random", "down", "样例":
		return word != "s"
	}
	return false
}

// labels returns the problems that the files are marked for, if all are, as in
// a1.in and b1.in, a/1.in and b/1.in, or road/road1.in and tree/tree1.in.
func labels(files []string) (all []string) {
	for _, file := range files {
		c, role := tree.Classify(file)
		if role != tree.Input {
			continue
		}
		own, parent := family(path.Base(c)), strings.ToLower(path.Base(path.Dir(c)))
		switch {
		case isLabel(parent) || own != "" && own == family(parent) && !isPartName(parent):
			all = append(all, parent)
		case isLabel(own):
			all = append(all, own)
		default:
			return nil
		}
	}
	return unique(all)
}

// ofSeveral reports whether the files are the cases of several problems: they are
// labelled so, or one of their several families has a source of its name.
func ofSeveral(files, sources []string) bool {
	all := families(files)
	return len(labels(files)) > 1 || len(all) > 1 && slices.ContainsFunc(sources, func(source string) bool {
		s := subject(tree.Stem(source))
		return !isGeneric(s) && slices.Contains(all, s)
	})
}

// isLabel reports whether the name is that of a contest's problem: a, B2, p1001.
func isLabel(name string) bool {
	word := strings.ToLower(strings.Trim(name, digits))
	return len(word) == 1 && 'a' <= word[0] && word[0] <= 'z'
}

// holdsOneProblem reports whether all the sources seem to be for one problem.
// Those that are named together are, unless they are called like a.cpp and b.cpp.
func (f *folder) holdsOneProblem(together []string) bool {
	var subjects []string
	for _, source := range f.sources {
		s := subject(tree.Stem(source))
		if !isLabel(s) && len(together) > 1 && slices.ContainsFunc(together, func(t string) bool { return filepath.Base(t) == source }) {
			s = "/" // named together, and so one subject
		}
		if s != "" {
			subjects = append(subjects, s)
		}
	}
	return len(unique(subjects)) <= 1
}

// subject returns the part of a source's name that may be a problem's name.
func subject(name string) string {
	const roles = " main sol solution solve code std brute bruteforce bf force naive slow fast wrong wa tle ac correct ref reference " +
		"old new v my baoli template test tmp debug copy "
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(separators, r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return isHelper(word) || family(word) != "" && strings.Contains(roles, " "+family(word)+" ") && (family(word) != "v" || len(words) > 1)
	}), "_")
}

// isHelper reports whether the name is that of a generator, checker or the like.
func isHelper(name string) bool {
	const helpers = " gen generator generate maker check checker chk spj interactor valid validator validate stress duipai template "
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(separators, r) }), func(word string) bool {
		return family(word) != "" && strings.Contains(helpers, " "+family(word)+" ")
	})
}
