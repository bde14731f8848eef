package naming

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/load/tree"
)

// IsInput reports whether the file is the input of a case.
func IsInput(file string) bool {
	_, role := tree.Classify(file)
	return role == tree.Input
}

// IsCaseFile reports whether the file is a YAML file of cases.
func IsCaseFile(file string) bool {
	return tree.IsYAML(file) && tree.Stem(file) != "problem" && tree.Stem(file) != "judge"
}

// StartsCase reports whether the file gives at least one case.
func StartsCase(file string) bool { return IsInput(file) || IsCaseFile(file) }

// IsData reports whether the file is an input, an answer or a YAML file of cases.
func IsData(file string) bool {
	_, role := tree.Classify(file)
	return role != tree.None || IsCaseFile(file)
}

const (
	// dataExtensions are those that people give to cases, beside the ones that are read.
	dataExtensions = "txt dat data inp outp ou asn anw an a i o ok sol res result std exp expected stdin stdout test"
	// otherExtensions are those of files that are surely not programs to be judged.
	otherExtensions = "md tex pdf doc docx xls xlsx csv html htm css png jpg jpeg gif svg json xml toml ini cfg " +
		"conf yaml yml lock mod sum log bak orig tmp h hh hpp hxx inc gch obj exe dll so class jar pyc pdb iml zip"
)

func extension(file string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")) }

// LooksLikeCase reports whether a file that is not data by its name may yet be
// meant as an input or an answer: 1.inp, 2.asn, road.in3, testI1.txt or 01.
func LooksLikeCase(file string) bool {
	base, ext := path.Base(file), extension(file)
	switch {
	case IsData(file) || ext == "o":
		return false
	case among(ext, "in inp input out outp output ou ans asn expected stdin stdout"):
		return true
	case ext == "":
		return base != Family(base) && IsGeneric(Family(base)) || hasWord(base, "in input out output ans answer")
	}
	numbered := strings.ContainsAny(base, digits)
	return (among(ext, dataExtensions) || Family(ext) == "") &&
		(numbered || hasWord(base, "in input out output ans answer expected sample"))
}

// MayBeSource reports whether a file in no known language may yet be a program.
func MayBeSource(file string) bool {
	ext := extension(file)
	return Family(ext) != "" && !IsData(file) && !among(ext, dataExtensions) && !among(ext, otherExtensions)
}

// Judges returns the files that are named as a checker or an interactor is, as
// paths under dir.
func Judges(dir string, files []string) (paths []string) {
	for _, file := range files {
		ext := extension(file)
		if ext != "" && ext != "exe" && !MayBeSource(file) {
			continue
		}
		if stem := tree.BaseStem(file); IsChecker(stem) || IsInteractor(stem) {
			paths = append(paths, filepath.Join(dir, file))
		}
	}
	return paths
}

// Families returns the families of the inputs among the files, sorted.
func Families(files []string) []string {
	all := map[string]bool{}
	for _, file := range files {
		if kase, role := tree.Classify(file); role == tree.Input {
			all[Family(path.Base(kase))] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// Narrow returns the data files that are named after a source's stem, and not
// after a longer one among the sources.
func Narrow(files []string, stem string, sources []string) []string {
	var rivals []string
	for _, source := range sources {
		if rival := strings.ToLower(tree.Stem(source)); len(rival) > len(stem) {
			rivals = append(rivals, rival)
		}
	}
	var own []string
	sure := false
	for _, file := range files {
		kase, role := tree.Classify(file)
		if IsCaseFile(file) {
			kase = tree.Stem(file)
		} else if role == tree.None {
			continue
		}
		kase = strings.ToLower(path.Base(kase))
		if !After(kase, stem) || slices.ContainsFunc(rivals, func(rival string) bool { return After(kase, rival) }) {
			continue
		}
		own = append(own, file)
		// With nothing like a2.in beside it, a12.in may be the second case of a1.cpp.
		sure = sure || !slices.ContainsFunc(rivals, func(rival string) bool {
			number, extends := strings.CutPrefix(kase, rival)
			return extends && Family(number) == ""
		})
	}
	if !sure {
		return nil
	}
	return own
}
