package report

import (
	"maps"
	"slices"

	"batchjudge/judge/internal/result"
)

const cpuMetric = "cpu"

func allPoints(series []result.ScaleSeries) (points []result.ScalePoint) {
	for _, s := range series {
		points = append(points, s.Points...)
	}
	return points
}

func pointCounts(pt result.ScalePoint) result.Counts { return pt.Counts }

func (c *composer) scale(p *result.Problem) document {
	series := c.run.Scaling
	counters := tableCounters(allPoints(series), pointCounts)
	d := document{body: []block{scaleTable(series, counters), growthTable(c.run.Growth)}}
	for _, metric := range append([]string{cpuMetric}, counters...) {
		d.body = append(d.body, c.plot(func() Plot { return growthPlot(c.run, p, metric) }))
	}
	// Where time is unclear, the counters may be all that was found.
	unclear := map[string]bool{}
	for _, g := range c.run.Growth {
		if g.Metric == cpuMetric {
			d.findings, unclear[g.Solution] = append(d.findings, growthSentence(g)), g.Model == result.Unclear
		} else if unclear[g.Solution] && g.Model != result.Unclear && slices.Contains(counters, g.Metric) {
			d.findings = append(d.findings, sentence{strong.of(g.Solution), plain.of(": " + g.Metric + " grows as "), strong.of(law(g)), plain.of(".")})
		}
	}
	return d
}

func scaleTable(series []result.ScaleSeries, counters []string) (t table) {
	seen := map[int]bool{}
	for _, pt := range allPoints(series) {
		seen[pt.Size] = true
	}
	sizes := slices.Sorted(maps.Keys(seen))
	t.add("size", numbersOf(sizes, func(n int) span { return strong.of(number(n)) }))
	for _, s := range series {
		points := make([]result.ScalePoint, len(sizes))
		for _, pt := range s.Points {
			i, _ := slices.BinarySearch(sizes, pt.Size)
			points[i] = pt
		}
		columns := []column{
			numbersOf(points, func(pt result.ScalePoint) span { return cappedTime(pt.Verdict, pt.CPU) }),
			numbersOf(points, func(pt result.ScalePoint) span { return faint.of(when(pt.Memory > 0, mebibytes(pt.Memory))) }),
		}
		for _, name := range counters {
			columns = append(columns, numbersOf(points, func(pt result.ScalePoint) span { return namedCounter(pt.Counts, name) }))
		}
		t.add(s.Solution, columns...)
	}
	return t
}

// law is a growth law as a formula in the size n.
func law(g result.Growth) string {
	switch g.Model {
	case result.Power:
		return "n^" + decimal(g.Parameter, 2)
	case result.Exponential:
		return decimal(g.Parameter, 2) + "^n"
	}
	return string(result.Unclear)
}

func growthTable(list []result.Growth) (t table) {
	t.add("solution", columnOf(list, func(g result.Growth) span { return plain.of(g.Solution) }))
	t.add("cost", columnOf(list, func(g result.Growth) span { return plain.of(metricName(g.Metric)) }))
	t.add("grows as", columnOf(list, func(g result.Growth) span { return either(g.Model == result.Unclear, faint, strong).of(law(g)) }))
	t.add("95% interval", notesOf(list, func(g result.Growth) span {
		return faint.of(either(g.Model == result.Unclear, g.Reason, decimal(g.Low, 2)+" to "+decimal(g.High, 2)))
	}))
	return t
}

func metricName(metric string) string { return either(metric == cpuMetric, "CPU time", metric) }

func growthSentence(g result.Growth) sentence {
	s := sentence{strong.of(g.Solution), plain.of(": time grows as "), strong.of(law(g))}
	if g.Model == result.Unclear {
		s = sentence{strong.of(g.Solution), plain.of(joined(" ", ": how time grows is unclear", bracketed(g.Reason)))}
	}
	if g.Crossing != nil {
		s = append(s, plain.of(either(g.Model == result.Unclear, "; it", " and")+" reaches the limit near size "),
			strong.of(significant(*g.Crossing, 2)), plain.of(when(g.Extrapolated, " (extrapolated)")))
	}
	return append(s, plain.of("."))
}
