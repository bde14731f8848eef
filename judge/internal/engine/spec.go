package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// spec gathers all that bears on the verdict of a solution on an opened case.
func (p *PreparedProblem) spec(s *BuiltSolution, c *Case, limits problem.Limits) judging.RunSpec {
	loaded := p.Problem
	spec := judging.RunSpec{
		JudgeBuild:    p.judgeBuild,
		Solution:      s.program,
		Args:          c.Args,
		Limits:        limits,
		Input:         c.input,
		Answer:        c.answer,
		WorkFiles:     c.workFiles,
		Files:         loaded.Files,
		Comparison:    c.Comparison,
		CheckerArgs:   c.CheckerArgs,
		CompareReport: loaded.CompareReport,
	}
	for i, program := range p.helpers.checkers {
		spec.Checkers = append(spec.Checkers, p.checker(judging.AsChecker, program, loaded.Checkers[i]))
	}
	if p.helpers.interactor != nil {
		spec.Interactor = new(p.checker(judging.AsInteractor, p.helpers.interactor, *loaded.Interactor))
	}
	if s.MayUseFiles {
		own := fsys.Stem(s.Path)
		spec.OptionalFiles = slices.Compact([]string{own, filepath.Base(loaded.ID)})
	}
	// To compare the reference with its own output would prove nothing.
	if c.solved && s.Path == loaded.Reference.Path && len(spec.Checkers) == 0 {
		spec.Answer = nil
	}
	return spec
}

// minHelperTime is the least CPU time that a helper gets. It gets ten times the
// problem's stated limit if that is more.
const minHelperTime = 5 * time.Second

// helper takes the limits that the problem states for it, which may be zero.
func (p *PreparedProblem) helper(role judging.Role, program *judging.Program, stated problem.Limits) judging.Helper {
	cpu := cmp.Or(stated.Time, 10*p.Problem.Limits.Time)
	if stated.Time == 0 && p.Problem.Infer != nil {
		cpu = inferenceCap
	}
	cpu = max(minHelperTime, multiply(cpu, p.TimeFactor(nil)))
	return judging.Helper{Program: program, Role: role, Limits: sandbox.Limits{
		CPU:    cpu,
		Wall:   cpu + cpu/2,
		Memory: cmp.Or(stated.Memory, 2*problem.GiB),
		Output: cmp.Or(stated.Output, problem.GiB),
		Disk:   4 * problem.GiB,
	}}
}

func (p *PreparedProblem) checker(role judging.Role, program *judging.Program, c problem.Checker) judging.Checker {
	return judging.Checker{Helper: p.helper(role, program, c.Limits), Protocol: c.Protocol, Assumed: c.Assumed}
}

// Limits are those that a solution is held to on a case. Either may be nil, for
// the problem's own.
func (p *PreparedProblem) Limits(s *BuiltSolution, c *Case) problem.Limits {
	if c == nil {
		return p.scale(s, p.Problem.Limits)
	}
	l := p.scale(s, c.Limits)
	if l.Output == 0 {
		l.Output = problem.DefaultOutput
		if c.answer != nil {
			l.Output = max(l.Output, 2*c.answer.Size)
		}
	}
	return l
}

// scale applies every factor to stated limits.
func (p *PreparedProblem) scale(s *BuiltSolution, l problem.Limits) problem.Limits {
	l.Time = multiply(cmp.Or(l.Time, p.TimeLimit), p.TimeFactor(s))
	if s != nil {
		l.Memory = multiply(l.Memory, s.MemoryFactor)
	}
	if p.engine.Debug {
		l.Memory = debugMemoryFactor*l.Memory + debugMemoryExtra
	}
	return l
}

// Sanitizers take a few times the time and memory, and hold freed memory back.
const (
	debugTimeFactor   = 10
	debugMemoryFactor = 3
	debugMemoryExtra  = 512 * problem.MiB
)

// TimeFactor is the product of all factors on a solution's time limit, or on the
// problem's if s is nil.
func (p *PreparedProblem) TimeFactor(s *BuiltSolution) float64 {
	return cmp.Or(p.Problem.TimeFactor, 1) * p.programFactor(s)
}

// programFactor is the part of TimeFactor that makes up for a slower program.
func (p *PreparedProblem) programFactor(s *BuiltSolution) float64 {
	factor := 1.0
	if s != nil && s.Language != nil {
		factor = cmp.Or(s.Language.TimeFactor, 1) * cmp.Or(s.TimeFactor, 1)
	}
	if p.engine.Debug {
		factor *= debugTimeFactor
	}
	return factor
}

// multiply takes a factor of zero for 1.
func multiply[T time.Duration | problem.Size](limit T, factor float64) T {
	return T(float64(limit) * cmp.Or(factor, 1))
}
