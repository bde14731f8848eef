package jvm

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
)

// mainClass picks, among the classes that were compiled, the one to start.
func mainClass(j toolchain.Job, copies []toolchain.Alias) (string, error) {
	classes, err := readClasses(j.Values.Dir)
	if err != nil {
		return "", err
	}
	var r release
	j.Tools.Details(r.fields)
	flexible := r >= 25 || r >= 21 && slices.Contains(j.Language.Run, "--enable-preview")
	var best string
	var bestRank []bool
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		c := classes[name]
		source := slices.IndexFunc(copies, func(a toolchain.Alias) bool { return filepath.Base(a.Seen) == c.sourceFile })
		// The others are from the library. Under -g:none no class names its source.
		if source < 0 && c.sourceFile != "" || !canStart(classes, c, flexible) {
			continue
		}
		isNamed := func(want string) bool { return strings.HasSuffix("."+name, "."+want) }
		rank := []bool{
			isNamed(strings.TrimSuffix(j.Entry, ".java")),
			isNamed(fsys.Stem(j.Values.Source)),
			isNamed("Main"),
			source >= 0 && copies[source].Path == j.Values.Source,
			isNamed(fsys.Stem(c.sourceFile)),
			!strings.Contains(name, "$"),
		}
		if best == "" || outranks(rank, bestRank) {
			best, bestRank = name, rank
		}
	}
	if best == "" {
		return "", toolchain.Refusal(j.Path, "no class has `public static void main(String[] args)`", "")
	}
	return best, nil
}

// outranks decides by the first merit that only one of two classes has.
func outranks(a, b []bool) bool {
	for i := range a {
		if a[i] != b[i] {
			return a[i]
		}
	}
	return false
}

func readClasses(dir string) (map[string]class, error) {
	classes := map[string]class{}
	err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() || filepath.Ext(path) != ".class" {
			return err
		}
		data, err := os.ReadFile(path)
		if c, ok := parseClass(data); ok {
			classes[c.name] = c
		}
		return err
	})
	return classes, err
}

// canStart follows the launcher, which also takes an inherited main. A flexible one
// takes any main that is not private, with or without arguments, static or not.
func canStart(classes map[string]class, c class, flexible bool) bool {
	owner, known := c, true
	for range len(classes) { // in case the classes extend each other in a ring
		for _, m := range owner.mains {
			static := m.access&accessStatic != 0
			if m.takesArguments && static && m.access&accessPublic != 0 {
				return true
			}
			if flexible && m.access&accessPrivate == 0 && (static || c.access&accessAbstract == 0) {
				return true
			}
		}
		if owner, known = classes[owner.super]; !known {
			break
		}
	}
	return false
}
