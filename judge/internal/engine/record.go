package engine

import (
	"slices"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/score"
	"batchjudge/judge/internal/text"
)

// Describe records the problem without its solutions. The error, if any, is
// what kept it from being judged.
func (p *PreparedProblem) Describe(err error) result.Problem {
	loaded := p.Problem
	described := result.Problem{ID: text.Valid(loaded.ID)}
	if err != nil && !isInterruption(err) && !diag.Is(err, diag.PassedOver) {
		described.Error = text.Valid(err.Error())
	}
	if loaded.Err != nil {
		return described
	}
	limits := p.Limits(nil, nil)
	described.Title = text.Valid(loaded.Title)
	described.TimeLimit, described.MemoryLimit = result.MillisOf(limits.Time), result.KiBOf(limits.Memory)
	described.TimeInferred, described.TimeLimitFrom = loaded.Infer != nil, text.Valid(p.TimeLimitFrom)
	described.Partial = loaded.Partial
	described.Scored = score.IsScored(p.scored())
	described.Check = describeCheck(p.scored())
	return described
}

// scored is the problem as far as its cases and groups are those being run.
func (p *PreparedProblem) scored() *problem.Problem {
	if !p.needs.OwnCases {
		return p.Problem
	}
	bare := *p.Problem
	bare.Cases, bare.Scoring = nil, nil
	return &bare
}

func describeCheck(p *problem.Problem) string {
	output := check.Describe(p.Comparison)
	if len(p.Checkers) > 0 {
		output = "checker " + p.Checkers[0].Name
	} else if len(p.Cases) > 0 {
		output = check.Describe(p.Cases[0].Comparison)
	}
	switch {
	case p.Interactor == nil:
		return output
	case len(p.Checkers) > 0 || p.CompareReport:
		return "interactor " + p.Interactor.Name + ", then " + output
	}
	return "interactor " + p.Interactor.Name
}

// Record sums up a solution on runs that the caller chose, given none if it could
// not run. A verdict or a score that it should have got is not looked for.
func (p *PreparedProblem) Record(s *BuiltSolution, cases []result.Case) result.Solution {
	return p.recordSolution(s, cases, false)
}

// recordSolution holds the solution to all that is expected of it only if the
// results are complete.
func (p *PreparedProblem) recordSolution(s *BuiltSolution, cases []result.Case, complete bool) result.Solution {
	summary := score.Summarize(p.scored(), s.Expect, cases)
	recorded := p.describeSolution(s, summary.MaxScore)
	defer p.keepSubject(s, &recorded)
	if cases == nil {
		p.recordUnrun(&recorded, s)
		return recorded
	}
	for i := range cases {
		cases[i].Name = text.Valid(cases[i].Name)
		if len(cases) == len(p.Cases) && cases[i].Verdict == problem.Unchecked {
			cases[i].IsAnswer = p.Cases[i].solved && s.Path == p.Problem.Reference.Path
		}
	}
	if s.Outside && summary.Verdict.Failed() {
		recorded.Statement = p.engine.Relative(p.Problem.Statement)
	}
	recorded.Cases, recorded.Verdict, recorded.Score, recorded.Groups = cases, summary.Verdict, summary.Score, summary.Groups
	switch {
	case slices.ContainsFunc(cases, func(c result.Case) bool { return c.Unexpected }):
	case summary.Verdict == problem.Unchecked && p.lacksAnswers():
		recorded.Message = "no case has an answer, so nothing was checked; add one, or just run it with --input FILE"
	case complete && summary.Unmet != "":
		recorded.Message = summary.Unmet
	default:
		recorded.AsExpected = true
	}
	return recorded
}

// lacksAnswers reports whether answers were to be expected, and no case has one.
func (p *PreparedProblem) lacksAnswers() bool {
	return !p.engine.JustRun && !p.needs.OwnCases && !slices.ContainsFunc(p.Cases, func(c *Case) bool { return c.answer != nil })
}

func (p *PreparedProblem) describeSolution(s *BuiltSolution, maxScore float64) result.Solution {
	described := result.Solution{
		Name:      text.Valid(s.Name),
		Student:   text.Valid(s.Student),
		Path:      p.engine.Relative(s.Path),
		Expected:  s.Expect.String(),
		TimeLimit: result.MillisOf(p.Limits(s, nil).Time),
		MaxScore:  maxScore,
	}
	if s.Language != nil {
		described.Language = s.Language.Name
	}
	if s.program != nil {
		described.Toolchain = text.Valid(s.program.Toolchain())
	}
	return described
}

func (p *PreparedProblem) recordUnrun(recorded *result.Solution, s *BuiltSolution) {
	switch {
	case s.Missing != "":
		recorded.Verdict, recorded.Message, recorded.AsExpected = problem.Skipped, s.Missing, true
	case s.Err == nil || isInterruption(s.Err):
		recorded.Verdict, recorded.Message, recorded.AsExpected = problem.Skipped, "interrupted", true
	case s.Skipped():
		recorded.Verdict, recorded.Message, recorded.AsExpected = problem.Skipped, diag.From(s.Err).OneLine(), true
		p.engine.progress.notice(diag.New(diag.PassedOver, "skipping what needs it: "+recorded.Message, ""))
	case diag.Is(s.Err, diag.CompileError):
		recorded.Verdict, recorded.Message = problem.CE, s.Err.Error()
		recorded.AsExpected = problem.CE.Among(s.Expect.Permitted)
	default:
		recorded.Verdict, recorded.Message = problem.JE, s.Err.Error()
	}
	recorded.Message = text.Valid(recorded.Message)
}

// recordUnprepared records a solution that a fault of the problem kept from running.
func (p *PreparedProblem) recordUnprepared(s *BuiltSolution, fault error) result.Solution {
	// The problem's own record has the whole of it.
	brief := diag.From(fault)
	brief.Output = ""
	return p.recordSolution(&BuiltSolution{Solution: s.Solution, Err: brief, program: s.program}, nil, false)
}
