package settings

import (
	"slices"
	"strconv"

	"batchjudge/judge/internal/load/doc"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/problem"
)

// An Expectation is an entry of expect:, before the groups' cases are known.
type Expectation struct {
	At       diag.Place
	Solution string

	whole  problem.Expectation
	groups []groupExpectation
}

// A groupExpectation has verdicts or a score.
type groupExpectation struct {
	at   diag.Place
	name string
	want problem.Expectation
}

func verdictNames() (names []string) {
	for _, v := range problem.Anything().Permitted {
		names = append(names, string(v))
	}
	return names
}

func verdictsShape() schema.Shape { return schema.OneOrMany(schema.Shape{Enum: verdictNames()}) }

func expectShape() schema.Shape {
	return schema.MapOf(schema.Either(verdictsShape(), schema.Object(expectationKeys())))
}

func expectationKeys() []schema.Key[Expectation] {
	return []schema.Key[Expectation]{
		schema.NewKey("score", "the score, or the least and the greatest", schema.OneOrMany(schema.Typed("number")),
			func(e *Expectation, v doc.Value) { e.whole.Score = readScores(v) }),
		schema.NewKey("groups", "the verdict or the score in each of some groups",
			schema.MapOf(schema.Either(verdictsShape(), schema.OneOrMany(schema.Typed("number")))), readGroupExpectations),
	}
}

func readExpectations(v doc.Value) (all []Expectation) {
	for _, entry := range v.Entries() {
		if v.Hopeless() {
			break
		}
		e := Expectation{At: entry.Place(), Solution: entry.Key()}
		if entry.IsMap() {
			// What is not stated is free, but the solution must run.
			e.whole.Permitted = slices.DeleteFunc(problem.Anything().Permitted, func(v problem.Verdict) bool { return v == problem.CE })
			if schema.Read(entry, &e, expectationKeys()); e.whole.Score == nil && len(e.groups) == 0 {
				entry.Fail("nothing is expected of "+diag.Quote(e.Solution), "Write it as in {score: 30}, or {groups: {small: AC, large: TLE}}")
			}
		} else {
			e.whole = readVerdicts(entry)
		}
		all = append(all, e)
	}
	return all
}

// readVerdicts requires a lone verdict on some case, and only permits those of a list.
func readVerdicts(v doc.Value) problem.Expectation {
	var listed []problem.Verdict
	for _, item := range v.List() {
		if v.Hopeless() {
			return problem.Expectation{}
		}
		listed = append(listed, choice[problem.Verdict](verdictNames())(item))
	}
	switch {
	case len(listed) == 0:
		v.Fail("no verdict is given for "+diag.Quote(v.Key()), "Write one, such as TLE, or a list, such as [AC, TLE]")
	case !v.IsList() && listed[0] != problem.AC:
		return problem.Expectation{Permitted: []problem.Verdict{problem.AC, listed[0]}, Required: listed}
	}
	return problem.Expectation{Permitted: listed}
}

func readScores(v doc.Value) *[2]float64 {
	if items := v.List(); len(items) == 1 || len(items) == 2 {
		if bounds := [2]float64{readAmount(items[0]), readAmount(items[len(items)-1])}; bounds[0] <= bounds[1] {
			return &bounds
		}
	}
	v.Fail("this is neither a score nor a range of scores", "Write one, such as 30, or the least and the greatest, such as [30, 60]")
	return nil
}

func readGroupExpectations(e *Expectation, v doc.Value) {
	for _, entry := range v.Entries() {
		g := groupExpectation{at: entry.Place(), name: entry.Key()}
		if _, err := strconv.ParseFloat(append(entry.Strings(), "")[0], 64); err == nil {
			g.want.Score = readScores(entry)
		} else {
			g.want = readVerdicts(entry)
		}
		e.groups = append(e.groups, g)
	}
}

// On returns the expectation for a problem with these groups.
func (e Expectation) On(scoring *problem.Group) (_ problem.Expectation, faults diag.List) {
	whole := e.whole
	for _, g := range e.groups {
		group := scoring.Find(g.name)
		switch {
		case group == nil:
			faults.Add(g.at, "there is no group "+diag.Quote(g.name), diag.Suggest(g.name, scoring.Names()))
		case g.want.Score != nil:
			whole.GroupScores = append(whole.GroupScores, problem.GroupScore{Group: g.name, Score: *g.want.Score})
		default:
			whole.Scoped = append(whole.Scoped, problem.ScopedExpectation{
				Cases: group.Cases(), Group: g.name, Permitted: g.want.Permitted, Required: g.want.Required,
			})
		}
	}
	return whole, faults
}

// Whole leaves out the groups, for cases that are in none.
func (e Expectation) Whole() problem.Expectation { return e.whole }
