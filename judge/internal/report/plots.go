package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A Plot is a picture that can stand alone as a file or sit in a page.
type Plot struct {
	// Name is a safe file name that ends in ".svg", and is no other Plot's.
	Name string
	SVG  string
}

// Plots returns the pictures of the Run's HTML page.
func Plots(r *result.Run) (plots []Plot) {
	taken := map[string]bool{}
	var collect func([]block)
	collect = func(blocks []block) {
		for _, b := range blocks {
			if s, ok := b.(section); ok {
				collect(s.body)
			} else if p, ok := b.(Plot); ok && p.SVG != "" {
				name := fileName(p.Name)
				for n := len(plots) + 1; taken[name]; n++ {
					name = fileName(p.Name) + "-" + strconv.Itoa(n)
				}
				taken[name] = true
				plots = append(plots, Plot{name + ".svg", p.SVG})
			}
		}
	}
	collect(compose(r, pageScope).body)
	return plots
}

// fileName keeps letters and digits, in one case since some disks ignore it.
func fileName(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text.Clip(s, 120)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
}

const plotRows = 30

func timeTick(ms float64) string { return duration(result.Millis(ms)) }

// timesPlot has a dot for each case, and a stroke for each limit.
func timesPlot(p *result.Problem, list []*outcome) Plot {
	list = slices.DeleteFunc(slices.Clone(list), func(o *outcome) bool { return o.runs == 0 })
	if len(list) == 0 || len(list) > plotRows {
		return Plot{}
	}
	var values []float64
	for _, o := range list {
		for _, k := range o.Cases {
			values = append(values, float64(k.CPU), float64(k.TimeLimit))
		}
	}
	plot := newRowPlot(values)
	for _, o := range list {
		y := plot.row(fullName(o.Solution), "")
		// Thousands of cases fall on a few hundred places.
		type mark struct {
			x      int
			colour string
		}
		drawn := map[mark]bool{}
		fresh := func(x float64, colour string) bool {
			m := mark{int(x / 2), colour}
			seen := drawn[m]
			drawn[m] = true
			return !seen
		}
		for _, k := range pointers(o.Cases) {
			if !ran(k) {
				continue
			}
			if x := plot.at(float64(k.TimeLimit)); fresh(x, "") {
				plot.line(x, y-8, x, y+8, "currentColor", 2, .8)
			}
			if x, colour := plot.at(float64(k.CPU)), toneColour[caseVerdict(k).tone]; fresh(x, colour) {
				plot.dot(x, y, colour, false, k.Name+": "+string(k.Verdict)+", "+millis(k.CPU))
			}
		}
	}
	return plot.finish("times "+p.ID, "CPU time of each case (●) and its limit (|)", timeTick)
}

// ratioPlot shows one solution's ratios to its baseline, with their intervals.
func ratioPlot(all *result.Comparison, names []string, byCase map[string][]measurement) Plot {
	var rows []*result.Comparison
	for _, name := range names[:min(len(names), plotRows)] {
		for _, m := range byCase[name] {
			if v := m.versus; v != nil && v.Solution == all.Solution && v.Ratio > 0 && len(names) > 1 {
				rows = append(rows, v)
			}
		}
	}
	rows = append(rows, all)
	values := []float64{1}
	for _, v := range rows {
		values = append(values, v.Ratio, v.Low, v.High)
	}
	plot := newRowPlot(values)
	for _, v := range rows {
		y, colour := plot.row(either(v == all, "all cases", v.Case), finding(v).text), toneColour[finding(v).tone]
		if interval(v) != "" {
			plot.line(plot.at(v.Low), y, plot.at(v.High), y, colour, 2, 1)
		}
		plot.line(plot.at(1), y-7, plot.at(1), y+7, "currentColor", 1.5, .7)
		if v.Ratio > 0 {
			plot.line(plot.at(1), y, plot.at(v.Ratio), y, colour, 8, .25)
			plot.dot(plot.at(v.Ratio), y, colour, v.Bound != "", joined(" ", finding(v).text, bracketed(interval(v))))
		}
	}
	return plot.finish("ratio "+all.Solution, all.Solution+" against "+all.Baseline+", with 95% intervals", func(ratio float64) string {
		return either(ratio == 1, "same", times(ratio, "faster", "slower"))
	})
}

// sweepPlot shows each solution's verdict along an axis of limits.
func sweepPlot(p *result.Problem, l *result.Limits) Plot {
	var values []float64
	for _, limit := range l.Sweep {
		values = append(values, float64(limit))
	}
	for _, n := range l.Needs {
		values = append(values, float64(n.Limit))
	}
	plot := newRowPlot(values)
	for _, n := range pointers(l.Needs) {
		y, x := plot.row(n.Solution, needed(n)), plot.at(float64(n.Limit))
		plot.line(plot.start, y, x, y, amber, 8, .8)
		plot.line(x, y, plot.end, y, either(n.Capped, grey, either(n.Verdict.Passed(), green, red)), 8, either(n.Capped, .3, .8))
	}
	title := "TLE (amber) and passing (green), by time limit"
	if l.Pass != nil && l.Fail != nil && l.Pass.Limit < l.Fail.Limit {
		from, to := plot.at(float64(l.Pass.Limit)), plot.at(float64(l.Fail.Limit))
		plot.line((from+to)/2, titleRoom, (from+to)/2, plot.bottom, blue, to-from, .12)
	}
	if s := l.Suggested; s != nil {
		x := plot.at(float64(*s))
		plot.line(x, titleRoom, x, plot.bottom, blue, 2, 1)
		plot.label(min(max(x, 70), plotWidth-70), plot.bottom+13, "middle", plotWidth, strong.of("suggested: "+duration(*s)))
		plot.bottom += 18
	}
	return plot.finish("limits "+p.ID, title, timeTick)
}

// growthPlot draws one cost against size. Sizes are on a logarithmic axis too
// unless a law is exponential, so that the law in question is a straight line.
func growthPlot(r *result.Run, p *result.Problem, metric string) Plot {
	const left, bottom = 76, 250
	cost := func(pt result.ScalePoint) float64 {
		return either(timed(pt.Verdict), either(metric == cpuMetric, float64(pt.CPU), float64(pt.Counts[metric])), 0)
	}
	costs := []float64{either(metric == cpuMetric, float64(p.TimeLimit), 0)}
	seen := map[float64]bool{}
	for _, pt := range allPoints(r.Scaling) {
		costs, seen[float64(pt.Size)] = append(costs, cost(pt)), true
	}
	sizes := slices.Sorted(maps.Keys(seen))
	if len(sizes) < 2 {
		return Plot{}
	}
	laws := map[string]string{}
	x, y := logAxis(sizes, left, plotWidth-plotMargin), logAxis(costs, bottom, titleRoom)
	for _, g := range r.Growth {
		if g.Metric == metric {
			laws[g.Solution] = law(g)
			x.linear = x.linear || g.Model == result.Exponential
		}
	}
	if x.linear = x.linear || sizes[0] <= 0; x.linear {
		x.low, x.high, x.start, x.end = sizes[0], sizes[len(sizes)-1], x.start+plotMargin, x.end-plotMargin
	}
	var c canvas
	for _, size := range thin(sizes) {
		c.gridLine(x.at(size), titleRoom, x.at(size), bottom)
		c.label(x.at(size), bottom+16, "middle", plotWidth, faint.of(number(int64(size))))
	}
	for _, v := range y.ticks() {
		c.gridLine(left, y.at(v), plotWidth-plotMargin, y.at(v))
		c.label(left-6, y.at(v)+4, "end", plotWidth, faint.of(either(metric == cpuMetric, timeTick(v), significant(v, 3))))
	}
	if limit := costs[0]; limit > 0 {
		c.line(left, y.at(limit), plotWidth-plotMargin, y.at(limit), red, 1, 1)
		c.label(left+4, y.at(limit)+13, "start", plotWidth, faint.of("time limit"))
	}
	legend := float64(bottom + axisRoom)
	for i, s := range r.Scaling {
		colour := palette[i%len(palette)]
		points := slices.DeleteFunc(slices.Clone(s.Points), func(pt result.ScalePoint) bool { return cost(pt) <= 0 })
		for j, pt := range points {
			px, py := x.at(float64(pt.Size)), y.at(cost(pt))
			if j > 0 {
				c.line(x.at(float64(points[j-1].Size)), y.at(cost(points[j-1])), px, py, colour, 2, 1)
			}
			c.dot(px, py, colour, pt.Verdict == problem.TLE, s.Solution+" at "+number(pt.Size)+": "+significant(cost(pt), 3)+when(metric == cpuMetric, " ms"))
		}
		legend += 18
		c.line(left, legend-8, left+16, legend-8, colour, 3, 1)
		c.label(left+22, legend-4, "start", plotWidth-left-22, plain.of(joined(": ", s.Solution, laws[s.Solution])))
	}
	return c.plot("growth "+metric, metricName(metric)+" against size", legend+plotMargin/2)
}
