package engine

import (
	"errors"
	"slices"
	"strings"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/score"
	"batchjudge/judge/internal/text"
)

// Describe records the problem without its solutions. The error, if any, is
// what kept it from being judged.
func (r *Ready) Describe(err error) result.Problem {
	p := result.Problem{ID: text.Valid(r.ID)}
	if err != nil && !interrupted(err) && !optional(err) {
		p.Error = text.Valid(err.Error())
	}
	if r.Err != nil {
		return p
	}
	l := r.scale(nil, r.Problem.Limits)
	p.Title, p.Partial, p.TimeInferred = text.Valid(r.Title), r.Partial, r.Infer != nil
	p.TimeLimit, p.MemoryLimit = result.MillisOf(l.Time), result.KiBOf(l.Memory)
	p.Scored = score.IsScored(r.Problem)
	switch {
	case r.Interactor != nil:
		p.Check = "interactor " + r.Interactor.Name
	case len(r.Checkers) > 0:
		p.Check = "checker " + r.Checkers[0].Name
	case len(r.Problem.Cases) > 0:
		p.Check = check.Describe(r.Problem.Cases[0].Comparison)
	default:
		p.Check = check.Describe(r.Comparison)
	}
	return p
}

// optional reports whether the error is only the lack of an optional language.
func optional(err error) bool {
	_, ok := errors.AsType[optionalMissing](err)
	return ok
}

type optionalMissing struct{ error }

// Skipped reports whether the solution is passed over, through no fault of its own.
func (t *Entrant) Skipped() bool { return t.Missing != "" || optional(t.Err) }

// unprepared is a fault of the problem, not of the solution that it stopped.
type unprepared struct{ error }

func (u unprepared) Unwrap() error { return u.error }

// Record sums up a solution, given a result for each of the problem's cases or,
// if it could not run, none.
func (r *Ready) Record(t *Entrant, cases []result.Case) result.Solution {
	sum := score.Summarize(r.Problem, t.Expect, cases)
	s := result.Solution{
		Name: text.Valid(t.Name), Student: text.Valid(t.Student), Path: r.engine.relative(t.Path), Expected: t.Expect.String(),
		TimeLimit: result.MillisOf(r.scale(t, r.Problem.Limits).Time), MaxScore: sum.MaxScore,
	}
	if t.Language != nil {
		s.Language = t.Language.Name
	}
	if t.built != nil {
		s.Toolchain = text.Valid(t.built.Toolchain)
	}
	if cases == nil {
		r.recordUnrun(&s, t)
		return s
	}
	s.Cases, s.Score, s.Verdict, s.Groups = cases, sum.Score, sum.Verdict, sum.Groups
	for i := range cases {
		cases[i].Name = text.Valid(cases[i].Name)
	}
	if s.AsExpected = !slices.ContainsFunc(cases, func(c result.Case) bool { return c.Unexpected }); s.AsExpected {
		s.Message = sum.Unmet
		if s.Verdict == problem.Unchecked && !r.engine.JustRun && !slices.ContainsFunc(r.Cases, func(c *Case) bool { return c.answer != nil }) {
			s.Message = "no case has an answer, so nothing was checked; add one, or just run it with --input FILE"
		}
		s.AsExpected = s.Message == ""
	}
	return s
}

func (r *Ready) recordUnrun(s *result.Solution, t *Entrant) {
	_, ofProblem := errors.AsType[unprepared](t.Err)
	uncompiled := diag.Is(t.Err, diag.CompileError)
	switch {
	case t.Missing != "":
		s.Verdict, s.Message, s.AsExpected = problem.Skipped, t.Missing, true
	case t.Err == nil || interrupted(t.Err):
		s.Verdict, s.Message, s.AsExpected = problem.Skipped, "interrupted", true
	case optional(t.Err):
		s.Verdict, s.Message, s.AsExpected = problem.Skipped, t.Err.Error(), true
		r.engine.notice("skipping what needs it: " + t.Err.Error())
	case ofProblem:
		s.Verdict = problem.JE
		s.Message, _, _ = strings.Cut(t.Err.Error(), ":\n")
	case uncompiled:
		s.Verdict, s.Message = problem.CE, t.Err.Error()
		s.AsExpected = problem.CE.Among(t.Expect.Permitted)
	default:
		s.Verdict, s.Message = problem.JE, t.Err.Error()
	}
	s.Message = text.Valid(s.Message)
}
