package experiment

import (
	"fmt"
	"maps"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// series ends at the first size that did not pass.
func (s *scaling) series(r *row, cases []result.Case) result.ScaleSeries {
	series := result.ScaleSeries{Solution: text.Valid(r.solution.Name)}
	for i, c := range cases {
		if c.Verdict != problem.Skipped {
			series.Points = append(series.Points, result.ScalePoint{
				Size: s.sizes[i], Verdict: c.Verdict, CPU: c.CPU, Instructions: c.Instructions, Memory: c.Memory, Counts: c.Counts,
			})
		}
		if !c.Verdict.Passed() {
			break
		}
	}
	return series
}

// laws fits what is measured, then CPU time if that is another, and then each counter.
func (s *scaling) laws(r *row, series result.ScaleSeries, limit result.Millis) (laws []result.Growth) {
	counters := map[string]int64{}
	for _, p := range series.Points {
		maps.Copy(counters, p.Counts)
	}
	metrics := slices.Compact([]string{string(s.metric), string(result.CPUTime)})
	for _, metric := range metrics {
		delete(counters, metric)
	}
	last := series.Points[len(series.Points)-1]
	for _, metric := range append(metrics, slices.Sorted(maps.Keys(counters))...) {
		points, fit := s.fit(r, metric)
		g := fit.Growth
		if last.Verdict == problem.WA || last.Verdict == problem.PE {
			g = result.Growth{Model: result.Unclear, Reason: fmt.Sprintf("%s at size %d", last.Verdict, last.Size)}
		} else if metric == string(result.CPUTime) {
			g.Crossing, g.Extrapolated = crossing(points, fit.curve, float64(limit), last)
		}
		g.Solution, g.Metric = series.Solution, metric
		laws = append(laws, g)
	}
	return laws
}

// fit takes the sizes up to the first that did not pass.
func (s *scaling) fit(r *row, metric string) (points []point, _ law) {
	cost, base := func(c result.Case) float64 { return float64(c.Counts[metric]) }, startUp{}
	if m := result.Measure(metric); m == result.CPUTime || m == s.metric {
		cost, base = m.Of, startUp{exists: true, measured: m.Of(s.startUps[r]), timed: m == result.CPUTime}
	}
	for i, c := range r.cells {
		if !c.latest.Verdict.Passed() {
			break
		}
		if values := each(c.runs, cost); s.sizes[i] > 0 && median(values) > 0 {
			points = append(points, pointOf(s.sizes[i], values))
		}
	}
	return points, grow(points, base)
}
