package result

import (
	"maps"
	"slices"

	"batchjudge/judge/internal/problem"
)

// Compare lists what changed between two runs. Something that only the first
// has is Gone if selected says that the second was asked to judge it; solution
// and case are "" for the wider levels. A nil selected selects everything.
func Compare(before, now *Run, selected func(problem, solution, kase string) bool) []Change {
	d := differ{selected: selected, finished: !now.Interrupted}
	pair(before.Problems, now.Problems, func(p *Problem) string { return p.ID }, d.problem)
	return d.list
}

// pair visits each item of now with its match in before or nil, and then each
// item of before that has no match.
func pair[T any, K comparable](before, now []T, key func(*T) K, visit func(before, now *T)) {
	unmatched := make(map[K]*T, len(before))
	for i := range before {
		unmatched[key(&before[i])] = &before[i]
	}
	for i := range now {
		k := key(&now[i])
		visit(unmatched[k], &now[i])
		delete(unmatched, k)
	}
	for i := range before {
		if unmatched[key(&before[i])] != nil {
			visit(&before[i], nil)
		}
	}
}

type differ struct {
	selected func(problem, solution, kase string) bool
	// finished is false after an interruption, when absence proves nothing.
	finished bool
	list     []Change
}

func (d *differ) add(kind ChangeKind, c Change) {
	absent := kind == Gone || kind == NewlySkipped
	if absent && !d.finished || kind == Gone && d.selected != nil && !d.selected(c.Problem, c.Solution, c.Case) {
		return
	}
	c.Kind = kind
	d.list = append(d.list, c)
}

func (d *differ) problem(before, now *Problem) {
	switch {
	case now == nil:
		d.add(Gone, Change{Problem: before.ID})
		return
	case now.Error != "":
		if before == nil || before.Error == "" {
			d.add(NewlyFailing, Change{Problem: now.ID, After: problem.JE})
		}
		return
	case before == nil:
		d.add(New, Change{Problem: now.ID})
	case before.Error != "":
		d.add(Fixed, Change{Problem: now.ID, Before: problem.JE})
	default:
		key := func(s *Solution) owner { return owner{student: s.Student, solution: s.Name} }
		pair(before.Solutions, now.Solutions, key, func(was, is *Solution) { d.solution(now, was, is) })
		return
	}
	// The problem's change stands for its solutions, except those that fail.
	for i := range now.Solutions {
		if s := &now.Solutions[i]; s.failing() {
			d.solution(now, nil, s)
		}
	}
}

func (d *differ) solution(p *Problem, before, now *Solution) {
	at := Change{Problem: p.ID}
	if before != nil {
		at.Student, at.Solution, at.Before = before.Student, before.Name, before.Verdict
	}
	if now != nil {
		at.Student, at.Solution, at.After = now.Student, now.Name, now.Verdict
	}
	switch {
	case now == nil:
		d.add(Gone, at)
	case before != nil && now.Verdict == problem.Skipped:
		if before.Verdict != problem.Skipped {
			d.add(NewlySkipped, at)
		}
	case before != nil && len(before.Cases) > 0 && len(now.Cases) > 0 && before.Verdict != problem.Skipped:
		d.cases(at, before, now)
		d.expectation(at, p, before, now)
	case now.failing():
		if before == nil || !before.failing() || before.Verdict != now.Verdict {
			d.add(NewlyFailing, at)
		}
	case before == nil || before.Verdict == problem.Skipped:
		d.add(New, at)
	case before.failing():
		d.add(Fixed, at)
	}
}

// unmet reports a failure that no case is to blame for: a required verdict or
// a score was not seen.
func (s *Solution) unmet() bool {
	return s.failing() && s.FirstUnexpected() == nil
}

func (d *differ) expectation(at Change, p *Problem, before, now *Solution) {
	shared := before.unmet() && before.Verdict == now.Verdict && before.Score <= now.Score
	switch {
	case now.unmet() && !shared:
		d.add(NewlyFailing, at)
	case before.unmet() && now.AsExpected && !p.Partial && d.finished:
		d.add(Fixed, at)
	}
}

// cases also compares the counters, summed over the cases that passed both times.
func (d *differ) cases(solution Change, before, now *Solution) {
	solution.Before, solution.After = "", ""
	from, to := Counts{}, Counts{}
	pair(before.Cases, now.Cases, func(c *Case) string { return c.Name }, func(was, is *Case) {
		d.kase(solution, was, is)
		if was == nil || is == nil || !was.Verdict.Passed() || !is.Verdict.Passed() {
			return
		}
		for name, n := range is.Counts {
			if old, ok := was.Counts[name]; ok {
				from[name] += old
				to[name] += n
			}
		}
	})
	for _, name := range slices.Sorted(maps.Keys(to)) {
		if to[name] > from[name] {
			solution.Counter, solution.From, solution.To = name, from[name], to[name]
			d.add(CounterGrew, solution)
		}
	}
}

func (d *differ) kase(at Change, before, now *Case) {
	if before != nil {
		at.Case, at.Before = before.Name, before.Verdict
	}
	if now != nil {
		at.Case, at.After = now.Name, now.Verdict
	}
	switch {
	case now == nil:
		d.add(Gone, at)
	case now.Unexpected:
		if before == nil || !before.Unexpected || before.Verdict != now.Verdict {
			d.add(NewlyFailing, at)
		}
	case before == nil:
		d.add(New, at)
	case now.Verdict == problem.Skipped:
		if before.Verdict != problem.Skipped {
			d.add(NewlySkipped, at)
		}
	case before.Unexpected:
		d.add(Fixed, at)
	}
}
