package settings

import (
	"slices"
	"sync"
	"time"

	"batchjudge/judge/internal/load/doc"

	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/problem"
)

// A Setting is a key of problem.yaml.
type Setting struct {
	Key, Help string
	// Arg names the flag's argument. It is empty for a boolean.
	Arg string

	scope scope
	shape schema.Shape
	field field
}

// A scope is the least that a setting can be stated for.
type scope int

const (
	// oneCase may stand anywhere.
	oneCase scope = iota
	// anyProblem may also be a default or a flag.
	anyProblem
	// oneProblem may stand only in the problem's own settings.
	oneProblem
)

// A field reads and merges one field of Settings, whatever its type.
type field struct {
	// read takes paths as relative to dir.
	read  func(into *Settings, v doc.Value, layer Layer, dir string)
	merge func(into, later *Settings)
}

func fieldWithPaths[T any](of func(*Settings) **Value[T], read func(v doc.Value, dir string) T) field {
	return field{
		read: func(into *Settings, v doc.Value, layer Layer, dir string) {
			*of(into) = &Value[T]{read(v, dir), Origin{v.Place(), layer}}
		},
		merge: func(into, later *Settings) {
			if old, v := *of(into), *of(later); old == nil || v.StatedFrom(old.Layer) {
				*of(into) = v
			}
		},
	}
}

func fieldOf[T any](of func(*Settings) **Value[T], read func(doc.Value) T) field {
	return fieldWithPaths(of, func(v doc.Value, _ string) T { return read(v) })
}

// table is the one list of settings, for YAML files, flags and schemas.
var table = sync.OnceValue(func() []Setting {
	path := schema.Typed("string")
	modes, protocols := []string{"lines", "tokens", "exact"}, []string{"testlib", "icpc"}
	return []Setting{{
		"title", "the problem's name, for reports", "", oneProblem, schema.Text(),
		fieldOf(func(s *Settings) **Value[string] { return &s.Title }, doc.Value.Scalar),
	}, {
		"time_limit", "CPU time for one case, such as 2s or 500ms", "DURATION", oneCase, schema.Quantity(),
		fieldOf(func(s *Settings) **Value[time.Duration] { return &s.TimeLimit }, readDuration),
	}, {
		"memory_limit", "peak resident memory, and the stack size, such as 256MiB", "SIZE", oneCase, schema.Quantity(),
		fieldOf(func(s *Settings) **Value[problem.Size] { return &s.MemoryLimit }, readSize),
	}, {
		"output_limit", "how much a solution may print (default 64MiB, or twice the answer)", "SIZE",
		oneCase, schema.Quantity(),
		fieldOf(func(s *Settings) **Value[problem.Size] { return &s.OutputLimit }, readSize),
	}, {
		"check", "how output is compared: lines, tokens or exact", "MODE", oneCase, schema.Shape{Enum: modes},
		fieldOf(func(s *Settings) **Value[problem.Mode] { return &s.Check }, choice[problem.Mode](modes)),
	}, {
		"tolerance", "how much numbers may differ, absolutely or relatively, such as 1e-6", "NUMBER",
		oneCase, schema.Typed("number"),
		fieldOf(func(s *Settings) **Value[float64] { return &s.Tolerance }, readAmount),
	}, {
		"ignore_case", "let Yes equal YES", "", oneCase, schema.Typed("boolean"),
		fieldOf(func(s *Settings) **Value[bool] { return &s.IgnoreCase }, doc.Value.Bool),
	}, {
		"checker", "a program that judges the output, or a standard checker such as wcmp", "FILE", anyProblem, path,
		fieldWithPaths(func(s *Settings) **Value[Program] { return &s.Checker }, readChecker),
	}, {
		"interactor", "a program that talks to the solution", "FILE", anyProblem, path,
		fieldWithPaths(func(s *Settings) **Value[Program] { return &s.Interactor }, readProgram),
	}, {
		"protocol", "how the checker or interactor is called: testlib or icpc", "NAME",
		anyProblem, schema.Shape{Enum: protocols},
		fieldOf(func(s *Settings) **Value[problem.CheckerProtocol] { return &s.Protocol },
			choice[problem.CheckerProtocol](protocols)),
	}, {
		"files", "read NAME.in and write NAME.out, not the standard streams", "NAME",
		anyProblem, schema.Either(path, schema.Object(fileKeys())),
		fieldOf(func(s *Settings) **Value[problem.Files] { return &s.Files }, readFiles),
	}, {
		"generator", "a program that is called with SEED SIZE and prints one input", "FILE", oneCase, path,
		fieldWithPaths(func(s *Settings) **Value[Program] { return &s.Generator }, readProgram),
	}, {
		"generator_args", "how stress and scale call the generator (default: {seed} {size})", "ARGS",
		anyProblem, schema.OneOrMany(schema.Text()),
		fieldOf(func(s *Settings) **Value[[]string] { return &s.GeneratorArgs }, readGeneratorArgs),
	}, {
		"sizes", "the generator's sizes, smallest first, such as 10,100,1000", "LIST",
		anyProblem, schema.Either(schema.Text(), schema.ListOf(schema.Typed("integer"))),
		fieldOf(func(s *Settings) **Value[[]int] { return &s.Sizes }, readSizes),
	}, {
		"validator", "a program that reads an input, and exits 0 if it is legal", "FILE", anyProblem, path,
		fieldWithPaths(func(s *Settings) **Value[Program] { return &s.Validator }, readProgram),
	}, {
		"reference", "the solution that supplies the answers of generated cases", "SOLUTION", anyProblem, path,
		fieldWithPaths(func(s *Settings) **Value[Program] { return &s.Reference }, readProgram),
	}, {
		"expect", "the verdict or score of each solution that should not get AC on every case", "", oneProblem, expectShape(),
		fieldOf(func(s *Settings) **Value[[]Expectation] { return &s.Expect }, readExpectations),
	}, {
		"groups", "subtasks, and what each is worth", "",
		oneProblem, schema.ListOf(schema.Object(groupKeys(), "name", "cases", "points")),
		fieldOf(func(s *Settings) **Value[[]Group] { return &s.Groups }, readGroups),
	}}
})

func (s Setting) fits(layer Layer) bool {
	switch layer {
	case FileLayer, CaseLayer:
		return s.scope == oneCase
	case ProblemLayer, SourceLayer:
		return true
	}
	return s.scope != oneProblem
}

// In returns the settings that may stand in a layer.
func In(layer Layer) []Setting {
	return slices.DeleteFunc(slices.Clone(table()), func(s Setting) bool { return !s.fits(layer) })
}

// Shape returns that of a mapping with the settings of a layer, and some other keys.
func Shape[T any](layer Layer, others []schema.Key[T]) schema.Shape {
	object := schema.Object(others)
	for _, s := range In(layer) {
		s.shape.Description = s.Help
		object.Properties[s.Key] = s.shape
	}
	return object
}
