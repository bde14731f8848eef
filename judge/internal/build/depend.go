package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
)

var includeDirective = lazyRegexp(`(?:#\s*include(?:_next)?|__has_include\s*\()\s*(["<])([^">\n]+)[">]`)

// dependOnHeaders also depends on each place that the compiler searched before
// it found a header, or searched in vain: a file that appears there changes the
// program, and the compiler's own list leaves those out.
func (j *job) dependOnHeaders(files []string) {
	search := slices.Concat(j.Include, j.inheritedDirs())
	for i, flag := range j.flags {
		for _, option := range []string{"-I", "-isystem", "-iquote"} {
			if dir, ok := strings.CutPrefix(flag, option); ok {
				if dir == "" && i+1 < len(j.flags) {
					dir = j.flags[i+1]
				}
				search = append(search, j.absolute(dir))
			}
		}
	}
	paths := slices.Clone(search)
	for _, file := range files {
		if !slices.Contains(j.Sources, file) {
			paths = append(paths, file)
		}
		if strings.HasPrefix(file, "/usr/include/") || strings.HasPrefix(file, "/usr/lib") || !fsys.IsFile(file) {
			continue
		}
		code, _ := os.ReadFile(file)
		for _, m := range includeDirective().FindAllSubmatch(code, -1) {
			dirs := append(search[:len(search):len(search)], "/usr/local/include", "/usr/include")
			if m[1][0] == '"' {
				dirs = append(dirs, filepath.Dir(file))
			}
			for _, dir := range dirs {
				paths = append(paths, dir+"/"+string(m[2]))
			}
		}
	}
	j.draft.Depend(paths...)
}

// takeDepfile reads and removes a list in the format of make. It leaves out the
// targets, and what the build itself wrote.
func (j *job) takeDepfile(path string) (files []string) {
	if !fsys.IsFile(path) {
		return nil
	}
	data, _ := os.ReadFile(path)
	os.Remove(path)
	rule, _, _ := strings.Cut(strings.ReplaceAll(string(data), "\\\n", " "), "\n")
	_, rule, _ = strings.Cut(rule, ": ")
	escaped := strings.NewReplacer(`\ `, "\x00", `\#`, "#", "$$", "$").Replace(rule)
	for word := range strings.FieldsFuncSeq(escaped, func(r rune) bool { return r == ' ' }) {
		file := j.absolute(strings.ReplaceAll(word, "\x00", " "))
		if !fsys.Within(j.draft.Dir, file) && !fsys.Within(j.workDir(), file) && !j.inHeaderEntry(file) {
			files = append(files, file)
		}
	}
	return files
}
