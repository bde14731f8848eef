package load

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Setting is a key of problem.yaml.
type Setting struct {
	Key, Help string
	// Arg names the flag's argument. It is empty for a boolean.
	Arg string

	reach reach
	shape schema
	// parse reads a value whose paths are relative to dir.
	parse func(v doc.Value, dir string) change
}

// A reach says where a setting may stand, beside the places of a greater reach.
type reach int

const (
	inCase reach = iota
	inDefaults
	inProblem
)

// A config holds the settings in force.
type config struct {
	rules
	title                                                string
	checker, interactor, generator, validator, reference *ref
	// standard is set when a built-in comparison was named as the checker.
	standard bool
	protocol problem.CheckerProtocol
	files    problem.Files
	sizes    []int
	expect   []expectation
	groups   []group
}

// rules are the settings that can differ from case to case.
type rules struct {
	limits     problem.Limits
	comparison problem.Comparison
}

// A ref is a name that is looked up once the problem is known.
type ref struct {
	at        diag.Place
	name, dir string
}

type change func(*config)

// A layer is what one file or the flags set.
type layer []change

func (l layer) apply(c *config) {
	for _, change := range l {
		change(c)
	}
}

// Settings returns the settings that can be given as flags, whose names have -
// for _.
func Settings() []Setting { return reaching(inDefaults) }

func reaching(r reach) []Setting {
	return slices.DeleteFunc(allSettings(), func(s Setting) bool { return s.reach > r })
}

// set makes a parse function of one that reads a value and one that finds its field.
func set[T any](read func(doc.Value) T, field func(*config) *T) func(doc.Value, string) change {
	return func(v doc.Value, _ string) change {
		x := read(v)
		return func(c *config) { *field(c) = x }
	}
}

func setRef(field func(*config) **ref) func(doc.Value, string) change {
	return func(v doc.Value, dir string) change {
		r := &ref{v.Place(), v.Scalar(), dir}
		return func(c *config) { *field(c) = r }
	}
}

func allSettings() []Setting {
	modes, protocols := []string{"lines", "tokens", "exact"}, []string{"testlib", "icpc"}
	return []Setting{
		{"title", "the problem's name, for reports", "", inProblem, textShape(),
			set(doc.Value.Scalar, func(c *config) *string { return &c.title })},
		{"time_limit", "CPU time for one case, such as 2s or 500ms", "DURATION", inCase, quantityShape(),
			set(func(v doc.Value) time.Duration { return v.Duration(0) }, func(c *config) *time.Duration { return &c.limits.Time })},
		{"memory_limit", "peak resident memory, and the stack size, such as 256MiB", "SIZE", inCase, quantityShape(),
			set(readSize, func(c *config) *problem.Size { return &c.limits.Memory })},
		{"output_limit", "how much a solution may print (default 64MiB, or twice the answer)", "SIZE", inCase, quantityShape(),
			set(readSize, func(c *config) *problem.Size { return &c.limits.Output })},
		{"check", "how output is compared: lines, tokens or exact", "MODE", inCase, schema{Enum: modes},
			set(func(v doc.Value) problem.Mode { return problem.Mode(v.Choice(modes...)) }, func(c *config) *problem.Mode { return &c.comparison.Mode })},
		{"tolerance", "how much numbers may differ, absolutely or relatively, such as 1e-6", "NUMBER", inCase, typed("number"), parseTolerance},
		{"ignore_case", "let Yes equal YES", "", inCase, typed("boolean"),
			set(doc.Value.Bool, func(c *config) *bool { return &c.comparison.IgnoreCase })},
		{"checker", "a program that judges the output, or a standard checker such as wcmp", "FILE", inDefaults, typed("string"), parseChecker},
		{"interactor", "a program that talks to the solution", "FILE", inDefaults, typed("string"),
			setRef(func(c *config) **ref { return &c.interactor })},
		{"protocol", "how the checker or interactor is called: testlib or icpc", "NAME", inDefaults, schema{Enum: protocols},
			set(func(v doc.Value) problem.CheckerProtocol { return problem.CheckerProtocol(v.Choice(protocols...)) }, func(c *config) *problem.CheckerProtocol { return &c.protocol })},
		{"files", "read NAME.in and write NAME.out, not the standard streams", "NAME", inDefaults, either(typed("string"), object(fileKeys())),
			set(readFiles, func(c *config) *problem.Files { return &c.files })},
		{"generator", "a program that is called with SEED SIZE and prints one input", "FILE", inDefaults, typed("string"),
			setRef(func(c *config) **ref { return &c.generator })},
		{"sizes", "the generator's sizes, smallest first, such as 10,100,1000", "LIST", inDefaults, either(textShape(), listOf(typed("integer"))),
			set(readSizes, func(c *config) *[]int { return &c.sizes })},
		{"validator", "a program that reads an input, and exits 0 if it is legal", "FILE", inDefaults, typed("string"),
			setRef(func(c *config) **ref { return &c.validator })},
		{"reference", "the solution that supplies the answers of generated cases", "SOLUTION", inDefaults, typed("string"),
			setRef(func(c *config) **ref { return &c.reference })},
		{"expect", "the verdict of each solution that should not get AC on every case", "", inProblem, expectShape(),
			set(readExpectations, func(c *config) *[]expectation { return &c.expect })},
		{"groups", "subtasks, and what each is worth", "", inProblem, listOf(object(groupKeys(), "name", "cases", "points")),
			set(readGroups, func(c *config) *[]group { return &c.groups })},
	}
}

func readSize(v doc.Value) problem.Size { return v.Size(0) }

func parseTolerance(v doc.Value, _ string) change {
	x := v.Number(0, 1e9)
	return func(c *config) { c.comparison.Absolute, c.comparison.Relative = x, x }
}

func parseChecker(v doc.Value, dir string) change {
	name := v.Scalar()
	if comparison, ok := check.Standard(name); ok && !fsys.Exists(fsys.Resolve(dir, name)) {
		return func(c *config) { c.checker, c.standard, c.comparison = nil, true, comparison }
	}
	return setRef(func(c *config) **ref { return &c.checker })(v, dir)
}

func fileKeys() []key[problem.Files] {
	return []key[problem.Files]{
		{"input", "the file that solutions read", typed("string"), func(f *problem.Files, v doc.Value) { f.Input = readFileName(v) }},
		{"output", "the file that solutions write", typed("string"), func(f *problem.Files, v doc.Value) { f.Output = readFileName(v) }},
	}
}

func readFiles(v doc.Value) (f problem.Files) {
	if !v.IsMap() {
		name := strings.TrimSuffix(readFileName(v), ".in")
		return problem.Files{Input: name + ".in", Output: name + ".out"}
	}
	if readKeys(v, &f, fileKeys()); f.Input == f.Output && f.Input != "" {
		v.Fail("the input and the output are the same file", "Give them different names")
	}
	return f
}

func readFileName(v doc.Value) string {
	name := v.Scalar()
	if !tree.IsName(name) {
		v.Fail(diag.Quote(name)+" is not a plain file name", "Leave out the folder: the file lies in the solution's working folder")
	}
	return name
}

func readSizes(v doc.Value) (sizes []int) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(v.Strings(), " "), ",", " ")) {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || !(0 <= x && x <= 1e18) || x != float64(int(x)) || len(sizes) > 0 && int(x) <= sizes[len(sizes)-1] {
			v.Fail("the size "+diag.Quote(word)+" is not a whole number above the one before it", "List whole numbers, smallest first, as in 10, 100, 1000")
			return nil
		}
		sizes = append(sizes, int(x))
	}
	return sizes
}

var settingsByKey = sync.OnceValue(func() map[string]Setting {
	m := map[string]Setting{}
	for _, s := range allSettings() {
		m[s.Key] = s
	}
	return m
})

// readLayer reads the entries of a mapping that may hold settings of up to the
// given reach. The caller deals with the other keys that it lists.
func readLayer(entries []doc.Value, r reach, others ...string) (l layer) {
	for _, v := range entries {
		switch s, known := settingsByKey()[v.Key()]; {
		case slices.Contains(others, v.Key()):
		case !known:
			keys := slices.Clone(others)
			for _, s := range reaching(r) {
				keys = append(keys, s.Key)
			}
			v.Unknown(keys)
		case s.reach > r:
			v.Fail(diag.Quote(s.Key)+" belongs to a whole problem", "Move it to the problem's problem.yaml")
		default:
			l = append(l, s.parse(v, filepath.Dir(v.Place().File)))
		}
	}
	return l
}

// readFlags reads settings by key, with paths relative to dir.
func readFlags(flags map[string]string, dir string, faults *diag.List) (l layer) {
	// The checker comes first, so that other flags can adjust a standard one.
	for _, s := range slices.Backward(Settings()) {
		if argument, ok := flags[s.Key]; ok {
			l = append(l, s.parse(doc.Flag("--"+strings.ReplaceAll(s.Key, "_", "-"), argument, faults), dir))
		}
	}
	return l
}
