package view

import (
	"slices"
	"strconv"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// revision has a row for each solution of a workspace that was measured against its earlier self.
func revision(r *result.Run, room Room) (d doc.Document) {
	var rows []tally.Measurement
	for i, part := range tally.ByProblem(r) {
		p := &part.Problems[0]
		room.anchorPrefix = "part" + strconv.Itoa(i) + "-"
		section := problemHeading(part, p)
		if section.Body = append(section.Body, experimentFailures(p, room)...); !allEmpty(section.Body) {
			d.Body = append(d.Body, section)
		}
		rows = append(rows, tally.Totals(part)...)
	}
	m := meterOf(r)
	var t doc.Table
	t.Add("solution", doc.Texts(rows, func(x tally.Measurement) doc.Span { return doc.Plain(x.Comparison.Problem + "/" + x.Solution.Name) }))
	t.Add("at "+r.Revision.Name, doc.Numbers(rows, func(x tally.Measurement) doc.Span { return m.cell(x.BaselineCost) }))
	t.Add("now", doc.Numbers(rows, func(x tally.Measurement) doc.Span { return m.cell(x.Cost) }))
	t.Add("change",
		doc.Numbers(rows, func(x tally.Measurement) doc.Span {
			change := m.finding(x.Comparison, "≥")
			if x.Comparison.Regressed {
				change.Tone = doc.ToneBad
			}
			return change
		}),
		doc.Texts(rows, func(x tally.Measurement) doc.Span { return doc.Faint(words.Brackets(interval(x.Comparison))) }))
	var others doc.Facts
	others.Add("new", doc.Plain(strings.Join(r.Revision.Added, ", ")))
	others.Add("removed", doc.Plain(strings.Join(r.Revision.Removed, ", ")))
	others.Add("meant to fail", doc.Plain(strings.Join(r.Revision.Unmeasured, ", ")))
	d.Body = append(d.Body, t, others)

	var lead doc.Sentence
	switch {
	case r.Interrupted:
		lead = doc.Sentence{doc.Warn("Interrupted")}
	case r.Timing.Regressed || r.ExitCode() == 0 && len(rows) > 0:
		lead = regressionSentence(r)
	case r.ExitCode() != 0:
		lead = doc.Sentence{doc.Bad("✗ Not everything that changed could be measured.")}
	default:
		lead = doc.Sentence{doc.Good("✓ There was no changed solution to measure.")}
	}
	counts := words.Join(words.Dot, words.Number(len(rows))+" measured", words.Number(r.Revision.Unchanged)+" unchanged", words.Elapsed(r.Elapsed))
	d.Findings = slices.Concat([]doc.Block{lead}, notes(r.Timing.Doubts...), []doc.Block{doc.Sentence{doc.Faint(counts)}})
	return d
}

func allEmpty(blocks []doc.Block) bool {
	return !slices.ContainsFunc(blocks, func(b doc.Block) bool { return !doc.IsEmpty(b) })
}

// Change says in a line how a solution compares with its baseline.
func Change(r *result.Run, x tally.Measurement) string {
	return meterOf(r).sentence(x.Comparison, tally.Measurements(r)[tally.AllCases]).String()
}
