package settings

import (
	"slices"

	"batchjudge/judge/internal/load/doc"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Group is an item of groups:, before its cases are known.
type Group struct {
	at        diag.Place
	name      string
	patterns  []string
	points    float64
	aggregate problem.Aggregate
	requires  []string
}

func groupKeys() []schema.Key[Group] {
	scorings := []string{"all", "min", "sum"}
	words := schema.OneOrMany(schema.Text())
	return []schema.Key[Group]{
		schema.NewKey("name", "the group's name", schema.Text(),
			func(g *Group, v doc.Value) { g.name = v.Scalar() }),
		schema.NewKey("cases", "names, folders or globs of the group's cases", words,
			func(g *Group, v doc.Value) { g.patterns = v.Strings() }),
		schema.NewKey("points", "what the group is worth", schema.Typed("number"),
			func(g *Group, v doc.Value) { g.points = readAmount(v) }),
		schema.NewKey("scoring",
			"all: all or nothing (the default); min: as its worst case; sum: the cases share the points",
			schema.Shape{Enum: scorings},
			func(g *Group, v doc.Value) { g.aggregate = problem.Aggregate(v.Choice(scorings...)) }),
		schema.NewKey("requires", "earlier groups that must pass", words,
			func(g *Group, v doc.Value) { g.requires = v.Strings() }),
	}
}

func readGroups(v doc.Value) (groups []Group) {
	keys := groupKeys()
	var names []string
	earlier := map[string]bool{}
	for _, item := range v.List() {
		if v.Hopeless() {
			break
		}
		g := Group{at: item.Place(), aggregate: problem.All, points: -1}
		schema.Read(item, &g, keys)
		if g.name == "" || len(g.patterns) == 0 || g.points < 0 {
			const fix = "Write it as in: - {name: small, cases: small/*, points: 30}"
			item.Fail("a group needs name, cases and points", fix)
		} else if earlier[g.name] {
			item.Fail("there is already a group "+diag.Quote(g.name), "Rename one of them")
		}
		if i := slices.IndexFunc(g.requires, func(name string) bool { return !earlier[name] }); i >= 0 {
			item.Fail("no earlier group is called "+diag.Quote(g.requires[i]), diag.Suggest(g.requires[i], names))
		}
		earlier[g.name] = true
		groups, names = append(groups, g), append(names, g.name)
	}
	return groups
}

// Scoring puts the named cases into the groups. Cases in no group are judged, and
// are worth nothing.
func Scoring(groups []Group, cases []string) (*problem.Group, diag.List) {
	var faults diag.List
	root := &problem.Group{Aggregate: problem.Sum}
	grouped := make([]bool, len(cases))
	for _, g := range groups {
		in := make([]bool, len(cases))
		for _, pattern := range g.patterns {
			if !faults.Full() && !tree.Mark(in, cases, pattern) {
				faults.Add(g.at, "no case matches "+diag.Quote(pattern), diag.Suggest(pattern, cases))
			}
		}
		var members []string
		for i, name := range cases {
			if in[i] {
				grouped[i] = true
				members = append(members, name)
			}
		}
		root.Members = append(root.Members, problem.Member{Group: g.of(members)})
	}
	for i, name := range cases {
		if !grouped[i] {
			root.Members = append(root.Members, problem.Member{Case: name})
		}
	}
	return root, faults
}

func (g Group) of(cases []string) *problem.Group {
	whole := &problem.Group{Name: g.name, Aggregate: g.aggregate, Points: g.points, Requires: g.requires}
	points := g.points
	if g.aggregate == problem.Sum {
		points /= float64(len(cases))
	}
	for _, name := range cases {
		whole.Members = append(whole.Members, problem.Member{Case: name, Points: points})
	}
	return whole
}
