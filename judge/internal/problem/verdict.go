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
	// GroupScores holds the same for some of the groups.
	GroupScores []GroupScore `json:"group_scores,omitempty"`
	// Accepted wants the problem's outermost group to pass, which under its
	// PassRule it may do though cases fail.
	Accepted bool `json:"accepted,omitempty"`
	// Scoped adds rules for some of the cases.
	Scoped []ScopedExpectation `json:"scoped,omitempty"`
}

// A ScopedExpectation is a further rule for the named cases. Without any, it
// requires its verdict or message on some case of the problem.
type ScopedExpectation struct {
	Cases []string `json:"cases"`
	// Group, if set, is the one that has just these cases.
	Group     string    `json:"group,omitempty"`
	Permitted []Verdict `json:"permitted,omitempty"`
	Required  []Verdict `json:"required,omitempty"`
	// Message, unless empty, must be part of what the checker says on one of them.
	Message string `json:"message,omitempty"`
}

// A GroupScore holds the least and the greatest score expected in a group.
type GroupScore struct {
	Group string     `json:"group"`
	Score [2]float64 `json:"score"`
}

// NoBound stands for infinity in a range of scores, which JSON cannot hold.
const NoBound = 1e18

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
		return DescribeScores(*e.Score)
	case anyFailure && len(e.byGroup()) > 0:
		return strings.Join(e.byGroup(), ", ")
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

func (e Expectation) byGroup() (parts []string) {
	for _, s := range e.Scoped {
		if s.Group != "" {
			parts = append(parts, Expectation{Permitted: s.Permitted, Required: s.Required}.String()+" in "+s.Group)
		}
	}
	for _, s := range e.GroupScores {
		parts = append(parts, DescribeScores(s.Score)+" in "+s.Group)
	}
	return parts
}

// DescribeScores puts a range of scores in words. A bound just beside a round
// score stands for "not that score".
func DescribeScores(bounds [2]float64) string {
	least, most := bounds[0], bounds[1]
	round := func(x float64) float64 { return math.Round(x*100) / 100 }
	switch {
	case least == most:
		return fmt.Sprintf("a score of %g", least)
	case least <= 0 && round(most) > most && round(most)-most < 1e-3:
		return fmt.Sprintf("a score below %g", round(most))
	case most >= NoBound && round(least) < least && least-round(least) < 1e-3:
		return fmt.Sprintf("a score above %g", round(least))
	}
	return fmt.Sprintf("a score from %g to %g", least, most)
}
