package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/text"
)

//go:embed templates
var builtIn embed.FS

// A Problem is one to be created, or completed.
type Problem struct {
	ID string
	// Extension gives the language. If empty, it is that of a solution that
	// exists, else that of the user's template, else C++.
	Extension string
	// Dir, if set, gets bare files in place of the workspace's folders.
	Dir string
	// Stress adds a generator, a validator and a reference.
	Stress bool

	// settings and cases are YAML.
	settings, cases string
}

// Made says what New did.
type Made struct {
	Report
	// Solution is the file to edit, and Target what to pass to `judge run`.
	Solution, Target string
}

// A layout says where a problem's files go.
type layout struct {
	settings, cases string
	// tools and solutions begin the paths of programs; main is one without its extension.
	tools, solutions, main string
}

func (p Problem) layout(w *load.Workspace) layout {
	if p.Dir != "" {
		stem, file := filepath.Join(p.Dir, p.ID), yamlPath(p.Dir, p.ID)
		return layout{settings: file, cases: file, tools: stem + "_", solutions: stem + "_", main: stem}
	}
	in := func(part string) string { return filepath.Join(w.Root, part, p.ID) + "/" }
	return layout{settings: yamlPath(in("problems"), "problem"), cases: yamlPath(in("cases"), "samples"),
		tools: in("problems"), solutions: in("solutions"), main: in("solutions") + "main"}
}

// existing returns a solution that is already there, or "".
func (p Problem) existing(w *load.Workspace) string {
	r, main := &tree.Reader{Languages: w.Languages}, p.layout(w).main
	found := ""
	for _, e := range r.List(filepath.Dir(main)) {
		path := filepath.Join(filepath.Dir(main), e.Name)
		if r.Language(e.Name) != nil && tree.Stem(path) == main {
			return path
		}
		if p.Dir == "" && (e.IsDir || r.Language(e.Name) != nil) {
			found = cmp.Or(found, path)
		}
	}
	return found
}

func isReserved(id string) bool {
	return slices.Contains([]string{"judge", "problem"}, strings.ToLower(id))
}

const maxID = 100

func (p Problem) checkID() error {
	switch {
	case !tree.IsName(p.ID) || strings.ContainsAny(p.ID[:1], ".-#") || strings.HasSuffix(p.ID, "~") || text.Line(p.ID) != p.ID || len(p.ID) > maxID:
		return fmt.Errorf("%s cannot be a problem's id\nUse a short file name, such as a or two-sum", diag.Quote(p.ID))
	case p.Dir != "" && isReserved(p.ID) || p.Dir == "" && p.ID == "lib":
		return fmt.Errorf("the name %s has a meaning of its own\nChoose another id", diag.Quote(p.ID))
	}
	return nil
}

const (
	settingsHelp = "# time_limit: 1s\n# memory_limit: 256MiB\n"
	casesHelp    = "#  - input: |\n#      3\n#      1 2 3\n#    output: 6\n"
)

// New writes those of a problem's files that are missing.
func New(w *load.Workspace, p Problem) (m Made, err error) {
	if err := p.checkID(); err != nil {
		return m, err
	}
	l, t := p.layout(w), templatesFor(w)
	if m.Solution = p.existing(w); m.Solution == "" || p.Extension != "" && p.Extension != filepath.Ext(m.Solution) {
		m.Solution = l.main + cmp.Or(p.Extension, t.extension())
		if err := t.write(&m.Report, m.Solution, "main", p.ID); err != nil {
			return m, err
		}
	}
	settings, cases := cmp.Or(p.settings, settingsHelp), "cases:\n"+cmp.Or(indent(p.cases, 2), casesHelp)
	if m.Target = p.ID; p.Dir != "" {
		m.Target, err = m.Solution, m.write(l.settings, []byte(settings+cases))
	} else {
		err = errors.Join(m.write(l.settings, []byte(settings)), m.write(l.cases, []byte(cases)))
	}
	if err == nil && p.Stress {
		err = m.addTools(p, l, t)
	}
	return m, err
}

// addTools writes the programs that the settings do not name yet, and names them.
func (m *Made) addTools(p Problem, l layout, t templates) error {
	y, err := readYAML(l.settings)
	if err != nil {
		return err
	}
	var faults diag.List
	before := settingsOf(doc.Parse(y.path, []byte(y.text), &faults))
	if len(faults) > 0 {
		return faults
	}
	lines, added := "", 0
	for _, tool := range []struct{ key, name, prefix string }{
		{"generator", "gen", l.tools}, {"validator", "valid", l.tools}, {"reference", "brute", l.solutions},
	} {
		if before[tool.key].Present() {
			continue
		}
		extension := filepath.Ext(m.Solution)
		if _, err := t.read(tool.name + extension); err != nil {
			extension = ".cpp"
		}
		path := tool.prefix + tool.name + extension
		if err := t.write(&m.Report, path, tool.name, p.ID); err != nil {
			return err
		}
		lines, added = lines+tool.key+": "+scalar(filepath.Base(path))+"\n", added+1
	}
	if added == 0 {
		return nil
	}
	// Above the cases, so that new ones can still go at the end of the file.
	at := strings.Index("\n"+y.text, "\ncases:")
	if at < 0 {
		at = len(y.text)
	}
	if after := settingsOf(doc.Parse(y.path, []byte(y.text[:at]+"\n"+lines+y.text[at:]), &faults)); len(faults) > 0 || len(after) != len(before)+added {
		return fmt.Errorf("%s has no place for settings, and is unchanged\nPut its cases under `cases:`, and these lines above that:\n%s", y.path, strings.TrimSpace(lines))
	}
	if err = y.replace(y.insert(at, lines)); err == nil && !slices.Contains(m.Created, y.path) {
		m.Extended = append(m.Extended, y.path)
	}
	return err
}

func settingsOf(documents []doc.Value) map[string]doc.Value {
	if len(documents) == 0 || !documents[0].IsMap() {
		return nil
	}
	return documents[0].Map()
}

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
			if data, err := os.ReadFile(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
				return data, err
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
func (t templates) write(r *Report, path, name, id string) error {
	data, err := t.read(name + filepath.Ext(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return r.write(path, []byte(strings.ReplaceAll(string(data), "{{id}}", id)))
}
