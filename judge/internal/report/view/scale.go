package view

import (
	"slices"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// These are the metrics of a result.Growth that are not counters.
const cpuMetric, instructionsMetric = string(result.CPUTime), string(result.Instructions)

func scale(r *result.Run, room Room) doc.Document {
	points := tally.ScalePoints(r.Scaling)
	counters := tally.CounterNames(points, maxCounters, func(p result.ScalePoint) result.Counts { return p.Counts })
	var sizes []int
	for _, p := range points {
		sizes = append(sizes, p.Size)
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)

	d := doc.Document{Body: []doc.Block{scaleTable(r.Scaling, sizes, counters), growthTable(r.Growth)}}
	if room.Page {
		for _, metric := range append(slices.Compact([]string{string(meterOf(r).Measure), cpuMetric}), counters...) {
			d.Body = append(d.Body, growthChart(r, sizes, metric))
		}
	}
	// Where time is unclear, the counters may be all that was found.
	timeUnclear := map[string]bool{}
	for _, g := range r.Growth {
		switch {
		case g.Metric == instructionsMetric && meterOf(r).Measure == result.Instructions && g.Model != result.Unclear:
			d.Findings = append(d.Findings, append(growsAs(g, "the count of instructions"), doc.Plain(".")))
		case g.Metric == cpuMetric:
			d.Findings = append(d.Findings, timeGrowthSentence(g))
			timeUnclear[g.Solution] = g.Model == result.Unclear
		case timeUnclear[g.Solution] && g.Model != result.Unclear && slices.Contains(counters, g.Metric):
			d.Findings = append(d.Findings, append(growsAs(g, g.Metric), doc.Plain(".")))
		}
	}
	return d
}

func scaleTable(all []result.ScaleSeries, sizes []int, counters []string) doc.Table {
	var t doc.Table
	t.Add("size", doc.Numbers(sizes, func(n int) doc.Span { return doc.Strong(words.Number(n)) }))
	for _, series := range all {
		points := make([]result.ScalePoint, len(sizes))
		for _, p := range series.Points {
			i, _ := slices.BinarySearch(sizes, p.Size)
			points[i] = p
		}
		columns := []doc.Column{
			doc.Numbers(points, func(p result.ScalePoint) doc.Span { return cappedTime(p.Verdict, p.CPU) }),
			doc.Numbers(points, func(p result.ScalePoint) doc.Span {
				return doc.Faint(words.If(p.Memory > 0, words.Memory(p.Memory)))
			}),
		}
		columns = append(columns, doc.Numbers(points, func(p result.ScalePoint) doc.Span {
			return doc.Plain(words.If(p.Instructions > 0, words.Number(p.Instructions)+" instructions"))
		}))
		for _, name := range counters {
			value := func(p result.ScalePoint) doc.Span { return namedCounter(p.Counts, name) }
			columns = append(columns, doc.Numbers(points, value))
		}
		t.Add(series.Solution, columns...)
	}
	return t
}

// law gives a growth law as a formula in the size n.
func law(g result.Growth) string {
	switch g.Model {
	case result.Power:
		return "n^" + words.Decimal(g.Parameter, 2)
	case result.Exponential:
		return words.Decimal(g.Parameter, 2) + "^n"
	}
	return string(result.Unclear)
}

func metricLabel(metric string) string {
	if metric == cpuMetric {
		return "CPU time"
	}
	return metric
}

func growthTable(list []result.Growth) doc.Table {
	var t doc.Table
	t.Add("solution", doc.Texts(list, func(g result.Growth) doc.Span { return doc.Plain(g.Solution) }))
	t.Add("cost", doc.Texts(list, func(g result.Growth) doc.Span { return doc.Plain(metricLabel(g.Metric)) }))
	t.Add("grows as", doc.Texts(list, func(g result.Growth) doc.Span {
		if g.Model == result.Unclear {
			return doc.Faint(law(g))
		}
		return doc.Strong(law(g))
	}))
	t.Add("95% interval", doc.Notes(list, func(g result.Growth) doc.Span {
		if g.Model == result.Unclear {
			return doc.Faint(g.Reason)
		}
		return doc.Faint(words.Decimal(g.Low, 2) + " to " + words.Decimal(g.High, 2))
	}))
	return t
}

func growsAs(g result.Growth, cost string) doc.Sentence {
	return doc.Sentence{doc.Strong(g.Solution), doc.Plain(": " + cost + " grows as "), doc.Strong(law(g))}
}

func timeGrowthSentence(g result.Growth) doc.Sentence {
	s, joint := growsAs(g, "time"), " and"
	if g.Model == result.Unclear {
		unclear := words.Join(" ", ": how time grows is unclear", words.Brackets(g.Reason))
		s, joint = doc.Sentence{doc.Strong(g.Solution), doc.Plain(unclear)}, "; it"
	}
	if g.Crossing != nil {
		s = append(s, doc.Plain(joint+" reaches the limit near size "), doc.Strong(words.Significant(*g.Crossing, 2)))
		if g.Extrapolated {
			s = append(s, doc.Plain(" (extrapolated)"))
		}
	}
	return append(s, doc.Plain("."))
}

func growthChart(r *result.Run, sizes []int, metric string) doc.GrowthChart {
	chart := doc.GrowthChart{Metric: metric, Label: metricLabel(metric), IsTime: metric == cpuMetric}
	if chart.IsTime {
		chart.Limit = float64(r.Problems[0].TimeLimit)
	}
	for _, size := range sizes {
		chart.Sizes = append(chart.Sizes, float64(size))
	}
	laws := map[string]result.Growth{}
	for _, g := range r.Growth {
		if g.Metric == metric {
			laws[g.Solution] = g
			chart.Exponential = chart.Exponential || g.Model == result.Exponential
		}
	}
	for _, s := range r.Scaling {
		g, fitted := laws[s.Solution]
		series := doc.GrowthSeries{Solution: s.Solution, Law: words.If(fitted, law(g))}
		for _, p := range s.Points {
			cost := float64(p.Counts[metric])
			if chart.IsTime {
				cost = float64(p.CPU)
			} else if metric == instructionsMetric && p.Instructions > 0 {
				cost = float64(p.Instructions)
			}
			if cost > 0 && tally.Timed(p.Verdict) {
				point := doc.GrowthPoint{Size: p.Size, Cost: cost, Capped: p.Verdict == problem.TLE}
				series.Points = append(series.Points, point)
			}
		}
		if g.Fit != nil {
			series.Fit = g.At
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}
