package result

import (
	"cmp"
	"math"
	"path"
	"slices"

	"batchjudge/judge/internal/problem"
)

// Merge joins all the shards of one run into that run, or joins runs that
// share no solution, or what several commands found of one problem. Errors call each run by its entry in names. The runs are
// left as they are, and may share memory with the result.
func Merge(runs []*Run, names []string) (*Run, error) {
	if len(runs) == 0 {
		return nil, refusal(giveResults, "there are no results to merge")
	}
	if isLesson(runs) {
		return joinLesson(runs, names)
	}
	shard := slices.IndexFunc(runs, func(r *Run) bool { return r.Shard != nil })
	if shard < 0 && len(runs) == 1 {
		return runs[0], nil
	}
	if shard >= 0 {
		if err := checkShards(runs, names, shard); err != nil {
			return nil, err
		}
	}
	order := make([]int, len(runs))
	for i, r := range runs {
		switch {
		case r.Command != runs[0].Command:
			return nil, refusal("Report them apart", "%s is from judge %s, but %s is from judge %s",
				names[i], r.Command, names[0], runs[0].Command)
		case (r.Changes == nil) != (runs[0].Changes == nil):
			// Changes that covered only some runs would hide the failures of the rest.
			return nil, refusal("Either use it for all or for none",
				"only one of %s and %s was judged with --against", names[i], names[0])
		case shard >= 0:
			order[r.Shard.Index-1] = i
		default:
			order[i] = i
		}
	}
	m := newMerger(runs[order[0]])
	for _, i := range order {
		if err := m.add(runs[i], names[i]); err != nil {
			return nil, err
		}
	}
	for i := range m.run.Problems {
		m.run.Problems[i].arrange()
	}
	if shard >= 0 && m.run.Changes != nil {
		m.arrangeChanges()
	}
	return &m.run, nil
}

// An owner identifies a solution within a run.
type owner struct{ problem, student, solution string }

type merger struct {
	run      Run
	problems map[string]int
	// sources names the run that each solution came from.
	sources map[owner]string
	changes map[Change]bool
}

func newMerger(first *Run) *merger {
	return &merger{
		run: Run{
			Version: Version, Command: first.Command, Judge: first.Judge,
			Started: first.Started, Machine: first.Machine,
		},
		problems: map[string]int{},
		sources:  map[owner]string{},
		changes:  map[Change]bool{},
	}
}

func (m *merger) add(r *Run, name string) error {
	if r.Started.Before(m.run.Started) {
		m.run.Started = r.Started
	}
	if r.Shard != nil {
		m.run.Elapsed = max(m.run.Elapsed, r.Elapsed)
	} else {
		m.run.Elapsed += r.Elapsed
	}
	m.run.Interrupted = m.run.Interrupted || r.Interrupted
	for _, p := range r.Problems {
		for _, s := range p.Solutions {
			key := owner{p.ID, s.Student, s.Name}
			if other, ok := m.sources[key]; ok {
				return refusal("Give only one of them", "%s and %s both hold %q",
					other, name, path.Join(p.ID, s.Student, s.Name))
			}
			m.sources[key] = name
		}
		m.addProblem(p)
	}
	m.addChanges(r.Changes)
	return nil
}

func (m *merger) addProblem(p Problem) {
	i, ok := m.problems[p.ID]
	if !ok {
		i = len(m.run.Problems)
		m.problems[p.ID] = i
		m.run.Problems = append(m.run.Problems, Problem{})
	}
	into := &m.run.Problems[i]
	old := *into
	// Only a run that judged the problem is sure to know an inferred limit.
	if !ok || len(old.Solutions) == 0 && len(p.Solutions) > 0 {
		*into = p
	}
	into.Error = cmp.Or(old.Error, p.Error)
	into.Partial = old.Partial || p.Partial
	into.Solutions = append(old.Solutions, p.Solutions...)
}

func (m *merger) addChanges(changes *Changes) {
	if changes == nil {
		return
	}
	m.run.Changes = cmp.Or(m.run.Changes, &Changes{Against: changes.Against})
	for _, c := range changes.List {
		if !m.changes[c] {
			m.changes[c] = true
			m.run.Changes.List = append(m.run.Changes.List, c)
		}
	}
}

// arrangeChanges lists the shards' changes as a single run would.
func (m *merger) arrangeChanges() {
	places := map[owner]int{}
	broken := map[string]bool{}
	for _, p := range m.run.Problems {
		broken[p.ID] = p.Error != ""
		places[owner{problem: p.ID}] = len(places)
		for _, s := range p.Solutions {
			places[owner{p.ID, s.Student, s.Name}] = len(places)
		}
	}
	place := func(o owner) int {
		if at, ok := places[o]; ok {
			return at
		}
		return math.MaxInt // what is gone comes last
	}
	// A shard with none of a problem's solutions never learns that its checker
	// is broken, and takes the problem for new or fixed.
	list := slices.DeleteFunc(m.run.Changes.List, func(c Change) bool {
		return broken[c.Problem] && c.Kind != NewlyFailing
	})
	slices.SortStableFunc(list, func(a, b Change) int {
		return cmp.Or(
			cmp.Compare(place(owner{problem: a.Problem}), place(owner{problem: b.Problem})),
			cmp.Compare(place(owner{a.Problem, a.Student, a.Solution}), place(owner{b.Problem, b.Student, b.Solution})))
	})
	m.run.Changes.List = list
}

// arrange restores the order of the solutions, and gives all that ran the same
// cases: one that a solution was not judged on is SKIPPED.
func (p *Problem) arrange() {
	slices.SortStableFunc(p.Solutions, func(a, b Solution) int { return cmp.Compare(a.Position, b.Position) })
	index := map[string]int{}
	var skipped []Case
	for _, s := range p.Solutions {
		for _, c := range s.Cases {
			if _, ok := index[c.Name]; !ok {
				index[c.Name] = len(skipped)
				skipped = append(skipped, Case{Name: c.Name, Verdict: problem.Skipped})
			}
		}
	}
	for i := range p.Solutions {
		s := &p.Solutions[i]
		s.Position = 0
		if len(s.Cases) == 0 || slices.EqualFunc(s.Cases, skipped, func(a, b Case) bool { return a.Name == b.Name }) {
			continue
		}
		cases := slices.Clone(skipped)
		for _, c := range s.Cases {
			cases[index[c.Name]] = c
		}
		s.Cases = cases
	}
}
