package load

import (
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
)

// A group is an item of groups:, before its cases are known.
type group struct {
	problem.Group
	at    diag.Place
	globs []string
}

func groupKeys() []key[group] {
	scorings := []string{"all", "min", "sum"}
	return []key[group]{
		{"name", "the group's name", textShape(), func(g *group, v doc.Value) { g.Name = v.Scalar() }},
		{"cases", "names, folders or globs of the group's cases", oneOrMany(textShape()), func(g *group, v doc.Value) { g.globs = v.Strings() }},
		{"points", "what the group is worth", typed("number"), func(g *group, v doc.Value) { g.Points = v.Number(0, 1e9) }},
		{"scoring", "all: all or nothing (the default); min: as its worst case; sum: the cases share the points", schema{Enum: scorings},
			func(g *group, v doc.Value) { g.Aggregate = problem.Aggregate(v.Choice(scorings...)) }},
		{"requires", "earlier groups that must pass", oneOrMany(textShape()), func(g *group, v doc.Value) { g.Requires = v.Strings() }},
	}
}

func readGroups(v doc.Value) (groups []group) {
	var names []string
	for _, item := range v.List() {
		g := group{at: item.Place(), Group: problem.Group{Aggregate: problem.All, Points: -1}}
		readKeys(item, &g, groupKeys())
		if g.Name == "" || len(g.globs) == 0 || g.Points < 0 {
			item.Fail("a group needs name, cases and points", "Write it as in: - {name: small, cases: small/*, points: 30}")
		} else if slices.Contains(names, g.Name) {
			item.Fail("there is already a group "+diag.Quote(g.Name), "Rename one of them")
		}
		for _, name := range g.Requires {
			if !slices.Contains(names, name) {
				item.Fail("no earlier group is called "+diag.Quote(name), diag.Suggest(name, names))
			}
		}
		groups, names = append(groups, g), append(names, g.Name)
	}
	return groups
}

// score builds the problem's scoring from groups:. Cases in no group are judged,
// and are worth nothing.
func (d *draft) score() {
	root := &problem.Group{Aggregate: problem.Sum}
	grouped := make([]bool, len(d.Cases))
	for _, g := range d.groups {
		in := make([]bool, len(d.Cases))
		for _, glob := range g.globs {
			if !mark(in, caseNames(d.Cases), glob) {
				d.Faults.Add(g.at, "no case matches "+diag.Quote(glob), diag.Suggest(glob, caseNames(d.Cases)))
			}
		}
		var names []string
		for i, c := range d.Cases {
			if in[i] {
				grouped[i], names = true, append(names, c.Name)
			}
		}
		points := g.Points
		if g.Aggregate == problem.Sum {
			points /= float64(len(names))
		}
		for _, name := range names {
			g.Members = append(g.Members, problem.Member{Case: name, Points: points})
		}
		root.Members = append(root.Members, problem.Member{Group: &g.Group})
	}
	for i, c := range d.Cases {
		if !grouped[i] {
			root.Members = append(root.Members, problem.Member{Case: c.Name})
		}
	}
	d.Scoring = root
}
