package toolchain

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"batchjudge/judge/internal/fsys"
)

// Create writes a file, which may be a script, and the folders that lead to it.
func Create(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return fsys.WriteExecutable(path, content)
}

// Copy is Create from one of the user's files.
func Copy(files Files, to, from string) error {
	src, err := files.Open(from)
	if err != nil {
		return err
	}
	defer src.Close()
	return Create(to, src)
}

// TakeDepfile reads and removes a list in the format of make. It leaves out the
// target, and what is in the judge's own folders.
func (j Job) TakeDepfile(path string) (files []string, found bool) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, false
	}
	os.Remove(path)
	rule, _, _ := strings.Cut(strings.ReplaceAll(string(data), "\\\n", " "), "\n")
	_, rule, _ = strings.Cut(rule, ": ")
	escaped := strings.NewReplacer(`\ `, "\x00", `\#`, "#", "$$", "$").Replace(rule)
	for word := range strings.FieldsFuncSeq(escaped, func(r rune) bool { return r == ' ' }) {
		file := j.Absolute(strings.ReplaceAll(word, "\x00", " "))
		if !fsys.Within(j.Values.Dir, file) && (j.Precompiled == "" || !fsys.Within(j.Precompiled, file)) {
			files = append(files, file)
		}
	}
	return files, true
}

// MayEmbed reports whether a source may make the assembler read a file, which an
// assembler that is part of the compiler does not tell. A false alarm costs only
// a build.
func MayEmbed(code []byte) bool {
	lower := bytes.ToLower(code)
	return bytes.Contains(lower, []byte("asm")) &&
		(bytes.Contains(lower, []byte("incbin")) || bytes.Contains(lower, []byte(".include ")))
}

// Pattern compiles a regular expression at its first use, and not at start-up.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Upward lists the places of a name in a folder and in each one above, nearest first.
func Upward(dir, name string) (places []string) {
	for {
		places = append(places, filepath.Join(dir, name))
		if dir == filepath.Dir(dir) {
			return places
		}
		dir = filepath.Dir(dir)
	}
}
