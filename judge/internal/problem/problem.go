// Package problem holds the nouns of judging as plain data. Every format
// loads into these types, and every path in them is absolute.
package problem

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/diag"
)

// A Problem is a set of cases and the solutions to judge on them.
type Problem struct {
	ID    string
	Title string
	// Err says why the problem could not be loaded. Only ID and LoadedFrom are
	// then valid.
	Err error
	// Statement is its statement.md, if it has one.
	Statement string
	// Notices tell the user what the loader assumed or passed over.
	Notices diag.List

	// Limits and Comparison are the problem's own, for display and for cases
	// made later; each case has its own copy.
	Limits     Limits
	Comparison Comparison
	// TimeFactor multiplies every time limit. Zero means 1.
	TimeFactor float64
	// Infer, if set, finds the time limit of each case whose own is zero.
	Infer *Inference

	Cases []Case
	// Partial is set when some of the problem's cases were left out.
	Partial bool
	// Scoring is nil when the cases share 100 points equally.
	Scoring *Group
	// RawData hands inputs and answers over byte for byte. Otherwise byte
	// order marks and CRLF are undone, except in cases compared exactly.
	RawData bool
	Files   Files

	// Checkers replace the comparison. All of them must accept.
	Checkers []Checker
	// Interactor talks to the solution. If it accepts, the checkers judge the
	// report that it wrote; without any, the comparison does if CompareReport is set.
	Interactor    *Checker
	CompareReport bool
	Generator     *Program
	// GeneratorArgs hold {seed} and {size}. Nil stands for just those two.
	GeneratorArgs []string
	Sizes         []int
	Validator     *Program
	// Reference supplies the answers of generated cases.
	Reference *Program

	Solutions []Solution

	// Hidden lists the files and folders that no program may read, compilers
	// included, apart from a program's own folder inside one of them.
	Hidden []string
	// LoadedFrom lists the files and folders that were read, or looked for.
	LoadedFrom []string
	// CaseFile is the YAML file to which a new case belongs. It may not exist.
	CaseFile string
}

// With returns the same problem with other solutions.
func (p *Problem) With(solutions []Solution) *Problem {
	other := *p
	other.Solutions = solutions
	return &other
}

// FilesAreOptional reports whether a program from outside may have been written for
// NAME.in and NAME.out, though nothing declares them.
func (p *Problem) FilesAreOptional() bool {
	return p.Files == Files{} && !p.RawData && p.Interactor == nil
}

// OutputIsAnswer reports whether a right solution's output can serve as a case's answer.
func (p *Problem) OutputIsAnswer() bool { return p.Interactor == nil }

// JudgedByProgram reports whether a checker or an interactor has a say in the verdict.
func (p *Problem) JudgedByProgram() bool { return len(p.Checkers) > 0 || p.Interactor != nil }

// Programs lists the solutions that have a source, and the problem's own programs.
func (p *Problem) Programs() (all []*Program) {
	for i := range p.Solutions {
		all = append(all, &p.Solutions[i].Program)
	}
	for i := range p.Checkers {
		all = append(all, &p.Checkers[i].Program)
	}
	if p.Interactor != nil {
		all = append(all, &p.Interactor.Program)
	}
	all = append(append(all, p.CaseGenerators()...), p.Generator, p.Validator, p.Reference)
	return slices.DeleteFunc(all, func(program *Program) bool { return program == nil || program.Path == "" })
}

// CaseGenerators lists, once each, those that cases have of their own.
func (p *Problem) CaseGenerators() (all []*Program) {
	for i := range p.Cases {
		if g := p.Cases[i].Generator; g != nil && !slices.Contains(all, g) {
			all = append(all, g)
		}
	}
	return all
}

// ArgumentsFor returns those with which the generator makes an input.
func (p *Problem) ArgumentsFor(seed int64, size int) []string {
	seedWord, sizeWord := strconv.FormatInt(seed, 10), strconv.Itoa(size)
	if p.GeneratorArgs == nil {
		return []string{seedWord, sizeWord}
	}
	args := make([]string, len(p.GeneratorArgs))
	for i, arg := range p.GeneratorArgs {
		args[i] = strings.ReplaceAll(strings.ReplaceAll(arg, "{seed}", seedWord), "{size}", sizeWord)
	}
	return args
}

// Files names what a solution reads and writes in its working folder in
// place of the standard streams. An empty name means the stream.
type Files struct {
	Input, Output string
}

// A Case is one input, and what to expect for it.
type Case struct {
	// Name is unique within the problem.
	Name  string
	Input Data
	// Generate, if not nil, holds the generator's arguments and replaces Input.
	Generate []string
	// Generator, if set, replaces the problem's. Cases that share one share the pointer.
	Generator *Program
	// Answer is nil when the case has none.
	Answer     *Data
	Limits     Limits
	Comparison Comparison
	// Args are passed to the solution, CheckerArgs to checkers and interactors.
	Args, CheckerArgs []string
	// WorkFiles are copied into the solution's working folder, after its own.
	WorkFiles []string
}

// Data is the content of the file at Path or, if Path is empty, Text.
type Data struct {
	Path string
	Text string
}

// An Inference derives a time limit from the slowest run of some solutions:
// that time, multiplied and then rounded up to a multiple of Resolution.
type Inference struct {
	From []TimedProgram
	// Cases are all of the problem's, even when only some are to be judged.
	Cases      []Case
	Multiplier float64
	Resolution time.Duration
}

// A TimedProgram is a solution that must fit in the inferred time limit.
type TimedProgram struct {
	Program
	// Cases names those on which it must, sorted. It is not run on the others.
	Cases []string
}
