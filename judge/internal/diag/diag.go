// Package diag holds every error, notice and hint as data: its kind, its place,
// its cause and its fix. Code decides by the kind and the place, never by the
// words, which are for people.
package diag

import (
	"errors"
	"fmt"
	"strings"

	"batchjudge/judge/internal/text"
)

// A Kind says what a Diagnostic is about.
type Kind int

// Errors, which stop the work that they concern.
const (
	// BadInput is a mistake in a user's file, folder or flag.
	BadInput Kind = iota
	// Unsupported is a feature of a problem that the judge lacks.
	Unsupported
	// MissingTool is a compiler or an interpreter that is absent, or does not work.
	MissingTool
	// CompileError is a fault in a program's source.
	CompileError
	// HelperFailed is the failure of a generator, validator, reference or checker.
	HelperFailed
	// InvalidCase is a validator's refusal of an input.
	InvalidCase
	// Machine is a fault of the system, such as a full disk or an inherited limit.
	Machine
)

// Notices, which stop nothing.
const (
	// Assumed is a choice that the judge made where the files were silent.
	Assumed Kind = iota + Machine + 1
	// PassedOver is a file or a setting that is not used.
	PassedOver
	// CasesFound says where a source's cases were taken from.
	CasesFound
	// Hint suggests a cause or a next step.
	Hint
)

// IsError reports whether the kind stops the work that it concerns.
func (k Kind) IsError() bool { return k <= Machine }

// A Place is a line of a file, a whole file if Line is zero, or a flag. The zero
// Place is nowhere in particular.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line > 0 {
		return fmt.Sprint(p.File, ":", p.Line)
	}
	return p.File
}

// A Diagnostic is one thing to tell the user.
type Diagnostic struct {
	Kind Kind
	Place
	// Cause says in one line what is wrong or was assumed, and Fix what to try.
	Cause, Fix string
	// Output holds the words of a tool, on any number of lines.
	Output string
}

// New returns a Diagnostic that has no place.
func New(kind Kind, cause, fix string) Diagnostic {
	return Diagnostic{Kind: kind, Cause: cause, Fix: fix}
}

// Summary is the place and the cause, on one line.
func (d Diagnostic) Summary() string {
	if d.File == "" {
		return text.Line(d.Cause)
	}
	return text.Line(d.Place.String() + ": " + d.Cause)
}

// OneLine is the summary and the fix, as a notice is shown.
func (d Diagnostic) OneLine() string {
	if d.Fix == "" {
		return d.Summary()
	}
	return d.Summary() + "; " + text.Line(d.Fix)
}

// Error puts the summary, the tool's output and the fix on lines of their own.
func (d Diagnostic) Error() string {
	var lines []string
	if summary := d.Summary(); summary != "" && d.Output != "" {
		lines = append(lines, summary+":")
	} else if summary != "" {
		lines = append(lines, summary)
	}
	if d.Output != "" {
		lines = append(lines, d.Output)
	}
	if d.Fix != "" {
		lines = append(lines, text.Line(d.Fix))
	}
	return strings.Join(lines, "\n")
}

// String keeps the embedded Place from standing for the whole.
func (d Diagnostic) String() string { return d.Error() }

// Is reports whether err is, or wraps, a Diagnostic of this kind.
func Is(err error, kind Kind) bool {
	d, ok := errors.AsType[Diagnostic](err)
	return ok && d.Kind == kind
}

// From returns the Diagnostic in err. Any other error is the machine's.
func From(err error) Diagnostic {
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return d
	}
	return New(Machine, strings.ReplaceAll(err.Error(), "\n", "; "), "")
}
