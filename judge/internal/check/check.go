// Package check decides whether an output is right.
package check

import (
	"errors"
	"io"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

type Difference struct {
	Verdict      problem.Verdict
	Line, Column int
	AnswerLine   int
	Message      string
}

func Compare(output, answer io.Reader, rule problem.Comparison) (*Difference, error) {
	return nil, errors.ErrUnsupported
}
func Excerpts(output, answer io.Reader, d *Difference) (out, ans result.Excerpt, err error) {
	return out, ans, errors.ErrUnsupported
}
func Head(r io.Reader) (result.Excerpt, error)                { return result.Excerpt{}, errors.ErrUnsupported }
func WhichTest(input, answer io.Reader, d *Difference) string { return "" }
func Standard(name string) (problem.Comparison, bool)         { return problem.Comparison{}, false }
func Describe(rule problem.Comparison) string                 { return string(rule.Mode) }

type Call struct {
	Protocol                        problem.Protocol
	Interactive                     bool
	Input, Output, Answer, Feedback string
	Extra                           []string
}
type Judgement struct {
	Verdict          problem.Verdict
	Message          string
	Fraction, Points *float64
}

func (c Call) Args() []string                              { return nil }
func (c Call) OutputOnStdin() bool                         { return false }
func (c Call) Judge(exitCode int, stderr string) Judgement { return Judgement{Verdict: problem.JE} }
