package scaffold

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/text"
)

// A Problem is one to be created, or completed.
type Problem struct {
	ID string
	// Extension gives the language. If empty, it is that of a solution that
	// exists, else that of the user's template, else C++.
	Extension string
	// Dir, if set, gets bare files in place of the workspace's folders.
	Dir string
	// Tools are the keys of the settings whose programs to add.
	Tools []string
	// ToolExtension gives the language of those. If empty, it is the solution's.
	ToolExtension string

	// settings and cases are YAML.
	settings, cases string
}

// Made says what New did.
type Made struct {
	Files
	// Solution is the file to edit, and Target what to pass to `judge run`.
	Solution, Target string
	// Notices tell of what was not done as asked.
	Notices diag.List
}

// problemPaths says where a problem's files go.
type problemPaths struct {
	settings, cases string
	// tools and solutions begin the paths of programs; main is one without its extension.
	tools, solutions, main string
}

func (p Problem) paths(w *load.Workspace) problemPaths {
	if p.Dir != "" {
		stem, file := filepath.Join(p.Dir, p.ID), yamlPath(p.Dir, p.ID)
		return problemPaths{settings: file, cases: file, tools: stem + "_", solutions: stem + "_", main: stem}
	}
	in := func(part string) string { return filepath.Join(w.Root, part, p.ID) + "/" }
	return problemPaths{settings: yamlPath(in("problems"), "problem"), cases: yamlPath(in("cases"), "samples"),
		tools: in("problems"), solutions: in("solutions"), main: in("solutions") + "main"}
}

// existing returns a solution that is already there, or "".
func (p Problem) existing(w *load.Workspace) string {
	r, main := &tree.Reader{Languages: w.Languages}, p.paths(w).main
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
	isPlain := tree.IsName(p.ID) && text.Line(p.ID) == p.ID && len(p.ID) <= maxID
	switch {
	case !isPlain || strings.ContainsAny(p.ID[:1], ".-#") || strings.HasSuffix(p.ID, "~"):
		return diag.New(diag.BadInput, diag.Quote(p.ID)+" cannot be a problem's id",
			"Use a short file name, such as a or two-sum")
	case p.Dir != "" && isReserved(p.ID) || p.Dir == "" && p.ID == "lib":
		return diag.New(diag.BadInput, "the name "+diag.Quote(p.ID)+" has a meaning of its own", "Choose another id")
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
	l, t := p.paths(w), templatesFor(w)
	if m.Solution = p.existing(w); m.Solution == "" || p.Extension != "" && p.Extension != filepath.Ext(m.Solution) {
		m.Solution = l.main + cmp.Or(p.Extension, t.extension())
		if err := t.write(&m.Files, m.Solution, "main", p.ID); err != nil {
			return m, err
		}
	}
	settings, cases := cmp.Or(p.settings, settingsHelp), "cases:\n"+cmp.Or(indent(p.cases, 2), casesHelp)
	if m.Target = p.ID; p.Dir != "" {
		m.Target, err = m.Solution, m.write(l.settings, []byte(settings+cases))
	} else {
		err = errors.Join(m.write(l.settings, []byte(settings)), m.write(l.cases, []byte(cases)))
		// A problem that came from elsewhere has its statement there.
		if p.settings == "" {
			err = errors.Join(err, t.write(&m.Files, l.tools+"statement.md", "statement", p.ID))
		}
	}
	if err == nil && len(p.Tools) > 0 {
		err = m.addTools(p, l, t)
	}
	return m, err
}

// addTools writes the programs that the settings do not name yet, and names them.
func (m *Made) addTools(p Problem, l problemPaths, t templates) error {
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
		{"checker", "check", l.tools}, {"interactor", "interact", l.tools},
	} {
		if before[tool.key].Present() || !slices.Contains(p.Tools, tool.key) {
			continue
		}
		extension := cmp.Or(p.ToolExtension, filepath.Ext(m.Solution))
		if _, err := t.read(tool.name + extension); errors.Is(err, fs.ErrNotExist) {
			if p.ToolExtension != "" {
				m.Notices = append(m.Notices, diag.New(diag.Assumed,
					"the "+tool.key+" is in C++, for want of a template", "add templates/"+tool.name+extension))
			}
			extension = ".cpp"
		}
		path := tool.prefix + tool.name + extension
		if err := t.write(&m.Files, path, tool.name, p.ID); err != nil {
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
	after := settingsOf(doc.Parse(y.path, []byte(y.text[:at]+"\n"+lines+y.text[at:]), &faults))
	if len(faults) > 0 || len(after) != len(before)+added {
		d := y.refuse("the file has no place for these settings, and is unchanged",
			"Put its cases under `cases:`, and those lines above that")
		d.Output = strings.TrimSpace(lines)
		return d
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
