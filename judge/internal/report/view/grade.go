package view

import (
	"cmp"
	"slices"
	"strconv"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// gradeBlocks sets students against problems, best total first. On a page, each
// score that is not full leads to the cases that cost the rest.
func gradeBlocks(r *result.Run, room Room) []doc.Block {
	students := tally.Students(r)
	slices.SortStableFunc(students, func(a, b *tally.Student) int { return cmp.Compare(b.Total, a.Total) })
	e := newExplainer(room)
	var remarks doc.Facts
	var sections []doc.Block
	anchors := map[*result.Solution]string{}
	for _, student := range students {
		for i, s := range student.Results {
			// The table says enough of a file that an interruption kept from running.
			if s == nil || s.Verdict == problem.Skipped && tally.Unfinished(r, s) {
				continue
			}
			id := r.Problems[i].ID
			remark := doc.Faint(tally.WhyNotJudged(s))
			if s.Verdict == problem.JE {
				remark.Tone = doc.ToneBad
			}
			remarks.Add(student.Name+"/"+id, remark)
			if (room.Page || room.Show) && s.Verdict != problem.AC {
				anchors[s] = "s" + strconv.Itoa(len(anchors))
				sections = append(sections, doc.Section{
					Title:  doc.Sentence{doc.Strong(student.Name), doc.Plain("  " + id + "  "), gradeCell(r, s)},
					Anchor: anchors[s],
					Body:   lostPoints(r, tally.Of(s), e),
				})
			}
		}
	}
	var problems doc.Facts
	var broken []doc.Block
	for _, p := range pointers(r.Problems) {
		if p.Error != "" {
			broken = append(broken, problemHeading(r, p))
		} else {
			problems.Add(p.ID, doc.Faint(words.Join(words.Dot, problemTitle(p), limitsInForce(p), p.Check)))
		}
	}
	return slices.Concat([]doc.Block{problems, gradeTable(r, students, anchors), remarks}, broken, sections)
}

func gradeTable(r *result.Run, students []*tally.Student, anchors map[*result.Solution]string) doc.Table {
	var t doc.Table
	t.Add("student", doc.Texts(students, func(s *tally.Student) doc.Span { return doc.Plain(s.Name) }))
	t.Add("total", doc.Numbers(students, func(s *tally.Student) doc.Span {
		return doc.Strong(words.If(s.Unfinished, "≥") + words.Decimal(s.Total, 2))
	}))
	for i, p := range r.Problems {
		t.Add(p.ID, doc.Numbers(students, func(s *tally.Student) doc.Span {
			return gradeCell(r, s.Results[i]).LinkedTo(anchors[s.Results[i]])
		}))
	}
	return t
}

// gradeCell is a score, after whatever kept it from being full.
func gradeCell(r *result.Run, s *result.Solution) doc.Span {
	if s == nil {
		return doc.Faint("–")
	}
	score := words.Decimal(s.Score, 2)
	if tally.Unfinished(r, s) {
		if s.Verdict == problem.Skipped {
			return doc.Faint("not judged")
		}
		score = "≥" + score
	}
	var cause string
	switch {
	case s.FileMissing():
		cause = "missing"
	case s.Verdict != problem.AC && s.Verdict != problem.Skipped:
		cause = string(s.Verdict)
	}
	return doc.Span{Text: words.Join(" ", cause, score), Tone: verdictTone(s.Verdict, s.Verdict.Failed() && s.Score == 0)}
}

// lostPoints shows all of a student's work on one problem that did not pass.
func lostPoints(r *result.Run, s *tally.Solution, e *explainer) []doc.Block {
	failed := slices.DeleteFunc(pointers(s.Cases), func(c *result.Case) bool { return !c.Verdict.Failed() })
	// The sections come last, but the table links to them.
	sections := e.closedSections(s, failed)
	var t doc.Table
	t.Add("failed case", doc.Texts(failed, func(c *result.Case) doc.Span { return doc.Plain(c.Name) }))
	t = append(t, runFields(failed, e.anchors)...)
	return append([]doc.Block{messageListing(s.Message, inFull), groupTable(r, []*tally.Solution{s}), t}, sections...)
}
