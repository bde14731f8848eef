package settings

import (
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// StandardChecker returns the rule of the checker if it is a standard one, or nil.
func (s *Settings) StandardChecker() *problem.Comparison { return s.Checker.Or(Program{}).Standard }

// lowestAdjusting is the lowest layer whose check, tolerance and ignore_case
// count. A standard checker sets all three, and so overrides the layers below it.
func (s *Settings) lowestAdjusting() Layer {
	if s.StandardChecker() != nil {
		return s.Checker.Layer
	}
	return UserLayer
}

func (s *Settings) isExact() bool {
	return s.Check.StatedFrom(s.lowestAdjusting()) && s.Check.Is == problem.Exact
}

// Comparison returns base, or else the standard checker's rule, as adjusted by
// check, tolerance and ignore_case.
func (s *Settings) Comparison(base problem.Comparison) problem.Comparison {
	if s.isExact() {
		return problem.Comparison{Mode: problem.Exact}
	}
	if standard := s.StandardChecker(); standard != nil {
		base = *standard
	}
	lowest := s.lowestAdjusting()
	if s.Check.StatedFrom(lowest) {
		base.Mode = s.Check.Is
	}
	if s.Tolerance.StatedFrom(lowest) {
		base.Absolute, base.Relative = s.Tolerance.Is, s.Tolerance.Is
	}
	if s.IgnoreCase.StatedFrom(lowest) {
		base.IgnoreCase = s.IgnoreCase.Is
	}
	return base
}

// Conflicts returns what is wrong with the settings of a case whose output is
// compared.
func (s *Settings) Conflicts() (found diag.List) {
	if s.isExact() {
		return s.exactConflicts()
	}
	if standard := s.StandardChecker(); standard != nil && standard.Mode == problem.Unordered {
		const cause = "uncmp compares integers in any order, and allows neither check nor tolerance"
		const fix = "Remove the key, or name another checker"
		if s.Check.StatedFrom(s.Checker.Layer) {
			found.Add(s.Check.At, cause, fix)
		} else if s.Tolerance.StatedFrom(s.Checker.Layer) && s.Tolerance.Is > 0 {
			found.Add(s.Tolerance.At, cause, fix)
		}
	}
	return found
}

// exactConflicts lets check: exact override the layers below it, and no other.
func (s *Settings) exactConflicts() (found diag.List) {
	const cause = "check: exact allows neither tolerance nor ignore_case"
	const fix = "Use check: lines or check: tokens with them"
	if s.Tolerance.StatedFrom(s.Check.Layer) && s.Tolerance.Is > 0 {
		found.Add(s.Tolerance.At, cause, fix)
	} else if s.IgnoreCase.StatedFrom(s.Check.Layer) && s.IgnoreCase.Is {
		found.Add(s.IgnoreCase.At, cause, fix)
	}
	if s.StandardChecker() != nil && s.Checker.Layer == s.Check.Layer {
		cause := "the standard checker is not used, since check: exact wants the same bytes"
		found = append(found, diag.Unused(s.Checker.At, cause, "remove one of the two"))
	}
	return found
}

// UnusedBeside returns a notice for each of check, tolerance and ignore_case that
// has no effect, since a program judges the output. role names that program, and
// layer is where it was stated; the layers below are simply overridden.
func (s *Settings) UnusedBeside(role string, layer Layer) (notices diag.List) {
	unused := func(key string, at diag.Place) {
		notices = append(notices, diag.Unused(at, key+" is not used, since the "+role+" judges the output", ""))
	}
	// exact still has the files handed over as they are.
	if s.Check.StatedFrom(layer) && !s.isExact() {
		unused("check", s.Check.At)
	}
	if s.Tolerance.StatedFrom(layer) {
		unused("tolerance", s.Tolerance.At)
	}
	if s.IgnoreCase.StatedFrom(layer) {
		unused("ignore_case", s.IgnoreCase.At)
	}
	return notices
}
