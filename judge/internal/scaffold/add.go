package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gofrs/flock"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Case is one to be saved. Answer is nil if it has none.
type Case struct {
	// Name may be empty, for Prefix and the first free number.
	Name, Prefix string
	Input        string
	Answer       *string
}

// A Target is a problem as the command line names it.
type Target struct {
	Workspace *load.Workspace
	Args      []string
	Options   load.Options
}

// load takes the cases from a file, or from their usual places if it is "".
func (t Target) load(cases string) (*problem.Problem, error) {
	o := t.Options
	o.Cases, o.Only, o.Skip, o.NoCases = cmp.Or(cases, o.Cases), nil, nil, true
	return t.Workspace.LoadOne(t.Args, o)
}

// CaseFile returns the YAML file to which Add would add.
func (t Target) CaseFile() (string, error) {
	p, err := t.load("")
	switch {
	case err != nil:
		return "", err
	case p.CaseFile == "":
		return "", diag.New(diag.BadInput, p.ID+" is a package, whose cases are left as they are",
			"Keep your own cases in a YAML file beside your source")
	case isReserved(tree.Stem(filepath.Base(p.CaseFile))):
		return "", diag.New(diag.BadInput, filepath.Base(p.CaseFile)+" is for settings, not cases",
			"Give the source file another name")
	}
	return p.CaseFile, nil
}

// Saved says where a case is.
type Saved struct {
	Name, File string
	// Already is set if the problem had the case before, in any of its files.
	Already bool
}

// Add appends a case to the problem's YAML file, unless the problem has it.
func (t Target) Add(c Case) (Saved, error) {
	path, err := t.CaseFile()
	if err == nil {
		err = makeFolder(filepath.Dir(path))
	}
	if err != nil {
		return Saved{}, err
	}
	// The folder is what is locked, since the file is about to be replaced.
	lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if lock.Lock() == nil {
		defer lock.Unlock()
	}
	p, err := t.load("")
	if err != nil {
		return Saved{}, err
	}
	names := map[string]bool{}
	for _, old := range p.Cases {
		names[old.Name] = true
		if old.Generate == nil && holds(old.Input, c.Input) && c.answeredBy(old, p) {
			return Saved{Name: old.Name, Already: true}, nil
		}
	}
	if names[c.Name] {
		return Saved{}, diag.New(diag.BadInput, p.ID+" already has a case "+diag.Quote(c.Name), "Choose another name")
	}
	for n := 1; c.Name == "" || names[c.Name]; n++ {
		c.Name = c.Prefix + "-" + strconv.Itoa(n)
	}
	return Saved{Name: c.Name, File: path}, t.append(path, c)
}

// answeredBy reports whether a case with the same input leaves nothing to add.
// Answers that differ in white space, or that a checker reads, count as the same.
func (c Case) answeredBy(old problem.Case, p *problem.Problem) bool {
	if c.Answer == nil || old.Answer == nil {
		return c.Answer == nil
	}
	return len(p.Checkers) > 0 || slices.Equal(strings.Fields(content(*old.Answer)), strings.Fields(*c.Answer))
}

func holds(d problem.Data, s string) bool {
	// Most large files need not be read. UTF-16 with CRLF is at most four times the size.
	if info, err := os.Stat(d.Path); err == nil && info.Size() > 4*int64(len(s))+4 {
		return false
	}
	clean := func(s string) string { return doc.Terminate(strings.ReplaceAll(s, "\r\n", "\n")) }
	return clean(content(d)) == clean(s)
}

func content(d problem.Data) string {
	if d.Path == "" {
		return d.Text
	}
	return string(doc.ReadFile(d.Path, new(diag.List)))
}

// maxInline keeps a case file fit for an editor.
const maxInline = 64 << 10

func (t Target) append(path string, c Case) (err error) {
	y, err := readYAML(path)
	if err != nil {
		return err
	}
	var made []string
	defer func() {
		for _, file := range made {
			if err != nil {
				os.Remove(file)
			}
		}
	}()
	entries := []string{"name: " + scalar(c.Name)}
	// Text that YAML cannot hold exactly goes in a file of its own.
	store := func(key, s string) *problem.Data {
		if len(s) <= maxInline && utf8.ValidString(s) && s == doc.Terminate(s) {
			entries = append(entries, key+": "+textValue(s))
			return &problem.Data{Text: s}
		}
		file, failure := createNumbered(tree.Stem(path)+"."+key, s)
		if failure == nil {
			made = append(made, file)
		}
		err = errors.Join(err, failure)
		entries = append(entries, key+"_file: "+scalar(filepath.Base(file)))
		return &problem.Data{Path: file}
	}
	want := problem.Case{Name: c.Name, Input: *store("input", c.Input)}
	if c.Answer != nil {
		want.Answer = store("output", *c.Answer)
	}
	if err != nil {
		return err
	}
	data, err := t.verified(y, y.withCase(item(entries...)), want)
	if err != nil {
		return err
	}
	return y.replace(data)
}

func createNumbered(stem, content string) (string, error) {
	for n := 1; ; n++ {
		path := fmt.Sprintf("%s-%d.data", stem, n)
		if made, err := create(path, []byte(content)); made || err != nil {
			return path, err
		}
	}
}

// verified returns the first version that loads as the old cases and the new one.
// They are loaded from beside the file, where its relative paths hold.
func (t Target) verified(y *yamlFile, versions [][]byte, want problem.Case) ([]byte, error) {
	probe, err := os.CreateTemp(filepath.Dir(y.path), ".judge-*.yaml")
	if err != nil {
		return nil, cannotWrite(filepath.Dir(y.path), err)
	}
	defer os.Remove(probe.Name())
	probe.Close()
	read := func(data []byte) ([]problem.Case, error) {
		if err := os.WriteFile(probe.Name(), data, 0o600); err != nil {
			return nil, cannotWrite(filepath.Dir(y.path), err)
		}
		p, err := t.load(probe.Name())
		if err != nil {
			return nil, err
		}
		return p.Cases, nil
	}
	old, err := read(y.raw)
	if err != nil {
		return nil, err
	}
	for _, data := range versions {
		var cases []problem.Case
		if cases, err = read(data); len(cases) == len(old)+1 {
			want.Limits, want.Comparison = cases[len(old)].Limits, cases[len(old)].Comparison
			if reflect.DeepEqual(cases, append(slices.Clip(old), want)) {
				return data, nil
			}
		}
	}
	refusal := y.refuse("the case was not added, since the file would not read back the same", "Add it by hand")
	return nil, errors.Join(refusal, err)
}
