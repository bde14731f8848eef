package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// measurements holds each solution's costs under the name of a case.
type measurements = map[string][]tally.Measurement

func comparison(r *result.Run, room Room) doc.Document {
	p := &r.Problems[0]
	byCase := tally.Measurements(r)
	m := meterOf(r)
	d := doc.Document{Body: []doc.Block{m.totalCosts(byCase[tally.AllCases])}}
	var ranked []*result.Comparison
	for _, v := range pointers(r.Comparisons) {
		if v.Case != tally.AllCases {
			continue
		}
		d.Findings = append(d.Findings, m.sentence(v, byCase[tally.AllCases]))
		if v.Outcome != result.Failed {
			ranked = append(ranked, v)
		}
	}
	// With one case, its figures are the totals.
	var shown []string
	if names := tally.CaseNames(p); len(names) > 1 && len(ranked) > 0 {
		telling := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isStartUp(byCase[name]) })
		// Those that take longest decide the totals.
		shown = pick(telling, room.Cases/5, func(name string) int {
			slowest := slices.MaxFunc(byCase[name], func(a, b tally.Measurement) int { return cmp.Compare(m.Of(*a.Cost), m.Of(*b.Cost)) })
			return int(1000 * m.Of(*slowest.Cost))
		})
		d.Body = append(d.Body, m.costsByCase(byCase, shown), andMore(len(telling)-len(shown), "case", "quicker ones"))
		if folded := len(names) - len(telling); folded > 0 {
			d.Body = append(d.Body, doc.Sentence{doc.Faint("In " + words.Plural(folded, "case") + ", most of the time is start-up.")})
		}
	}
	if room.Page {
		for _, v := range ranked {
			d.Body = append(d.Body, m.ratioChart(v, shown, byCase))
		}
	}
	d.Findings = append(d.Findings, regressionSentence(r))
	note := languageNote(p, ranked)
	d.Findings, d.Caveats = append(d.Findings, note...), len(note)
	return d
}

// isStartUp reports whether a case says nothing of any solution that was compared.
func isStartUp(list []tally.Measurement) bool {
	compared := slices.DeleteFunc(slices.Clone(list), func(m tally.Measurement) bool {
		return m.Comparison == nil || m.Comparison.Outcome == result.Failed
	})
	return len(compared) > 0 && !slices.ContainsFunc(compared, func(m tally.Measurement) bool { return !m.Comparison.StartUp })
}

// regressionSentence gives the outcome of a comparison with a revision.
func regressionSentence(r *result.Run) doc.Sentence {
	if r.Timing == nil || r.Timing.Margin <= 0 {
		return nil
	}
	margin := words.Decimal(100*r.Timing.Margin, 1) + "%"
	switch {
	case r.Timing.Regressed:
		return doc.Sentence{doc.Bad("✗ Slower than before by more than " + margin + ".")}
	case r.Interrupted:
		return nil
	}
	return doc.Sentence{doc.Good("✓ No slowdown of more than " + margin + " was found.")}
}

func languageNote(p *result.Problem, comparisons []*result.Comparison) []doc.Block {
	languages := map[string]string{}
	for _, s := range p.Solutions {
		languages[s.Name] = s.Language
	}
	var mixed []string
	for _, v := range comparisons {
		if a, b := languages[v.Solution], languages[v.Baseline]; a != b && a != "" && b != "" {
			mixed = append(mixed, v.Solution+" is in "+a+" and "+v.Baseline+" in "+b)
		}
	}
	if len(mixed) == 0 {
		return nil
	}
	return notes("the languages differ, so this compares more than algorithms: " + strings.Join(mixed, "; ") + ".")
}

// finding is a comparison's outcome in brief: "13× faster". A ratio that is only
// a bound follows atLeast.
func (m meter) finding(v *result.Comparison, atLeast string) doc.Span {
	switch {
	case v == nil:
		return doc.Span{}
	case v.Outcome == result.Failed:
		return doc.Bad("failed")
	case v.Outcome == result.Undecided || v.Ratio <= 0:
		return doc.Faint(string(v.Outcome))
	}
	var speed string
	switch factor := max(v.Ratio, 1/v.Ratio); {
	case v.Bound == "":
		speed = words.Ratio(v.Ratio, m.less, m.more)
	case factor < 1.01:
		// "At least 1× slower" would say no more.
		speed = string(v.Outcome)
	default:
		speed = atLeast + words.FactorAtLeast(factor) + "× " + string(v.Outcome)
	}
	if v.Outcome == result.Faster {
		return doc.Good(speed)
	}
	return doc.Warn(speed)
}

// interval words the ends of a ratio's interval in the terms of its finding.
func interval(v *result.Comparison) string {
	switch {
	case !tally.HasInterval(v):
		return ""
	case v.High-v.Low < 0.01 && v.Ratio > 0.9 && v.Ratio < 1.1:
		return fmt.Sprintf("%+.1f%% to %+.1f%%", 100*(v.Low-1), 100*(v.High-1))
	case v.Outcome != result.Undecided && v.High/v.Low < 1.005:
		return "" // both ends would read as the ratio does
	case v.Outcome == result.Faster:
		return words.Factor(1/v.High) + "–" + words.Factor(1/v.Low) + "×"
	case v.Outcome == result.Slower:
		return words.Factor(v.Low) + "–" + words.Factor(v.High) + "×"
	}
	return fmt.Sprintf("%+.0f%% to %+.0f%%", 100*(v.Low-1), 100*(v.High-1))
}

// sentence says how a solution compares with its baseline.
func (m meter) sentence(v *result.Comparison, totals []tally.Measurement) doc.Sentence {
	name := doc.Strong(v.Solution)
	var caveats string
	if ends := interval(v); ends != "" {
		caveats = " (95% interval: " + ends + ")"
	}
	if v.StartUp {
		caveats += ", but most of the time is start-up"
	}
	switch v.Outcome {
	case result.Failed:
		var causes []string
		for _, total := range totals {
			if (total.Solution.Name == v.Solution || total.Solution.Name == v.Baseline) && !tally.Timed(total.Cost.Verdict) {
				causes = append(causes, total.Solution.Name+" got "+string(total.Cost.Verdict))
			}
		}
		end := words.Join(": ", " against "+v.Baseline, strings.Join(causes, " and ")) + "."
		return doc.Sentence{name, doc.Plain(" is "), doc.Bad("not ranked"), doc.Plain(end)}
	case result.Faster, result.Slower:
		if v.Bound == result.AtMost {
			caveats += "; " + v.Baseline + " hit the cap"
		} else if v.Bound != "" {
			caveats += "; " + v.Solution + " hit the cap"
		}
		end := " than " + v.Baseline + caveats + "."
		if m.Measure == result.Instructions {
			return doc.Sentence{name, doc.Plain(" executes "), m.finding(v, ""), doc.Plain(" instructions" + end)}
		}
		return doc.Sentence{name, doc.Plain(" is "), m.finding(v, "at least "), doc.Plain(end)}
	}
	return doc.Sentence{name, doc.Plain(" and " + v.Baseline + " could not be told apart: undecided" + caveats + ".")}
}

// ratioChart shows one solution's ratios on the named cases, and on all together.
func (m meter) ratioChart(total *result.Comparison, names []string, byCase measurements) doc.RatioChart {
	chart := doc.RatioChart{Solution: total.Solution, Baseline: total.Baseline}
	add := func(label string, v *result.Comparison) {
		chart.Rows = append(chart.Rows, doc.RatioRow{
			Label: label, Finding: m.finding(v, "≥"), Interval: interval(v),
			Ratio: v.Ratio, Low: v.Low, High: v.High, Bound: v.Bound != "",
		})
	}
	for _, name := range names[:min(len(names), maxChartRows)] {
		for _, x := range byCase[name] {
			if v := x.Comparison; v != nil && v.Solution == total.Solution && v.Ratio > 0 {
				add(name, v)
			}
		}
	}
	add("all cases", total)
	return chart
}
