package icpc

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// testData is what lies under data/.
type testData struct {
	root *folder
	// cases holds each case once, though links may put it in several folders.
	cases []problem.Case
	// places lists every input, in order.
	places []casePlace
}

// A casePlace is the path of an input under data/, without its extension, and
// the name of the case that it is.
type casePlace struct{ path, name string }

// A folder is one under data/, or data/ itself.
type folder struct {
	// name is the path from data/; real is the whole path, without links.
	name, real string
	// own holds the folder's settings; settings adds those that it inherits.
	own, settings keys
	// configured is set if the folder has a file of settings, be it empty.
	configured bool
	items      []item
}

// An item is a subfolder or, if that is nil, the case with this name.
type item struct {
	folder *folder
	name   string
}

// folders returns the folder and all below it.
func (f *folder) folders() []*folder {
	all := []*folder{f}
	for _, it := range f.items {
		if it.folder != nil {
			all = append(all, it.folder.folders()...)
		}
	}
	return all
}

// lastComparison stands for the problem's, as secret cases come last.
func (d testData) lastComparison() problem.Comparison {
	if len(d.cases) == 0 {
		return defaultComparison(doc.Value{}, nil)
	}
	return d.cases[len(d.cases)-1].Comparison
}

// casesMatching returns the cases that a glob matches, by their path or a folder's.
func (d testData) casesMatching(glob string) (names []string) {
	for _, place := range d.places {
		if tree.Match(glob, place.path) {
			names = append(names, place.name)
		}
	}
	return names
}

// A dataReader gathers the cases on one walk through data/.
type dataReader struct {
	r    *tree.Reader
	m    metadata
	data testData
	// names maps all that makes two cases the same to the name of the first.
	names map[string]string
	// These list, by their paths under data/, the files that are in no case.
	loneAnswers, loneSamples, misplaced []string
}

func readData(r *tree.Reader, m metadata) testData {
	d := dataReader{r: r, m: m, names: map[string]string{}}
	d.data.root = d.readFolder("", nil, 0)
	at := diag.Place{File: filepath.Join(m.dir, "data")}
	if n := len(d.loneAnswers); n > 0 {
		cause := fmt.Sprintf("%s lacks the input for %d of its answers, such as data/%s; it is judged without those cases",
			filepath.Base(m.dir), n, d.loneAnswers[0])
		format.PassOver(r, diag.Place{}, cause, "")
	}
	if len(d.loneSamples) > 0 {
		format.PassOver(r, at, "a sample without an answer is not judged: "+format.Enumerate(d.loneSamples), "")
	}
	if len(d.misplaced) > 0 {
		cause := "the format hides what is outside sample/ and secret/, or starts with a dash: "
		format.PassOver(r, at, cause+format.Enumerate(d.misplaced), "")
	}
	return d.data
}

func (d *dataReader) readFolder(name string, inherited keys, depth int) *folder {
	dir := filepath.Join(d.m.dir, "data", name)
	f := &folder{name: name, real: fsys.Real(dir), own: d.m.constants.readKeys(d.r, dir, "testdata"), settings: keys{}}
	maps.Copy(f.own, d.m.constants.readKeys(d.r, dir, "test_group"))
	maps.Copy(f.settings, inherited)
	maps.Copy(f.settings, f.own)
	if depth > 0 && fsys.Within(f.real, fsys.Real(filepath.Dir(dir))) || depth > tree.MaxDepth {
		d.r.Fail(dir, "folders are nested too deep, or in a loop", "Remove the link that leads back up")
	}
	if !d.r.Allowed(dir) || len(d.r.Faults) > 0 {
		return f
	}
	entries, hidden := list(d.r, dir)
	for _, file := range hidden {
		if strings.HasSuffix(file, ".in") || fsys.IsDir(filepath.Join(dir, file)) {
			d.misplaced = append(d.misplaced, path.Join(name, file))
		}
	}
	present := make(map[string]bool, len(entries))
	for _, e := range entries {
		present[e.Name] = true
	}
	f.configured = present["test_group.yaml"] || present["testdata.yaml"]
	// A case sorts among the subfolders by its name without the extension.
	slices.SortStableFunc(entries, func(a, b tree.Entry) int {
		return strings.Compare(strings.TrimSuffix(a.Name, ".in"), strings.TrimSuffix(b.Name, ".in"))
	})
	for _, e := range entries {
		switch {
		case depth == 0 && e.Name != "sample" && e.Name != "secret":
			if e.IsDir && !testsValidators(e.Name) || strings.HasSuffix(e.Name, ".in") {
				d.misplaced = append(d.misplaced, e.Name)
			}
		case !e.IsDir:
			d.readFile(f, dir, e.Name, present)
		case !strings.HasSuffix(e.Name, ".files"):
			f.items = append(f.items, item{folder: d.readFolder(path.Join(name, e.Name), f.settings, depth+1)})
		}
	}
	return f
}

// testsValidators knows the folders of data/ that no judge gives to solutions.
func testsValidators(name string) bool {
	return strings.HasPrefix(name, "invalid_") || strings.HasPrefix(name, "valid_")
}

// readFile adds a case to the folder if the file is its input.
func (d *dataReader) readFile(f *folder, dir, file string, present map[string]bool) {
	stem, isInput := strings.CutSuffix(file, ".in")
	isSample := f.name == "sample"
	switch {
	case !isInput && strings.EqualFold(path.Ext(strings.TrimSuffix(file, ".txt")), ".in"):
		d.r.Fail(filepath.Join(dir, file), "is not named as the format requires",
			"End the names of inputs in .in, and of answers in .ans, in lower case")
	case !isInput:
		if stem, isAnswer := strings.CutSuffix(file, ".ans"); isAnswer && !present[stem+".in"] && !isSample {
			d.loneAnswers = append(d.loneAnswers, path.Join(f.name, file))
		}
	case present[stem+".ans"] || d.m.interactive && !isSample:
		f.items = append(f.items, item{name: d.add(f, d.readCase(f, dir, stem, present))})
	case isSample: // it may be there for the statement alone
		d.loneSamples = append(d.loneSamples, path.Join(f.name, file))
	default:
		d.r.Fail(filepath.Join(dir, file), "has no answer", "Add "+stem+".ans, or generate the package's data first")
	}
}

func (d *dataReader) readCase(f *folder, dir, stem string, present map[string]bool) problem.Case {
	base, settings := filepath.Join(dir, stem), f.settings
	if present[stem+".yaml"] {
		settings = maps.Clone(settings)
		maps.Copy(settings, d.m.constants.readKeys(d.r, dir, stem))
	}
	flags := cmp.Or(settings["output_validator_args"], settings["output_validator_flags"])
	c := problem.Case{
		Name:        path.Join(f.name, stem),
		Input:       problem.Data{Path: base + ".in"},
		Answer:      &problem.Data{},
		Limits:      d.m.limits,
		Comparison:  defaultComparison(doc.Value{}, nil),
		Args:        words(settings["args"]),
		CheckerArgs: append(words(d.m.validatorFlags), validatorArgs(d.r, flags, d.m.validators)...),
	}
	if len(d.m.validators) == 0 {
		c.Comparison = defaultComparison(cmp.Or(flags, d.m.validatorFlags), c.CheckerArgs)
	}
	if present[stem+".ans"] {
		c.Answer.Path = base + ".ans"
	}
	if present[stem+".files"] {
		c.WorkFiles = []string{base + ".files"}
		for _, file := range d.r.Walk(base + ".files") {
			d.r.Listed(filepath.Join(base+".files", file))
		}
	}
	return c
}

// add returns the name of a case, having added it unless an earlier one has the
// same files and arguments.
func (d *dataReader) add(f *folder, c problem.Case) string {
	files := []string{d.target(f, c.Input.Path), d.target(f, c.Answer.Path)}
	same := fmt.Sprintf("%q", [][]string{files, c.WorkFiles, c.Args, c.CheckerArgs})
	if d.names[same] == "" {
		d.names[same], d.data.cases = c.Name, append(d.data.cases, c)
	}
	d.data.places = append(d.data.places, casePlace{c.Name, d.names[same]})
	return d.names[same]
}

// target returns where a file of the folder leads.
func (d *dataReader) target(f *folder, file string) string {
	if target, isLink := d.r.Links[file]; isLink && d.r.Usable(file) {
		return target
	}
	return filepath.Join(f.real, filepath.Base(file))
}
