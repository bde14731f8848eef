package result

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
)

// FullName is the solution's name, after its student's if it has one.
func (s *Solution) FullName() string {
	switch {
	case s.Student == "" || s.Name == s.Student || strings.HasPrefix(s.Name, s.Student+"/"):
		return s.Name
	case s.Name == "":
		return s.Student
	}
	return s.Student + "/" + s.Name
}

// Surprising reports whether the solution was judged and did not do as
// expected. JE is never expected.
func (s *Solution) Surprising() bool { return s.failing() || s.Verdict == problem.JE }

func (s *Solution) failing() bool { return !s.AsExpected && s.Verdict != problem.Skipped }

// FirstUnexpected returns the first case whose verdict the expectation does not
// permit, or nil.
func (s *Solution) FirstUnexpected() *Case {
	if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Unexpected }); i >= 0 {
		return &s.Cases[i]
	}
	return nil
}

// FirstFailure returns the first case that failed, or nil.
func (s *Solution) FirstFailure() *Case {
	if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Verdict.Failed() }); i >= 0 {
		return &s.Cases[i]
	}
	return nil
}

// Expects reports whether the expectation names this verdict and no other.
func (s *Solution) Expects(v problem.Verdict) bool {
	return s.Expected == problem.Expectation{Permitted: []problem.Verdict{v}}.String()
}

// FileMissing reports whether a student handed in no file that could be judged.
func (s *Solution) FileMissing() bool {
	return s.Student != "" && s.Verdict == problem.Skipped && s.Path == ""
}

// Ran reports whether the case was run, or its result reused.
func (c *Case) Ran() bool { return c.Verdict != problem.Skipped && c.Verdict != "" }
