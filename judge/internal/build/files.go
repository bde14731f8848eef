package build

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/text"
)

// maxDepth ends a walk that links have made endless.
const maxDepth = 16

// tree lists a path and what is beneath it: the folders, which stand for files
// yet to come, and the files that keep accepts. It leaves out what the compiler
// could not read.
func (j *job) tree(path string, keep func(string) bool, depth int) []string {
	if !fsys.IsDir(path) {
		if _, err := os.Stat(path); err == nil && (!keep(path) || !j.policy.CanRead(path)) {
			return nil
		}
		return []string{path}
	}
	if depth == maxDepth || !j.policy.CanRead(path) {
		return nil
	}
	paths := []string{path}
	entries, _ := os.ReadDir(path)
	for _, e := range entries {
		if name := e.Name(); !strings.HasPrefix(name, ".") && name != "__pycache__" {
			paths = append(paths, j.tree(filepath.Join(path, name), keep, depth+1)...)
		}
	}
	return paths
}

// libraryFiles lists the files in the program's language under a path.
func (j *job) libraryFiles(path string) []string { return j.tree(path, j.inLanguage, 0) }

// library lists those on the include path.
func (j *job) library() (paths []string) {
	for _, dir := range j.Include {
		paths = append(paths, j.libraryFiles(dir)...)
	}
	return paths
}

// folderFiles lists all files of a program that is a folder.
func (j *job) folderFiles() []string {
	if !fsys.IsDir(j.Path) {
		return nil
	}
	return j.allFiles(j.Path)
}

func (j *job) allFiles(path string) []string {
	return j.tree(path, func(string) bool { return true }, 0)
}

func (j *job) inLanguage(path string) bool {
	return slices.Contains(j.Language.Extensions, filepath.Ext(path))
}

// besidesSources leaves out the sources, which the key covers.
func (j *job) besidesSources(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return slices.Contains(j.Sources, p) })
}

// open refuses, on the compiler's behalf, a link to something hidden.
func (j *job) open(path string) (*os.File, error) {
	if !j.policy.CanRead(path) {
		return nil, &CompileError{j.shorten(path) + ": leads to a file that programs may not read"}
	}
	return os.Open(path)
}

// readCode drops what some tools refuse in files that others take: a byte order
// mark, and comments in a local encoding.
func (j *job) readCode(source string) (string, error) {
	f, err := j.open(source)
	if err != nil {
		return "", err
	}
	defer f.Close()
	code, err := io.ReadAll(text.Decode(f))
	return strings.ToValidUTF8(string(code), "\uFFFD"), err
}

func (j *job) copyFile(to, from string) error {
	src, err := j.open(from)
	if err != nil {
		return err
	}
	defer src.Close()
	return create(to, src)
}

func writeFile(path, content string) error { return create(path, strings.NewReader(content)) }

func create(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return fsys.WriteExecutable(path, content)
}
