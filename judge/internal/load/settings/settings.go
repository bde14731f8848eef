// Package settings holds the keys of problem.yaml, wherever they are written.
//
// Each file, and the command line, is read into a Settings whose values know
// their layer. Merging keeps the value of the highest layer, and only the merged
// whole is given a meaning, so the order of keys cannot matter.
package settings

import (
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// A Layer is a kind of place where settings are written. A later one wins.
type Layer int

const (
	// UserLayer and WorkspaceLayer are the defaults: of the two judge.yaml files.
	UserLayer Layer = iota
	WorkspaceLayer
	// FormatLayer is what another tool's file states.
	FormatLayer
	// ProblemLayer is problem.yaml.
	ProblemLayer
	// SourceLayer is the top of a bare source's case file, or of one given by --cases.
	SourceLayer
	// FileLayer is what stands beside cases: in any other case file.
	FileLayer
	CaseLayer
	FlagLayer
)

// An Origin says where a value is written.
type Origin struct {
	At    diag.Place
	Layer Layer
}

// A Value is a setting that is stated.
type Value[T any] struct {
	Is T
	Origin
}

// Or returns the value or, if it is not stated, the fallback.
func (v *Value[T]) Or(fallback T) T {
	if v == nil {
		return fallback
	}
	return v.Is
}

// StatedFrom reports whether the value is stated in this layer or a higher one.
func (v *Value[T]) StatedFrom(lowest Layer) bool { return v != nil && v.Layer >= lowest }

// Settings has a field for each key, which is nil where the key is not stated.
type Settings struct {
	Title                    *Value[string]
	TimeLimit                *Value[time.Duration]
	MemoryLimit, OutputLimit *Value[problem.Size]
	Check                    *Value[problem.Mode]
	Tolerance                *Value[float64]
	IgnoreCase               *Value[bool]
	Checker, Interactor      *Value[Program]
	Protocol                 *Value[problem.CheckerProtocol]
	Files                    *Value[problem.Files]
	Generator, Validator     *Value[Program]
	Reference                *Value[Program]
	GeneratorArgs            *Value[[]string]
	Sizes                    *Value[[]int]
	Expect                   *Value[[]Expectation]
	Groups                   *Value[[]Group]
}

// A Program is a name that is looked up once the problem is known.
type Program struct {
	// Name is relative to Dir. If it is empty there is no program, whatever a lower
	// layer or the package says.
	Name, Dir string
	// Standard is set for a checker that is one of testlib's, and not a file.
	Standard *problem.Comparison
}

// With merges two Settings. Within one layer, the values of later win.
func (s Settings) With(later Settings) Settings {
	for _, setting := range table() {
		setting.field.merge(&s, &later)
	}
	return s
}

// Limits returns base with the limits that are stated.
func (s *Settings) Limits(base problem.Limits) problem.Limits {
	base.Time = s.TimeLimit.Or(base.Time)
	base.Memory = s.MemoryLimit.Or(base.Memory)
	base.Output = s.OutputLimit.Or(base.Output)
	return base
}
