// Package bare finds the cases of a source file that belongs to no problem. All
// guessing for such files is here, in the table of rules below. When in doubt it
// finds none, and says so: the cases of another problem give wrong verdicts.
package bare

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
)

// A claim says what a rule's files are to a source, and so when they are used.
type claim int

const (
	// caseFile is a YAML file that may hold the problem's settings too.
	caseFile claim = iota
	// cphFile is a file of the cph editor extension.
	cphFile
	// named files bear the source's name.
	named
	// general files bear no problem's name. They are used if the source has no
	// named files and no cphFile, and the folder holds one problem.
	general
	// doubtful files bear the name of another problem, and are never used.
	doubtful
	// otherTools files hold the source's cases in a form that is not read.
	otherTools
	// misnamed files look like the source's cases, but cannot be paired.
	misnamed
	// unclaimed files look like cases, and bear the name of no source.
	unclaimed
)

// A rule finds files for the source of this name in a folder.
type rule struct {
	claim claim
	find  func(f *Folder, source string) []cases.Set
}

func rules() []rule {
	return []rule{
		{caseFile, ownYAML},              // a.yaml
		{cphFile, cphProblem},            // .cph/.a.cpp_HASH.prob
		{named, namedFiles},              // a1.in, a_big.in, ex_a1.in, a_input0.txt
		{named, ownFolder},               // a/
		{named, namedInCaseFolders},      // tests/a/, tests/a1.in
		{general, unlabelledFiles},       // 1.in, sample1.in, input/1.txt; road1.in for main.cpp
		{general, unlabelledCaseFolders}, // tests/
		{doubtful, labelledCaseFolders},  // tests/b/, data/tree1.in
		{otherTools, editorsCaseFiles},   // a.cpp:tests, a.testcases
		{otherTools, cargoCompeteFile},   // ../../testcases/a.yml, from src/bin/a.rs
		{misnamed, namedLookAlikes},      // a1.inp, a-big.yaml
		{unclaimed, unclaimedLookAlikes}, // testI1.txt, samples.yaml
	}
}

// set returns the files as one set, or none if there are no files.
func set(dir string, files ...string) []cases.Set {
	if len(files) == 0 {
		return nil
	}
	return []cases.Set{{Dir: dir, Files: files}}
}

// file returns the file as a set of one. The path "" gives none.
func file(path string) []cases.Set {
	if path == "" {
		return nil
	}
	return set(filepath.Dir(path), filepath.Base(path))
}

// withCases keeps the sets that give at least one case.
func withCases(sets ...cases.Set) []cases.Set {
	return slices.DeleteFunc(sets, func(s cases.Set) bool { return !slices.ContainsFunc(s.Files, naming.StartsCase) })
}

func ownYAML(f *Folder, source string) []cases.Set {
	return file(f.reader.FindYAML(f.dir, caseFileStem(tree.Stem(source))))
}

// caseFileStem names a source's case file, but never judge.yaml or problem.yaml.
func caseFileStem(stem string) string {
	if naming.IsCaseFile(stem + ".yaml") {
		return stem
	}
	return stem + "-cases"
}

func namedFiles(f *Folder, source string) []cases.Set {
	return withCases(cases.Set{Dir: f.dir, Files: naming.Narrow(f.data, tree.Stem(source), f.sources)})
}

func ownFolder(f *Folder, source string) (sets []cases.Set) {
	for _, sub := range f.subfolders {
		if strings.EqualFold(sub, tree.Stem(source)) {
			sets = append(sets, f.walk(sub))
		}
	}
	return withCases(sets...)
}

// caseFolders returns the subfolders such as tests/, unless the source is named so.
func caseFolders(f *Folder, source string) (sets []cases.Set) {
	for _, sub := range f.caseFolders {
		if !strings.EqualFold(sub, tree.Stem(source)) {
			sets = append(sets, f.walk(sub))
		}
	}
	return sets
}

func namedInCaseFolders(f *Folder, source string) (sets []cases.Set) {
	for _, folder := range caseFolders(f, source) {
		sets = append(sets, within(folder, tree.Stem(source), f.sources))
	}
	return withCases(sets...)
}

func unlabelledFiles(f *Folder, source string) []cases.Set {
	files := slices.Clone(f.generic)
	if len(f.families) <= 1 {
		files = slices.DeleteFunc(slices.Clone(f.data), func(file string) bool {
			family := familyOf(file)
			return !naming.IsGeneric(family) && !f.mayOwn(source, family)
		})
	}
	for _, sub := range f.roleFolders {
		files = append(files, f.walk(sub).Lifted().Files...)
	}
	return withCases(cases.Set{Dir: f.dir, Files: files})
}

func unlabelledCaseFolders(f *Folder, source string) []cases.Set {
	isAnothers := func(s cases.Set) bool { return f.isAnothers(s, source) }
	return withCases(slices.DeleteFunc(caseFolders(f, source), isAnothers)...)
}

func labelledCaseFolders(f *Folder, source string) []cases.Set {
	return slices.DeleteFunc(caseFolders(f, source), func(s cases.Set) bool { return !f.isAnothers(s, source) })
}

// editorsCaseFiles finds those of Sublime Text's FastOlympicCoding, and
// CompetiTest's single file.
func editorsCaseFiles(f *Folder, source string) (sets []cases.Set) {
	for _, name := range []string{source + ":tests", source + "__tests", tree.Stem(source) + ".testcases"} {
		if f.others[name] {
			sets = append(sets, set(f.dir, name)...)
		}
	}
	return sets
}

func cargoCompeteFile(f *Folder, source string) []cases.Set {
	crate, isBinary := strings.CutSuffix(f.dir, "/src/bin")
	if path := filepath.Join(crate, "testcases", tree.Stem(source)+".yml"); isBinary && fsys.IsFile(path) {
		return file(path)
	}
	return nil
}

func namedLookAlikes(f *Folder, source string) []cases.Set {
	return set(f.dir, f.lookAlikes[strings.ToLower(tree.Stem(source))]...)
}

func unclaimedLookAlikes(f *Folder, _ string) []cases.Set { return set(f.dir, f.lookAlikes[""]...) }
