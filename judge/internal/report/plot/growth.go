package plot

import (
	"math"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
)

// The left and bottom edges of the area that holds the curves.
const curvesLeft, curvesBottom = 76, 250

var palette = [...]string{blue, "#e8833a", green, "#a371f7", "#db61a2", "#20a9b0", amber, grey}

// growth draws a curve for each solution, and a legend below.
func growth(chart document.GrowthChart) string {
	var c canvas
	x, y := growthAxes(chart)
	for _, size := range thin(chart.Sizes) {
		c.line(x.at(size), titleRoom, x.at(size), curvesBottom, gridPen)
		c.label(x.at(size), curvesBottom+16, "middle", width, document.Faint(words.Number(int64(size))))
	}
	for _, cost := range y.ticks() {
		label := words.Significant(cost, 3)
		if chart.IsTime {
			label = timeLabel(cost)
		}
		c.line(curvesLeft, y.at(cost), width-margin, y.at(cost), gridPen)
		c.label(curvesLeft-6, y.at(cost)+4, "end", width, document.Faint(label))
	}
	if chart.Limit > 0 {
		c.line(curvesLeft, y.at(chart.Limit), width-margin, y.at(chart.Limit), pen{red, 1, 1})
		c.label(curvesLeft+4, y.at(chart.Limit)+13, "start", width, document.Faint("time limit"))
	}
	legend := float64(curvesBottom + axisRoom)
	for i, s := range chart.Series {
		colour := palette[i%len(palette)]
		var lastX, lastY float64
		for j, point := range s.Points {
			pointX, pointY := x.at(float64(point.Size)), y.at(point.Cost)
			if j > 0 && s.Fit == nil {
				c.line(lastX, lastY, pointX, pointY, pen{colour, 2, 1})
			}
			cost := words.Significant(point.Cost, 3) + words.If(chart.IsTime, " ms")
			c.dot(pointX, pointY, colour, point.Capped, s.Solution+" at "+words.Number(point.Size)+": "+cost)
			lastX, lastY = pointX, pointY
		}
		if s.Fit != nil && len(s.Points) > 1 {
			fittedCurve(&c, s, x, y, pen{colour, 2, 0.7})
		}
		legend += 18
		c.line(curvesLeft, legend-8, curvesLeft+16, legend-8, pen{colour, 3, 1})
		c.label(curvesLeft+22, legend-4, "start", width-curvesLeft-22, document.Plain(words.Join(": ", s.Solution, s.Law)))
	}
	return c.finish(chart.Label+" against size", legend+margin/2)
}

// fittedCurve spans the sizes that were measured, as far as it stays on the chart.
func fittedCurve(c *canvas, s document.GrowthSeries, x, y axis, p pen) {
	const steps = 32
	least, most := float64(s.Points[0].Size), float64(s.Points[len(s.Points)-1].Size)
	at := func(step int) (float64, float64) {
		size := least + (most-least)*float64(step)/steps
		if !x.linear {
			size = least * math.Pow(most/least, float64(step)/steps)
		}
		return x.at(size), y.at(s.Fit(size))
	}
	for step := range steps {
		fromX, fromY := at(step)
		if toX, toY := at(step + 1); toY >= titleRoom && fromY <= curvesBottom {
			c.line(fromX, fromY, toX, toY, p)
		}
	}
}

// growthAxes makes the law a straight line: both axes are logarithmic for a
// power, and only that of the costs for an exponential.
func growthAxes(chart document.GrowthChart) (x, y axis) {
	costs := []float64{chart.Limit}
	for _, s := range chart.Series {
		for _, point := range s.Points {
			costs = append(costs, point.Cost)
		}
	}
	y = logAxis(costs, curvesBottom, titleRoom)
	least, most := chart.Sizes[0], chart.Sizes[len(chart.Sizes)-1]
	if chart.Exponential || least <= 0 {
		return axis{low: least, high: most, start: curvesLeft + margin, end: width - 2*margin, linear: true}, y
	}
	return logAxis(chart.Sizes, curvesLeft, width-margin), y
}
