package view

import (
	"fmt"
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
	var d doc.Document
	// With one case, its figures are the totals.
	var shown []string
	if names := tally.CaseNames(p); len(names) > 1 {
		shown = pick(names, room.Cases/2, func(name string) int { return int(1000 * byCase[name][0].Cost.CPU) })
		d.Body = []doc.Block{costsByCase(byCase, shown), andMore(len(names)-len(shown), "case", "")}
	}
	d.Body = append(d.Body, totalCosts(byCase[tally.AllCases]))
	var ranked []*result.Comparison
	for _, v := range pointers(r.Comparisons) {
		if v.Case != tally.AllCases {
			continue
		}
		d.Findings = append(d.Findings, comparisonSentence(v, byCase[tally.AllCases]))
		if v.Outcome != result.Failed {
			ranked = append(ranked, v)
		}
	}
	if room.Page {
		for _, v := range ranked {
			d.Body = append(d.Body, ratioChart(v, shown, byCase))
		}
	}
	d.Findings = append(d.Findings, regressionSentence(r))
	d.Findings = append(d.Findings, languageNote(p, ranked)...)
	return d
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
func finding(v *result.Comparison, atLeast string) doc.Span {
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
		speed = words.Ratio(v.Ratio, "faster", "slower")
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
	case v.Outcome == result.Faster:
		return words.Factor(1/v.High) + "–" + words.Factor(1/v.Low) + "×"
	case v.Outcome == result.Slower:
		return words.Factor(v.Low) + "–" + words.Factor(v.High) + "×"
	}
	return fmt.Sprintf("%+.0f%% to %+.0f%%", 100*(v.Low-1), 100*(v.High-1))
}

func comparisonSentence(v *result.Comparison, totals []tally.Measurement) doc.Sentence {
	name := doc.Strong(v.Solution)
	var caveats string
	if tally.HasInterval(v) {
		caveats = " (95% interval: " + interval(v) + ")"
	}
	if v.StartUp {
		caveats += ", but most of the time is start-up"
	}
	switch v.Outcome {
	case result.Failed:
		var causes []string
		for _, m := range totals {
			if (m.Solution.Name == v.Solution || m.Solution.Name == v.Baseline) && !tally.Timed(m.Cost.Verdict) {
				causes = append(causes, m.Solution.Name+" got "+string(m.Cost.Verdict))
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
		return doc.Sentence{name, doc.Plain(" is "), finding(v, "at least "), doc.Plain(end)}
	}
	return doc.Sentence{name, doc.Plain(" and " + v.Baseline + " could not be told apart: undecided" + caveats + ".")}
}

// ratioChart shows one solution's ratios on the named cases, and on all together.
func ratioChart(total *result.Comparison, names []string, byCase measurements) doc.RatioChart {
	chart := doc.RatioChart{Solution: total.Solution, Baseline: total.Baseline}
	add := func(label string, v *result.Comparison) {
		chart.Rows = append(chart.Rows, doc.RatioRow{
			Label: label, Finding: finding(v, "≥"), Interval: interval(v),
			Ratio: v.Ratio, Low: v.Low, High: v.High, Bound: v.Bound != "",
		})
	}
	for _, name := range names[:min(len(names), maxChartRows)] {
		for _, m := range byCase[name] {
			if v := m.Comparison; v != nil && v.Solution == total.Solution && v.Ratio > 0 {
				add(name, v)
			}
		}
	}
	add("all cases", total)
	return chart
}
