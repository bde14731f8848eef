package report

import (
	"cmp"
	"slices"
	"strconv"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A student has one result, or nil, for each problem of the Run.
type student struct {
	name    string
	results []*result.Solution
	total   float64
}

// studentsOf lists the students in the order in which they first appear.
func studentsOf(r *result.Run) []*student {
	var list []*student
	byName := map[string]*student{}
	for i, p := range r.Problems {
		for _, s := range pointers(p.Solutions) {
			st := byName[s.Student]
			if st == nil {
				st = &student{name: s.Student, results: make([]*result.Solution, len(r.Problems))}
				byName[s.Student] = st
				list = append(list, st)
			}
			st.results[i] = s
			st.total += s.Score
		}
	}
	return list
}

// fileMissing reports whether a student handed in no file that could be judged.
func fileMissing(s *result.Solution) bool {
	return s.Student != "" && s.Verdict == problem.Skipped && s.Path == ""
}

// excuse says why a student's file was not judged on its merits, if it was not.
func excuse(s *result.Solution) string {
	switch {
	case s.Verdict == problem.CE || s.Verdict == problem.JE:
		return outcomeOf(s).headline()
	case len(s.Cases) == 0:
		return firstLine(s.Message)
	}
	return ""
}

// gradeSections sets students against problems, best total first. On a page,
// each score that is not full leads to the cases that cost the rest.
func (c *composer) gradeSections() []block {
	students := studentsOf(c.run)
	slices.SortStableFunc(students, func(a, b *student) int { return cmp.Compare(b.total, a.total) })
	var remarks facts
	var sections []block
	anchors := map[*result.Solution]string{}
	for _, st := range students {
		for i, s := range st.results {
			if s == nil {
				continue
			}
			id := c.run.Problems[i].ID
			remarks.add(st.name+"/"+id, either(s.Verdict == problem.JE, bad, faint).of(excuse(s)))
			if (c.page || c.show) && s.Verdict != problem.AC {
				anchors[s] = "s" + strconv.Itoa(len(anchors))
				sections = append(sections, section{anchor: anchors[s], body: c.script(outcomeOf(s)),
					title: sentence{strong.of(st.name), plain.of("  " + id + "  "), gradeCell(s)}})
			}
		}
	}
	var limits facts
	var broken []block
	for _, p := range pointers(c.run.Problems) {
		if p.Error != "" {
			broken = append(broken, c.heading(p))
		} else {
			limits.add(p.ID, faint.of(joined(dot, limitsInForce(p), p.Check)))
		}
	}
	return slices.Concat([]block{limits, c.gradeTable(students, anchors), remarks}, broken, sections)
}

func (c *composer) gradeTable(students []*student, anchors map[*result.Solution]string) (t table) {
	t.add("student", columnOf(students, func(st *student) span { return plain.of(st.name) }))
	t.add("total", numbersOf(students, func(st *student) span { return strong.of(decimal(st.total, 2)) }))
	for i, p := range c.run.Problems {
		t.add(p.ID, numbersOf(students, func(st *student) span { return gradeCell(st.results[i]).to(anchors[st.results[i]]) }))
	}
	return t
}

// gradeCell is a score, after the verdict that kept it from being full.
func gradeCell(s *result.Solution) span {
	if s == nil {
		return faint.of("–")
	}
	verdict := when(s.Verdict != problem.AC && s.Verdict != problem.Skipped, string(s.Verdict))
	return verdictSpan(s.Verdict, s.Verdict.Failed() && s.Score == 0).tone.of(joined(" ", verdict, when(fileMissing(s), "missing"), decimal(s.Score, 2)))
}

// script is a student's marked work on one problem: all that did not pass.
func (c *composer) script(o *outcome) []block {
	failed := slices.DeleteFunc(pointers(o.Cases), func(k *result.Case) bool { return !k.Verdict.Failed() })
	var sections []block
	for _, k := range failed {
		if k.Detail != nil {
			s := c.caseSection(o.Solution, k)
			s.closed = true
			sections = append(sections, s)
		}
	}
	var t table
	t.add("failed case", columnOf(failed, func(k *result.Case) span { return plain.of(k.Name) }))
	c.addRuns(&t, failed)
	return append([]block{prose("", o.Message), groupTable([]*outcome{o}), t}, sections...)
}
