package load

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// An expectation is an entry of expect:.
type expectation struct {
	at       doc.Place
	solution string
	problem.Expectation
}

func verdictNames() (names []string) {
	for _, v := range problem.Anything().Permitted {
		names = append(names, string(v))
	}
	return names
}

func expectShape() schema { return mapOf(oneOrMany(schema{Enum: verdictNames()})) }

func readExpectations(v doc.Value) (all []expectation) {
	for _, entry := range v.Entries() {
		e := expectation{at: entry.Place(), solution: entry.Key()}
		for _, item := range entry.List() {
			e.Permitted = append(e.Permitted, problem.Verdict(item.Choice(verdictNames()...)))
		}
		switch {
		case len(e.Permitted) == 0:
			entry.Fail("no verdict is given for "+doc.Quote(e.solution), "Write one, such as TLE, or a list, such as [AC, TLE]")
		case !entry.IsList() && e.Permitted[0] != problem.AC:
			e.Required, e.Permitted = e.Permitted, []problem.Verdict{problem.AC, e.Permitted[0]}
		}
		all = append(all, e)
	}
	return all
}

// A group is an item of groups:, before its cases are known.
type group struct {
	problem.Group
	at    doc.Place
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
			item.Fail("there is already a group "+doc.Quote(g.Name), "Rename one of them")
		}
		for _, name := range g.Requires {
			if !slices.Contains(names, name) {
				item.Fail("no earlier group is called "+doc.Quote(name), doc.Suggest(name, names))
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
			if !mark(in, d.Cases, glob) {
				d.Faults.Add(g.at, "no case matches "+doc.Quote(glob), doc.Suggest(glob, caseNames(d.Cases)))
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

// mark sets the mark of each case that the pattern selects, and reports whether
// there was one. A case's exact name selects it alone. Any other pattern is a
// glob for cases or their folders or, failing that, for the last part of names.
func mark(marks []bool, cases []problem.Case, pattern string) (found bool) {
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == pattern },
		func(name string) bool { return tree.Match(strings.TrimSuffix(pattern, "/"), name) },
		func(name string) bool { return tree.Match("**/"+pattern, name) },
	} {
		for i := range cases {
			if matches(cases[i].Name) {
				marks[i], found = true, true
			}
		}
		if found {
			break
		}
	}
	return found
}

func caseNames(cases []problem.Case) []string {
	names := make([]string, len(cases))
	for i := range cases {
		names[i] = cases[i].Name
	}
	return names
}
