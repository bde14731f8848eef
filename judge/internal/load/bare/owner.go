package bare

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
)

// This file decides from names alone which problem some cases belong to.

// familyOf is the family of the case that a file belongs to.
func familyOf(file string) string {
	name, _ := tree.Classify(file)
	return naming.Family(path.Base(name))
}

// mayOwn reports whether cases of this family may be those of a source with
// another name, as road1.in may be main.cpp's or road_slow.cpp's.
func (f *Folder) mayOwn(source, family string) bool {
	subject := naming.Subject(tree.Stem(source))
	return subject == "" || subject == family || naming.Family(filepath.Base(f.dir)) == family
}

// isAnothers reports whether the files' names mark them as another problem's.
func (f *Folder) isAnothers(s cases.Set, source string) bool {
	owners := labels(s.Files)
	if families := naming.Families(s.Files); len(owners) == 0 && len(families) == 1 && !naming.IsGeneric(families[0]) {
		owners = families
	}
	return len(owners) > 1 || len(owners) == 1 && !f.mayOwn(source, owners[0])
}

// within returns the files that lie in a subfolder named after the source or,
// failing that, that are named after it.
func within(s cases.Set, stem string, sources []string) cases.Set {
	isOwn := func(folder string) bool { return strings.EqualFold(folder, stem) }
	for _, file := range s.Files {
		steps := strings.Split(file, "/")
		if i := slices.IndexFunc(steps[:len(steps)-1], isOwn); i >= 0 && !naming.IsPart(stem) {
			return below(s, path.Join(steps[:i+1]...))
		}
	}
	if naming.IsGeneric(naming.Family(stem)) { // 1.cpp or test.cpp does not own 1.in or test1.in alone
		return cases.Set{}
	}
	return cases.Set{Dir: s.Dir, Files: naming.Narrow(s.Files, stem, sources)}
}

func below(s cases.Set, sub string) cases.Set {
	inner := cases.Set{Dir: filepath.Join(s.Dir, sub)}
	for _, file := range s.Files {
		if rest, ok := strings.CutPrefix(file, sub+"/"); ok {
			inner.Files = append(inner.Files, rest)
		}
	}
	return inner
}

// labels returns the problems that the files are marked for, if all are, as in
// a1.in and b1.in, a/1.in and b/1.in, or road/road1.in and tree/tree1.in.
func labels(files []string) []string {
	all := map[string]bool{}
	for _, file := range files {
		name, role := tree.Classify(file)
		if role != tree.Input {
			continue
		}
		own, parent := naming.Family(path.Base(name)), strings.ToLower(path.Base(path.Dir(name)))
		switch {
		case naming.IsLabel(parent) || own != "" && own == naming.Family(parent) && !naming.IsPart(parent):
			all[parent] = true
		case naming.IsLabel(own):
			all[own] = true
		default:
			return nil
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// ofSeveral reports whether the files are the cases of several problems: they are
// labelled so, or one of their several families has a source of its name.
func ofSeveral(files, sources []string) bool {
	families := naming.Families(files)
	return len(labels(files)) > 1 || len(families) > 1 && slices.ContainsFunc(sources, func(source string) bool {
		subject := naming.Subject(tree.Stem(source))
		return !naming.IsGeneric(subject) && slices.Contains(families, subject)
	})
}
