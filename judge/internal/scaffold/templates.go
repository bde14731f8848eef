package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/tree"
)

//go:embed templates
var builtIn embed.FS

// templates holds the user's folders of templates, the nearest first.
type templates struct {
	*tree.Reader
	dirs []string
}

func templatesFor(w *load.Workspace) templates {
	t := templates{&tree.Reader{Languages: w.Languages}, []string{filepath.Join(cmp.Or(w.Root, w.Dir), "templates")}}
	if dir := load.ConfigDir(); dir != "" {
		t.dirs = append(t.dirs, filepath.Join(dir, "templates"))
	}
	return t
}

func (t templates) extension() string {
	for _, dir := range t.dirs {
		for _, e := range t.List(dir) {
			if tree.Stem(e.Name) == "main" && t.Language(e.Name) != nil {
				return filepath.Ext(e.Name)
			}
		}
	}
	return ".cpp"
}

// read lets a template serve all the extensions of its language.
func (t templates) read(name string) ([]byte, error) {
	names := []string{name}
	if l := t.Language(name); l != nil {
		for _, extension := range l.Extensions {
			names = append(names, tree.Stem(name)+extension)
		}
	}
	for _, dir := range t.dirs {
		for _, name := range names {
			path := filepath.Join(dir, name)
			if data, err := os.ReadFile(path); err == nil {
				return data, nil
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, diag.FileError(path, err, "Make the template a file that you can read, or remove it")
			}
		}
	}
	for _, name := range names {
		if data, err := builtIn.ReadFile("templates/" + name + ".tmpl"); err == nil {
			return data, nil
		}
	}
	return nil, fs.ErrNotExist
}

// write leaves the file empty in a language that has no template.
func (t templates) write(r *Files, path, name, id string) error {
	data, err := t.read(name + filepath.Ext(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return r.write(path, []byte(strings.ReplaceAll(string(data), "{{id}}", id)))
}
