package settings

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Read reads the entries of a mapping. The caller deals with the other keys that
// it lists; any further one is a fault.
func Read(entries []doc.Value, layer Layer, others ...string) (s Settings) {
	for _, v := range entries {
		i := slices.IndexFunc(table(), func(s Setting) bool { return s.Key == v.Key() })
		switch {
		case v.Hopeless():
			return s
		case slices.Contains(others, v.Key()):
		case i < 0:
			keys := slices.Clone(others)
			for _, known := range In(layer) {
				keys = append(keys, known.Key)
			}
			v.Unknown(keys)
		case !table()[i].fits(layer):
			v.Fail(diag.Quote(v.Key())+" belongs to a whole problem", "Move it to the problem's problem.yaml")
		default:
			table()[i].field.read(&s, v, layer, filepath.Dir(v.Place().File))
		}
	}
	return s
}

// ReadFolder reads a folder's problem.yaml, if it has one.
func ReadFolder(r *tree.Reader, dir string) (s Settings) {
	for _, v := range r.YAML(r.FindYAML(dir, "problem")) {
		s = s.With(Read(v.Entries(), ProblemLayer))
	}
	return s
}

// InFolder reports whether a folder has a problem.yaml.
func InFolder(dir string) bool { return new(tree.Reader).FindYAML(dir, "problem") != "" }

// ReadFlags reads flags' arguments by Setting.Key, with paths relative to dir.
func ReadFlags(arguments map[string]string, dir string) (s Settings, faults diag.List) {
	for _, setting := range In(FlagLayer) {
		if argument, given := arguments[setting.Key]; given {
			name := "--" + strings.ReplaceAll(setting.Key, "_", "-")
			setting.field.read(&s, doc.Flag(name, argument, &faults), FlagLayer, dir)
		}
	}
	return s, faults
}

func readDuration(v doc.Value) time.Duration { return v.Duration(0) }
func readSize(v doc.Value) problem.Size      { return v.Size(0) }
func readAmount(v doc.Value) float64         { return v.Number(0, 1e9) }

func choice[T ~string](choices []string) func(doc.Value) T {
	return func(v doc.Value) T { return T(v.Choice(choices...)) }
}

func readProgram(v doc.Value, dir string) Program { return Program{Name: v.Scalar(), Dir: dir} }

func readChecker(v doc.Value, dir string) Program {
	p := readProgram(v, dir)
	if rule, ok := check.Standard(p.Name); ok && !fsys.Exists(fsys.Resolve(dir, p.Name)) {
		p.Standard = &rule
	}
	return p
}

func fileKeys() []schema.Key[problem.Files] {
	return []schema.Key[problem.Files]{
		schema.NewKey("input", "the file that solutions read", schema.Typed("string"),
			func(f *problem.Files, v doc.Value) { f.Input = readFileName(v) }),
		schema.NewKey("output", "the file that solutions write", schema.Typed("string"),
			func(f *problem.Files, v doc.Value) { f.Output = readFileName(v) }),
	}
}

func readFiles(v doc.Value) (f problem.Files) {
	if !v.IsMap() {
		name := strings.TrimSuffix(readFileName(v), ".in")
		return problem.Files{Input: name + ".in", Output: name + ".out"}
	}
	schema.Read(v, &f, fileKeys())
	if f.Input == f.Output && f.Input != "" {
		v.Fail("the input and the output are the same file", "Give them different names")
	}
	return f
}

func readFileName(v doc.Value) string {
	name := v.Scalar()
	if !tree.IsName(name) {
		const fix = "Leave out the folder: the file lies in the solution's working folder"
		v.Fail(diag.Quote(name)+" is not a plain file name", fix)
	}
	return name
}

func readSizes(v doc.Value) (sizes []int) {
	previous := -1
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(v.Strings(), " "), ",", " ")) {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || !(0 <= x && x <= 1e18) || x != float64(int(x)) || int(x) <= previous {
			const fix = "List whole numbers, smallest first, as in 10, 100, 1000"
			v.Fail("the size "+diag.Quote(word)+" is not a whole number above the one before it", fix)
			return nil
		}
		previous = int(x)
		sizes = append(sizes, previous)
	}
	return sizes
}

func readGeneratorArgs(v doc.Value) []string {
	const fix = `Write them in quotes, as in "-n {size} {seed}"`
	if v.IsMap() {
		v.Fail("YAML takes text that starts with a brace for a mapping", fix)
		return nil
	}
	args := v.Words()
	all := strings.Join(args, " ")
	if strings.ContainsAny(strings.NewReplacer("{seed}", "", "{size}", "").Replace(all), "{}") {
		v.Fail("only {seed} and {size} are filled in", fix)
	} else if !strings.Contains(all, "{seed}") {
		v.Fail("without {seed}, every input would be the same", fix)
	}
	return args
}
