package cases

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"batchjudge/judge/internal/load/doc"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A File is a YAML file of cases, parsed.
type File struct {
	// Settings are those of the whole problem, which stand at the file's top.
	Settings settings.Settings

	// name is the start of the names of its unnamed cases.
	name      string
	documents []doc.Value
	// leading counts the documents whose settings are in Settings.
	leading int
}

// ReadFile reads a case file whose first document may hold any of the problem's
// settings. The path "" gives an empty one.
func ReadFile(r *tree.Reader, path string) File {
	f := File{name: tree.BaseStem(path), documents: r.YAML(path), leading: 1}
	if len(f.documents) > 0 {
		_, entries := split(f.documents[0])
		f.Settings = settings.Read(entries, settings.SourceLayer, "cases")
	}
	return f
}

// AddFile adds the cases of a file.
func (c *Collector) AddFile(f File) { c.addListed(c.readFile(f)) }

// Shape is the schema of a case file.
func Shape() schema.Shape {
	one := settings.Shape(settings.CaseLayer, caseKeys())
	list := schema.ListOf(one)
	key := schema.NewKey[File]("cases", "the cases, in order", schema.Either(list, schema.Typed("null")), nil)
	return schema.Either(settings.Shape(settings.SourceLayer, []schema.Key[File]{key}), list, one)
}

// A yamlCase is an item of cases:.
type yamlCase struct {
	problem.Case
	at diag.Place
	// settings is nil if neither the case nor its file has any.
	settings *settings.Settings
}

func (c *Collector) addListed(listed []yamlCase) {
	c.cases = slices.Grow(c.cases, len(listed))
	for _, kase := range listed {
		for one := range c.expanded(kase) {
			c.Add(one, kase.at)
			if kase.settings != nil {
				c.details.Settings[one.Name] = kase.settings
			}
		}
	}
}

// split returns a document's list of cases, and the entries that stand beside it.
func split(v doc.Value) (list doc.Value, beside []doc.Value) {
	if v.IsList() {
		return v, nil
	}
	entries := v.Entries()
	if i := slices.IndexFunc(entries, func(e doc.Value) bool { return e.Key() == "cases" }); i >= 0 {
		return entries[i], entries
	}
	if slices.ContainsFunc(entries, func(e doc.Value) bool { return slices.Contains(caseKeyNames(), e.Key()) }) {
		return v, nil
	}
	return doc.Value{}, entries
}

// readFile returns a file's cases. The settings beside a document's cases hold
// for the later documents too.
func (c *Collector) readFile(f File) (listed []yamlCase) {
	var shared *settings.Settings
	for i, document := range f.documents {
		list, beside := split(document)
		if i >= f.leading {
			shared = merged(shared, settings.Read(beside, settings.FileLayer, "cases"))
		}
		items := list.List()
		listed = slices.Grow(listed, len(items))
		for _, item := range items {
			if item.Hopeless() {
				return listed
			}
			listed = append(listed, c.readCase(item, f.name+"-"+strconv.Itoa(len(listed)+1), shared))
		}
	}
	return listed
}

// merged lays settings over earlier ones, which may be nil.
func merged(earlier *settings.Settings, later settings.Settings) *settings.Settings {
	switch {
	case later == settings.Settings{}:
		return earlier
	case earlier == nil:
		return &later
	}
	return new(earlier.With(later))
}

// A caseEntry is a yamlCase being read.
type caseEntry struct {
	problem.Case
	collector       *Collector
	inputs, answers int
	generate        doc.Value
}

var caseKeyNames = sync.OnceValue(func() []string { return schema.Names(caseKeys()) })

var caseKeys = sync.OnceValue(func() []schema.Key[caseEntry] {
	path := schema.Typed("string")
	return []schema.Key[caseEntry]{
		schema.NewKey("name", "the case's name (default: the file's name and the case's position)", schema.Text(),
			func(e *caseEntry, v doc.Value) { e.Name = cmp.Or(strings.TrimSpace(v.Scalar()), e.Name) }),
		schema.NewKey("input", "the input, exactly as typed", schema.Text(),
			func(e *caseEntry, v doc.Value) {
				e.Input.Text = e.collector.text(v)
				e.inputs++
			}),
		schema.NewKey("input_file", "the file that holds the input, relative to this one", path,
			func(e *caseEntry, v doc.Value) {
				e.Input.Path = e.collector.dataFile(v)
				e.inputs++
			}),
		schema.NewKey("generate", "the generator's arguments; {1..30} makes a case for each number", schema.OneOrMany(schema.Text()),
			func(e *caseEntry, v doc.Value) {
				if e.Generate = []string{}; v.IsMap() {
					v.Fail("YAML takes text that starts with a brace for a mapping", `Write it in quotes, as in "{1..30}"`)
				} else {
					e.Generate = append(e.Generate, v.Words()...)
				}
				e.generate = v
				e.inputs++
			}),
		schema.NewKey("output", "the answer, exactly as typed; without one the case runs unchecked", schema.Text(),
			func(e *caseEntry, v doc.Value) {
				e.Answer = &problem.Data{Text: e.collector.text(v)}
				e.answers++
			}),
		schema.NewKey("output_file", "the file that holds the answer, relative to this one", path,
			func(e *caseEntry, v doc.Value) {
				e.Answer = &problem.Data{Path: e.collector.dataFile(v)}
				e.answers++
			}),
	}
})

func (c *Collector) readCase(item doc.Value, name string, stated *settings.Settings) yamlCase {
	e := caseEntry{Name: name, collector: c}
	faults := len(c.files.Faults)
	others := slices.DeleteFunc(item.Entries(), func(v doc.Value) bool { return schema.ReadEntry(v, &e, caseKeys()) })
	if len(others) > 0 {
		stated = merged(stated, settings.Read(others, settings.CaseLayer, caseKeyNames()...))
	}
	switch {
	case e.inputs == 0 && len(c.files.Faults) == faults:
		item.Fail("the case has no input", `Give it input, input_file or generate; input: "" is the empty input`)
	case e.inputs > 1:
		item.Fail("the case has more than one input", "Keep one of input, input_file and generate")
	case e.answers > 1:
		item.Fail("the case has two answers", "Keep one of output and output_file")
	}
	switch hasOwn := stated != nil && stated.Generator.Or(settings.Program{}).Name != ""; {
	case e.Generate != nil && !hasOwn:
		c.details.Generated = cmp.Or(c.details.Generated, e.generate.Place())
	case e.Generate == nil && hasOwn && stated.Generator.Layer == settings.CaseLayer:
		item.Fail("the case has a generator, but is not generated", `Give it generate: in place of its input; generate: "" passes no arguments`)
	}
	return yamlCase{e.Case, item.Place(), stated}
}

func (c *Collector) text(v doc.Value) string {
	s := v.Text()
	if !c.pasted && strings.Contains(s, "\u00a0") {
		c.pasted = true
		const cause = "the text holds a no-break space, as copied from a web page; programs do not read it as a space"
		c.files.Notices = append(c.files.Notices, diag.Diagnostic{Kind: diag.Hint, Place: v.Place(), Cause: cause})
	}
	return s
}

func (c *Collector) dataFile(v doc.Value) string {
	dir := filepath.Dir(v.Place().File)
	if name := v.Scalar(); name != "" {
		c.details.Named[fsys.Resolve(dir, name)] = true
	}
	return c.files.Named(v, dir)
}
