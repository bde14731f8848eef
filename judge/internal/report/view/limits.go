package view

import (
	"fmt"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

func limits(p *result.Problem, l *result.Limits, room Room) doc.Document {
	d := doc.Document{
		Body:     []doc.Block{needsTable(p, l), sweepTable(l)},
		Findings: []doc.Block{windowSentence(l), suggestionSentence(l)},
	}
	if room.Page {
		d.Body = append(d.Body, limitsChart(p, l))
	}
	return d
}

func neededTime(n result.Need) string { return words.If(n.Capped, "over ") + words.Measured(n.Limit) }

func needName(n result.Need) doc.Span { return doc.Plain(n.Solution) }

func needsTable(p *result.Problem, l *result.Limits) doc.Table {
	var t doc.Table
	t.Add("solution", doc.Texts(l.Needs, needName))
	t.Add("needs", doc.Numbers(l.Needs, func(n result.Need) doc.Span {
		if n.Capped {
			return doc.Warn(neededTime(n))
		}
		return doc.Plain(neededTime(n))
	}))
	t.Add("", doc.Bars(l.Needs, func(n result.Need) float64 { return float64(n.Limit) }))
	t.Add("gap", doc.Numbers(indices(len(l.Needs)), func(i int) doc.Span { return doc.Faint(gapText(l.Needs, i)) }))
	if l.Fail != nil {
		expected := map[string]string{}
		for _, s := range p.Solutions {
			expected[s.Name] = s.Expected
		}
		t.Add("expected", doc.Texts(l.Needs, func(n result.Need) doc.Span { return doc.Plain(expected[n.Solution]) }))
	}
	t.Add("slowest case", doc.Notes(l.Needs, func(n result.Need) doc.Span { return doc.Faint(n.Case) }).As(doc.Useful))
	return t
}

func sweepTable(l *result.Limits) doc.Table {
	var t doc.Table
	t.Add("at a limit of", doc.Texts(l.Needs, needName))
	for _, limit := range l.Sweep {
		t.Add(words.Limit(limit), doc.Numbers(l.Needs, func(n result.Need) doc.Span {
			if v := n.VerdictAt(limit); v != "" {
				return verdictSpan(v, false)
			}
			return doc.Faint("?")
		}))
	}
	return t
}

// gap is how many times more a solution needs than the one before it, or zero if
// that is unknown.
func gap(needs []result.Need, i int) float64 {
	if i == 0 || needs[i-1].Capped || needs[i-1].Limit <= 0 {
		return 0
	}
	return float64(needs[i].Limit / needs[i-1].Limit)
}

func gapText(needs []result.Need, i int) string {
	if gap(needs, i) == 0 {
		return ""
	}
	return words.If(needs[i].Capped, "≥") + words.FactorAtLeast(gap(needs, i)) + "×"
}

// windowSentence says which limits separate the solutions, or why none does.
func windowSentence(l *result.Limits) doc.Sentence {
	pass, fail := l.Pass, l.Fail
	switch {
	case fail == nil:
		return doc.Sentence{doc.Plain(words.Join(" ", "No solution is expected to be TLE.", widestGap(l.Needs)))}
	case pass == nil:
		return doc.Sentence{doc.Plain(fmt.Sprintf("No solution is expected to pass. %s is TLE under any limit below %s.",
			fail.Solution, words.Measured(fail.Limit)))}
	case !pass.Capped && pass.Limit < fail.Limit:
		return doc.Sentence{doc.Plain(fmt.Sprintf("Any limit between %s and %s separates the solutions as expected%s.",
			words.Measured(pass.Limit), words.Measured(fail.Limit),
			words.If(l.Suggested == nil, ", but that leaves no safe margin")))}
	}
	return doc.Sentence{
		doc.Bad("✗ No limit separates " + pass.Solution + " from " + fail.Solution),
		doc.Plain(fmt.Sprintf(": the first should pass and needs %s, the second should be TLE and needs %s.",
			neededTime(*pass), neededTime(*fail))),
	}
}

func widestGap(needs []result.Need) string {
	widest, at := 1.0, 0
	for i := range needs {
		if gap(needs, i) > widest {
			widest, at = gap(needs, i), i
		}
	}
	if at == 0 {
		return ""
	}
	a, b := needs[at-1], needs[at]
	return fmt.Sprintf("The widest gap, %s, lies between %s (%s) and %s (%s).",
		gapText(needs, at), a.Solution, neededTime(a), b.Solution, neededTime(b))
}

func suggestionSentence(l *result.Limits) doc.Sentence {
	if l.Suggested == nil || *l.Suggested <= 0 {
		return nil
	}
	suggested := *l.Suggested
	var above, below string
	if pass := l.Pass; pass != nil && pass.Limit > 0 {
		above = words.FactorAtLeast(float64(suggested/pass.Limit)) + "× what " + pass.Solution + " needs"
	}
	if fail := l.Fail; fail != nil {
		factor := words.If(fail.Capped, "at least ") + words.FactorAtLeast(float64(fail.Limit/suggested))
		below = fail.Solution + " needs " + factor + "× as much"
	}
	end := "."
	if margins := words.Join("; ", above, below); margins != "" {
		end = " (" + margins + ")."
	}
	return doc.Sentence{doc.Plain("Suggested time limit: "), doc.Good(words.Limit(suggested)), doc.Plain(end)}
}

func limitsChart(p *result.Problem, l *result.Limits) doc.LimitsChart {
	chart := doc.LimitsChart{Problem: p.ID}
	for _, limit := range l.Sweep {
		chart.Limits = append(chart.Limits, float64(limit))
	}
	for _, n := range l.Needs {
		row := doc.LimitsRow{Solution: n.Solution, Label: neededTime(n), Needs: float64(n.Limit)}
		switch {
		case n.Capped:
			row.Beyond = doc.ToneFaint
		case n.Verdict.Passed():
			row.Beyond = doc.ToneGood
		default:
			row.Beyond = doc.ToneBad
		}
		chart.Rows = append(chart.Rows, row)
	}
	if l.Pass != nil && l.Fail != nil && l.Pass.Limit < l.Fail.Limit {
		chart.From, chart.To = float64(l.Pass.Limit), float64(l.Fail.Limit)
	}
	if l.Suggested != nil {
		chart.Suggested = float64(*l.Suggested)
	}
	return chart
}
