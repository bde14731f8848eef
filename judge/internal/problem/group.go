package problem

import "slices"

// A Group folds the scores of its members into one. Groups nest, and may
// share cases.
type Group struct {
	Name      string
	Members   []Member
	Aggregate Aggregate
	// Points is what the group is worth under All. Under Min it is a cap, unless zero.
	Points float64
	// Requires names earlier groups that must pass, or this one scores nothing.
	Requires []string
	// StopAtFailure drops the members that follow the first one to fail, and
	// StopAtFullScore those that follow the first one to earn Points.
	StopAtFailure, StopAtFullScore bool
	// Passes says when the group counts as passed.
	Passes PassRule
	// ZeroOnFailure takes all points from a group that does not pass.
	ZeroOnFailure bool
	// Unscored keeps the group's score and verdict out of its parent's.
	Unscored bool
	// WholePoints rounds down the share that a checker gives of a case's points.
	WholePoints bool
	// CheckerScores says which scores a checker may give the group's own cases,
	// and Range, if set, which the group may have. Any other is JE.
	CheckerScores ScoreRule
	Range         *[2]float64
}

// A Member is a subgroup or, if Group is nil, a case.
type Member struct {
	Group *Group
	Case  string
	// Points is what the case is worth, unless a checker gives its own score.
	Points float64
}

// An Aggregate is a way to fold scores.
type Aggregate string

const (
	Sum     Aggregate = "sum"
	Min     Aggregate = "min"
	Max     Aggregate = "max"
	Average Aggregate = "avg"
	// All gives the group's points if every member passes with full marks, and otherwise none.
	All Aggregate = "all"
)

// A PassRule says how many of a group's members must pass.
type PassRule int

const (
	IfAllPass PassRule = iota
	IfAnyPasses
	Always
)

// A ScoreRule says how a checker may score a case that it accepts.
type ScoreRule int

const (
	AnyScore ScoreRule = iota
	NoScore
	// UpToWorth allows a fraction, or points from 0 to the case's own.
	UpToWorth
	PointsRequired
)

// All lists a group, which may be nil, and then those inside it.
func (g *Group) All() (all []*Group) {
	if g == nil {
		return nil
	}
	all = append(all, g)
	for _, m := range g.Members {
		all = append(all, m.Group.All()...)
	}
	return all
}

// Names lists those of All that have one.
func (g *Group) Names() (names []string) {
	for _, inner := range g.All() {
		if inner.Name != "" {
			names = append(names, inner.Name)
		}
	}
	return names
}

// Find returns the one of All with this name, or nil.
func (g *Group) Find(name string) *Group {
	all := g.All()
	if i := slices.IndexFunc(all, func(inner *Group) bool { return inner.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// Cases names those at any depth of the group.
func (g *Group) Cases() (names []string) {
	for _, inner := range g.All() {
		for _, m := range inner.Members {
			if m.Group == nil {
				names = append(names, m.Case)
			}
		}
	}
	return names
}

// GroupsOfCases names, for each case, the named groups that have it as a member.
func (g *Group) GroupsOfCases() map[string][]string {
	groups := map[string][]string{}
	for _, inner := range g.All() {
		for _, m := range inner.Members {
			if m.Group == nil && inner.Name != "" {
				groups[m.Case] = append(groups[m.Case], inner.Name)
			}
		}
	}
	return groups
}
