// Package export writes a problem, with its generated and validated cases, for
// other judges. Each format is a function from a source to a list of files.
package export

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// A format adds a problem's files to a package, or says there what it cannot hold.
type format func(*source, *pack)

var formats = map[string]format{"plain": writePlain, "hydro": writeHydro, "icpc": writeICPC}

// Formats lists the names that Write takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// A source is a problem with the data of all its cases.
type source struct {
	*problem.Problem
	cases []sourceCase
	// inputsOf builds a program, and returns the user's files that the build read or looked for.
	inputsOf func(problem.Program) []string
}

type sourceCase struct {
	*problem.Case
	// limits have the time, also where that was inferred.
	limits problem.Limits
	// answer may be nil.
	input, answer *casedata.Data
}

// A Summary counts what was written.
type Summary struct {
	Cases, Solutions int
	// Notices say where the format's judge will differ from this one.
	Notices diag.List
}

// Write makes a folder or, if dest ends in .zip, an archive. It writes nothing if
// dest exists, a case is faulty, or the format cannot hold the problem.
func Write(ctx context.Context, e *engine.Engine, p *problem.Problem, formatName, dest string) (Summary, error) {
	if err := checkIsFree(dest); err != nil {
		return Summary{}, err
	}
	s, err := prepare(ctx, e, p)
	if err != nil {
		return Summary{}, err
	}
	out := &pack{taken: map[string]bool{}}
	formats[formatName](s, out)
	if err := ctx.Err(); err != nil {
		return Summary{}, err
	}
	if len(out.unheld) > 0 {
		cause := fmt.Sprintf("the %s format cannot hold %s", formatName, strings.Join(out.unheld, "; "))
		return Summary{}, diag.New(diag.Unsupported, cause, "Change the problem, or export its cases alone with --format plain")
	}
	return Summary{Cases: len(s.cases), Solutions: out.solutions, Notices: out.notices}, out.save(ctx, dest)
}

func prepare(ctx context.Context, e *engine.Engine, p *problem.Problem) (*source, error) {
	prepared, err := e.Prepare(ctx, p.With(nil), engine.Needs{})
	if err != nil {
		return nil, err
	}
	s := &source{Problem: p, inputsOf: func(program problem.Program) []string {
		return e.InputsOf(ctx, p.With([]problem.Solution{{Program: program}}))[0]
	}}
	for _, c := range prepared.Cases {
		input, answer, err := prepared.Data(c)
		if err != nil {
			d := diag.From(err)
			d.Cause = "the case " + c.Name + ": " + d.Cause
			return nil, d
		}
		limits := c.Limits
		limits.Time = cmp.Or(limits.Time, prepared.TimeLimit)
		s.cases = append(s.cases, sourceCase{c.Case, limits, input, answer})
	}
	return s, nil
}

// refuseExtras refuses, or points out, what neither format of packages can hold.
func (s *source) refuseExtras(out *pack) {
	for _, c := range s.cases {
		if c.answer == nil && s.Interactor == nil {
			out.refuse("a case without an answer, such as " + c.Name)
			break
		}
	}
	if slices.ContainsFunc(s.cases, func(c sourceCase) bool { return len(c.Args)+len(c.WorkFiles) > 0 }) {
		out.refuse("arguments or files that a case gives to the solution")
	}
	if len(s.Checkers) > 1 || s.Interactor != nil && (len(s.Checkers) > 0 || s.CompareReport) {
		out.refuse("two programs that judge one run")
	}
	for _, solution := range s.Solutions {
		if l := solution.Language; l != nil && l.TimeFactor != 0 && l.TimeFactor != 1 {
			out.notice("the time factor of %s is not exported, so it gets the same limit as the other languages", l.Name)
		}
		// One that was given files has been put together with them, outside the package.
		isOwn := func(dir string) bool { return fsys.Within(dir, solution.Path) }
		if len(solution.WorkFiles) > 0 && !slices.ContainsFunc(s.LoadedFrom, isOwn) {
			out.refuse("files that the package gives to each solution")
		}
	}
}

// judge returns the checker or the interactor, or nil.
func (s *source) judge() *problem.Checker {
	if len(s.Checkers) > 0 {
		return &s.Checkers[0]
	}
	return s.Interactor
}
