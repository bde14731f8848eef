package tree

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// hiddenYAML ends the name of a YAML file saved by Notepad, where Windows hides ".txt".
const hiddenYAML = ".yaml.txt"

// Stem is the path without its extension.
func Stem(path string) string {
	if stem, ok := strings.CutSuffix(path, hiddenYAML); ok {
		return stem
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// IsYAML reports whether the name is that of a YAML file.
func IsYAML(name string) bool {
	return hasExtension(name, ".yaml", ".yml") || strings.HasSuffix(name, hiddenYAML)
}

// IsArchive reports whether the name is that of a zip file.
func IsArchive(name string) bool { return hasExtension(name, ".zip", ".kpp") }

func hasExtension(name, one, other string) bool {
	ext := filepath.Ext(name)
	return strings.EqualFold(ext, one) || strings.EqualFold(ext, other)
}

// IsName reports whether s can only name an entry of a folder.
func IsName(s string) bool {
	return s != "" && s != "." && s != ".." && !strings.ContainsAny(s, "/\x00")
}

// Match reports whether a glob matches the name or one of its folders.
func Match(glob, name string) bool {
	for ; name != "." && name != "/"; name = filepath.Dir(name) {
		if ok, _ := doublestar.Match(glob, name); ok || glob == name {
			return true
		}
	}
	return false
}

// Mark sets the mark of each case that the pattern selects, and reports whether
// there was one. A case's exact name selects it alone. Any other pattern is a
// glob for cases or their folders or, failing that, for the last part of names.
func Mark(marks []bool, cases []string, pattern string) (found bool) {
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == pattern },
		func(name string) bool { return Match(strings.TrimSuffix(pattern, "/"), name) },
		func(name string) bool { return Match("**/"+pattern, name) },
	} {
		for i, name := range cases {
			if matches(name) {
				marks[i], found = true, true
			}
		}
		if found {
			break
		}
	}
	return found
}

// BaseStem is the name of a file without its folder and its extension.
func BaseStem(path string) string { return Stem(filepath.Base(path)) }
