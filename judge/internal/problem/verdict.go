package problem

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Verdict is the outcome of a run, or of a solution as a whole.
type Verdict string

const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	PE  Verdict = "PE"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	OLE Verdict = "OLE"
	RE  Verdict = "RE"
	CE  Verdict = "CE"
	// JE is a fault of the judge, the data or a checker, never of the solution.
	JE Verdict = "JE"
	// Unchecked ran well, but there is no answer to compare it with.
	Unchecked Verdict = "UNCHECKED"
	Skipped   Verdict = "SKIPPED"
)

// Passed reports whether the solution ran and nothing was found wrong.
func (v Verdict) Passed() bool { return v == AC || v == Unchecked }

// Failed reports whether something was found wrong.
func (v Verdict) Failed() bool { return !v.Passed() && v != Skipped }

// An Expectation says what a solution should get. The zero value expects AC
// on every case.
type Expectation struct {
	// Permitted binds every run. Empty means AC alone.
	Permitted []Verdict `json:"permitted,omitempty"`
	// Required, unless empty, wants one of these on at least one case.
	Required []Verdict `json:"required,omitempty"`
	// Score, if set, holds the least and the greatest score expected.
	Score *[2]float64 `json:"score,omitempty"`
	// Scoped adds rules for some of the cases.
	Scoped []ScopedExpectation `json:"scoped,omitempty"`
}

// A ScopedExpectation is a further rule for the named cases.
type ScopedExpectation struct {
	Cases     []string  `json:"cases"`
	Permitted []Verdict `json:"permitted,omitempty"`
	Required  []Verdict `json:"required,omitempty"`
}

// Anything permits every verdict that a solution can earn.
func Anything() Expectation {
	return Expectation{Permitted: []Verdict{AC, WA, PE, TLE, MLE, OLE, RE, CE}}
}

// Permits reports whether the verdict is allowed on the named case.
// UNCHECKED counts as AC.
func (e Expectation) Permits(name string, v Verdict) bool {
	if v == Skipped {
		return true
	}
	for _, s := range e.Scoped {
		if !v.Among(s.Permitted) && slices.Contains(s.Cases, name) {
			return false
		}
	}
	return v.Among(e.Permitted)
}

// Among reports whether v is in the list, where UNCHECKED counts as AC and an
// empty list holds AC alone.
func (v Verdict) Among(list []Verdict) bool {
	if v == Unchecked {
		v = AC
	}
	return slices.Contains(list, v) || len(list) == 0 && v == AC
}

// String describes the expectation briefly: "AC", "AC or TLE", "any failure",
// "a score below 100".
func (e Expectation) String() string {
	list := e.Required
	if len(list) == 0 {
		list = e.Permitted
	}
	anyFailure := WA.Among(list) && TLE.Among(list) && RE.Among(list)
	switch {
	case len(list) == 0:
		return string(AC)
	case anyFailure && !AC.Among(list):
		return "any failure"
	case anyFailure && e.Score != nil:
		return e.ScoreRange()
	case anyFailure && CE.Among(list):
		return "any verdict"
	case anyFailure:
		return "any verdict but CE"
	}
	names := make([]string, len(list))
	for i, v := range list {
		names[i] = string(v)
	}
	return strings.Join(names, " or ")
}

// ScoreRange describes Score, which must be set. A bound just short of a round
// score stands for "not that score".
func (e Expectation) ScoreRange() string {
	least, most := e.Score[0], e.Score[1]
	if round := math.Round(most*100) / 100; least == 0 && round > most && round-most < 1e-3 {
		return fmt.Sprintf("a score below %g", round)
	}
	return fmt.Sprintf("a score from %g to %g", least, most)
}

// Requirements lists the rules that want a verdict on some case. One without
// cases concerns them all.
func (e Expectation) Requirements() []ScopedExpectation {
	rules := append([]ScopedExpectation{{Required: e.Required}}, e.Scoped...)
	return slices.DeleteFunc(rules, func(r ScopedExpectation) bool { return len(r.Required) == 0 })
}

// MetBy reports whether a verdict on the named case is one that the rule requires.
func (s ScopedExpectation) MetBy(name string, v Verdict) bool {
	return v.Among(s.Required) && (s.Cases == nil || slices.Contains(s.Cases, name))
}
