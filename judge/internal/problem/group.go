package problem

// A Group folds the scores of its members into one. Groups nest, and may
// share cases.
type Group struct {
	Name      string
	Members   []Member
	Aggregate Aggregate
	// Points is what the group is worth under All.
	Points float64
	// Requires names earlier groups that must pass, or this one scores nothing.
	Requires []string
	// StopAtFailure drops the members that follow the first one to fail.
	StopAtFailure bool
	// Passes says when the group counts as passed.
	Passes PassRule
	// Unscored keeps the group's score and verdict out of its parent's.
	Unscored bool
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
	// All gives the group's points if every member passes, and otherwise none.
	All Aggregate = "all"
)

// A PassRule says how many of a group's members must pass.
type PassRule int

const (
	IfAllPass PassRule = iota
	IfAnyPasses
	Always
)
