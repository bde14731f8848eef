package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A caseSet is some files of a folder, among which are cases.
type caseSet struct {
	dir string
	// files are relative to dir, and in natural order.
	files []string
}

// isCaseFile reports whether the file is a YAML file of cases.
func isCaseFile(file string) bool {
	return tree.IsYAML(file) && !slices.Contains([]string{"problem", "judge"}, tree.Stem(file))
}

// addSet adds the cases of the files, in the files' order.
func (d *draft) addSet(set caseSet) {
	lists := map[string][]problem.Case{}
	for _, file := range set.files {
		if isCaseFile(file) {
			lists[file] = d.readCases(d.YAML(filepath.Join(set.dir, file)), tree.Stem(file))
		}
	}
	// A file that a YAML case names is not a case of its own as well.
	loose := slices.DeleteFunc(slices.Clone(set.files), func(file string) bool { return len(d.named) > 0 && d.named[set.dir+"/"+file] })
	pairs := d.Pair(set.dir, loose, d.written)
	d.Cases = slices.Grow(d.Cases, len(pairs))
	for _, file := range set.files {
		d.Cases = append(d.Cases, lists[file]...)
		if len(pairs) > 0 && pairs[0].Input.Path[len(set.dir)+1:] == file {
			c := pairs[0]
			c.Limits, c.Comparison, pairs = d.limits, d.comparison, pairs[1:]
			d.claim(c.Name, diag.Place{File: c.Input.Path})
			d.Cases = append(d.Cases, c)
		}
	}
}

// claim records a fault if a case already has the name.
func (d *draft) claim(name string, at diag.Place) {
	first, taken := d.names[name]
	if !taken {
		d.names[name] = at
		return
	}
	where := d.show(first.File)
	if first.Line > 0 {
		where += fmt.Sprint(":", first.Line)
	}
	d.Faults.Add(at, "there is already a case "+diag.Quote(name)+", at "+where, "Rename one of them")
}

// A caseEntry is an item of cases: being read.
type caseEntry struct {
	problem.Case
	d               *draft
	inputs, answers int
}

var caseKeys = sync.OnceValue(func() []key[caseEntry] {
	return []key[caseEntry]{
		{"name", "the case's name (default: the file's name and the case's position)", textShape(), func(c *caseEntry, v doc.Value) {
			c.Name = cmp.Or(strings.TrimSpace(v.Scalar()), c.Name)
		}},
		{"input", "the input, exactly as typed", textShape(), func(c *caseEntry, v doc.Value) {
			c.Input.Text, c.inputs = c.d.text(v), c.inputs+1
		}},
		{"input_file", "the file that holds the input, relative to this one", typed("string"), func(c *caseEntry, v doc.Value) {
			c.Input.Path, c.inputs = c.d.dataFile(v), c.inputs+1
		}},
		{"generate", "the generator's arguments", oneOrMany(textShape()), func(c *caseEntry, v doc.Value) {
			c.Generate, c.inputs = append([]string{}, v.Words()...), c.inputs+1
			c.d.generated = cmp.Or(c.d.generated, v.Place())
		}},
		{"output", "the answer, exactly as typed; without one the case runs unchecked", textShape(), func(c *caseEntry, v doc.Value) {
			c.Answer, c.answers = &problem.Data{Text: c.d.text(v)}, c.answers+1
		}},
		{"output_file", "the file that holds the answer, relative to this one", typed("string"), func(c *caseEntry, v doc.Value) {
			c.Answer, c.answers = &problem.Data{Path: c.d.dataFile(v)}, c.answers+1
		}},
	}
})

func (d *draft) text(v doc.Value) string {
	s := v.Text()
	if at := v.Place(); strings.Contains(s, "\u00a0") && !d.pasted {
		d.pasted = true
		d.Notice("%s:%d: the text holds a no-break space, as copied from a web page; programs do not read it as a space", d.show(at.File), at.Line)
	}
	return s
}

func (d *draft) dataFile(v doc.Value) string {
	path := d.Named(v, filepath.Dir(v.Place().File))
	d.named[path] = true
	return path
}

// splitCases returns a document's cases, and the entries that stand beside them.
func splitCases(v doc.Value) (items, settings []doc.Value) {
	if v.IsList() {
		return v.List(), nil
	}
	entries := v.Entries()
	if i := slices.IndexFunc(entries, func(e doc.Value) bool { return e.Key() == "cases" }); i >= 0 {
		return entries[i].List(), entries
	}
	if slices.ContainsFunc(entries, func(e doc.Value) bool { return slices.Contains(keyNames(caseKeys()), e.Key()) }) {
		return []doc.Value{v}, nil
	}
	return nil, entries
}

// readCases reads the documents of a case file. The settings beside a document's
// cases hold for the later documents too.
func (d *draft) readCases(docs []doc.Value, stem string) (cases []problem.Case) {
	file := d.config
	for _, v := range docs {
		items, settings := splitCases(v)
		if v.Place().File != d.settingsFile || v != docs[0] {
			readLayer(settings, inCase, "cases").apply(&file)
		}
		cases = slices.Grow(cases, len(items))
		for _, item := range items {
			cases = append(cases, d.readCase(item, stem+"-"+strconv.Itoa(len(cases)+1), &file))
		}
	}
	return cases
}

func (d *draft) readCase(item doc.Value, name string, file *config) problem.Case {
	c := caseEntry{Case: problem.Case{Name: name, Limits: file.limits, Comparison: file.comparison}, d: d}
	faults := len(d.Faults)
	settings := slices.DeleteFunc(item.Entries(), func(e doc.Value) bool { return readKey(e, &c, caseKeys()) })
	if len(settings) > 0 {
		own := *file
		readLayer(settings, inCase, keyNames(caseKeys())...).apply(&own)
		c.Limits, c.Comparison = own.limits, own.comparison
	}
	switch {
	case c.inputs == 0 && len(d.Faults) == faults:
		item.Fail("the case has no input", `Give it input, input_file or generate; input: "" is the empty input`)
	case c.inputs > 1:
		item.Fail("the case has more than one input", "Keep one of input, input_file and generate")
	case c.answers > 1:
		item.Fail("the case has two answers", "Keep one of output and output_file")
	}
	d.claim(c.Name, item.Place())
	return c.Case
}
