package experiment

import (
	"cmp"
	"math"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A point is the median cost at one size. Both are positive.
type point struct {
	size, cost float64
	// noise is the standard error of cost, as a fraction of it.
	noise float64
	runs  int
}

// leastNoise stands for what seeds cannot show, such as the effect of caches.
const leastNoise = 0.03

func pointOf(size int, values []float64) point {
	cost := median(values)
	deviation := median(each(values, func(v float64) float64 { return math.Abs(v/cost - 1) }))
	// For normal noise, σ is 1.48 median deviations, and a median's error 1.25 σ/√n.
	return point{float64(size), cost, math.Hypot(leastNoise, 1.48*1.25*deviation/math.Sqrt(float64(len(values)))), len(values)}
}

// unknownNoise is assumed of a time with too few runs to show its own.
const unknownNoise = 0.15

// pooled gives each point at least the typical noise. A few runs may agree by
// chance, and such a point would then pick the law by itself.
func pooled(points []point, timed bool) []point {
	typical := median(each(points, func(p point) float64 { return p.noise }))
	return each(points, func(p point) point {
		if p.noise = max(p.noise, typical); timed && p.runs < 3 {
			p.noise = max(p.noise, unknownNoise)
		}
		return p
	})
}

// A curve is startUp + top × exp(rate × (x − right)), where x is the size for an
// exponential and its logarithm for a power law.
type curve struct {
	model                     result.Model
	startUp, top, rate, right float64
	// misfit is χ², the sum of the squared errors in units of each point's noise.
	misfit float64
}

func (c curve) x(size float64) float64 {
	if c.model == result.Power {
		return math.Log(size)
	}
	return size
}

func (c curve) shape(size float64) float64 { return math.Exp(c.rate * (c.x(size) - c.right)) }
func (c curve) at(size float64) float64    { return c.startUp + c.top*c.shape(size) }

// sizeAt is the inverse of at. It is NaN for a cost below start-up.
func (c curve) sizeAt(cost float64) float64 {
	x := c.right + math.Log((cost-c.startUp)/c.top)/c.rate
	if c.model == result.Power {
		return math.Exp(x)
	}
	return x
}

// parameter is the exponent or the base.
func (c curve) parameter() float64 {
	if c.model == result.Power {
		return c.rate
	}
	return math.Exp(c.rate)
}

// fitted finds top and startUp for the curve's rate, by weighted least squares.
// Start-up is never negative, which would let any law mimic another.
func (c curve) fitted(points []point, startUp bool) curve {
	var w, g, y, gg, gy float64
	for _, p := range points {
		weight, shape := 1/(p.cost*p.noise*p.cost*p.noise), c.shape(p.size)
		w, g, y, gg, gy = w+weight, g+weight*shape, y+weight*p.cost, gg+weight*shape*shape, gy+weight*shape*p.cost
	}
	c.top = (w*gy - g*y) / (w*gg - g*g)
	if c.startUp = (y - c.top*g) / w; !startUp || !(c.startUp > 0 && c.top > 0) {
		c.startUp, c.top = 0, gy/gg
	}
	for _, p := range points {
		miss := (c.at(p.size)/p.cost - 1) / p.noise
		c.misfit += miss * miss
	}
	return c
}

// The rates tried are those at which the cost rises by e^leastRise to
// e^mostRise over the sizes, in steps of riseStep.
const leastRise, mostRise, riseStep = 0.1, 60, 1.001

// mostExponent bounds a power law. Over a few sizes, one with a larger exponent is
// hard to tell from an exponential, and no algorithm that is run has such.
const mostExponent = 8

// profile returns the best curve at each rate, ascending, and the best of all. The
// anchor, if there is one, is the cost at size zero.
func profile(model result.Model, points, anchor []point, startUp bool) (curves []curve, best curve) {
	c := curve{model: model}
	c.right = c.x(points[len(points)-1].size)
	for rise := leastRise; rise < mostRise; rise *= riseStep {
		if c.rate = rise / (c.right - c.x(points[0].size)); model == result.Power && c.rate > mostExponent && len(curves) > 0 {
			break
		}
		curves = append(curves, c.fitted(slices.Concat(anchor, points), startUp))
	}
	return curves, slices.MinFunc(curves, func(a, b curve) int { return cmp.Compare(a.misfit, b.misfit) })
}

const (
	// Costs must rise by leastGrowth before they say anything of a law.
	leastGrowth = 2
	// A curve that misses a typical point by more than worstMiss does not fit.
	worstMiss = 0.2
	// A curve whose χ² is within plausible of the best lies in the 95% interval.
	// It would be 3.84 if the noise were known; this allows for its estimate.
	plausible = 5
	// An interval whose ends differ by a factor of widest in rate says nothing.
	widest = 2
	// startUpNoise is that of a measured start-up, whose input is not like the others.
	startUpNoise = 0.08
	// Noise above so many times the least could be lowered by more runs.
	noticeable = 1.15
)

// A startUp is the part of a cost that does not depend on the size.
type startUp struct {
	// exists is unset for a counter, and timed set for CPU time.
	exists, timed bool
	// measured is the cost on an empty input, or zero if that is unknown.
	measured float64
}

// A law is what grow found. Its curve is nil if it is unclear.
type law struct {
	result.Growth
	curve *curve
	// noisy is set if more runs might make it clear.
	noisy bool
}

// fitBoth returns the better law's curves and its best one, and the best of the other law.
func fitBoth(points, anchor []point, startUp bool) (curves []curve, best, rival curve) {
	curves, best = profile(result.Power, points, anchor, startUp)
	others, rival := profile(result.Exponential, points, anchor, startUp)
	if rival.misfit < best.misfit {
		return others, rival, best
	}
	return curves, best, rival
}

// grow picks the law that the points follow.
func grow(points []point, base startUp) law {
	noisy := false
	unclear := func(reason string) law {
		return law{Growth: result.Growth{Model: result.Unclear, Reason: reason}, noisy: noisy}
	}
	n := len(points)
	switch {
	case n < 3:
		return unclear("it takes three sizes")
	case points[n-1].cost < leastGrowth*points[0].cost:
		return unclear("it hardly grows; try larger sizes")
	}
	points = pooled(points, base.timed)
	noisy = slices.ContainsFunc(points, func(p point) bool { return p.noise > noticeable*leastNoise })
	curves, best, rival := fitBoth(points, nil, base.exists)
	if base.measured > 0 {
		anchor := point{cost: min(base.measured, points[0].cost), noise: startUpNoise}
		// A program may do a fixed amount of work only once it has its input, and then start-up must be fitted after all.
		if c, b, r := fitBoth(points, []point{anchor}, true); b.misfit < best.misfit+2*plausible {
			curves, best, rival, n = c, b, r, n+1
		}
	}
	free := n - 2
	if best.startUp > 0 {
		free--
	}
	// Where the points stray by more than their noise, the noise was understated.
	excess := max(1, best.misfit/float64(max(free, 1)))
	bar := best.misfit + plausible*excess
	curves = slices.DeleteFunc(curves, func(c curve) bool { return c.misfit > bar })
	low, high := curves[0], curves[len(curves)-1]
	switch {
	case levelsOff(points, best):
		return unclear("growth levels off")
	case typicalMiss(points, best) > worstMiss, rival.misfit <= bar && excess > plausible:
		return unclear("neither a power law nor an exponential fits")
	case high.rate > widest*low.rate:
		return unclear("too few sizes stand out from the noise; try larger ones")
	case rival.misfit <= bar:
		return unclear("a power law and an exponential both fit; try a wider range of sizes")
	}
	fit := &result.Fit{StartUp: best.startUp, Size: points[len(points)-1].size, Cost: best.top}
	g := result.Growth{Model: best.model, Parameter: best.parameter(), Low: low.parameter(), High: high.parameter(), Fit: fit}
	return law{Growth: g, curve: &best}
}

// levelsOff reports whether the last step rises by under half of what the curve
// does, as when a finite space of states runs out.
func levelsOff(points []point, c curve) bool {
	a, b := points[len(points)-2], points[len(points)-1]
	return math.Log(b.cost/a.cost)+2*math.Hypot(a.noise, b.noise) < math.Log(c.at(b.size)/c.at(a.size))/2
}

// typicalMiss is the root mean square of the log errors, weighted as in the fit.
func typicalMiss(points []point, c curve) float64 {
	var sum, weights float64
	for _, p := range points {
		miss := math.Log(c.at(p.size)/p.cost) / p.noise
		sum, weights = sum+miss*miss, weights+1/(p.noise*p.noise)
	}
	return math.Sqrt(sum / weights)
}

// farthest is the largest size that an extrapolation may name.
const farthest = 1e18

// crossing is the size at which the time reaches the limit: between two points
// if they straddle it, and otherwise by the curve, if any. The series ends at last.
func crossing(points []point, c *curve, limit float64, last result.ScalePoint) (size *float64, extrapolated bool) {
	i := slices.IndexFunc(points, func(p point) bool { return p.cost > limit })
	if i > 0 {
		a, b := points[i-1], points[i]
		if c != nil && c.sizeAt(limit) >= a.size && c.sizeAt(limit) <= b.size {
			return new(threeDigits(c.sizeAt(limit))), false
		}
		return new(threeDigits(a.size * math.Pow(b.size/a.size, math.Log(limit/a.cost)/math.Log(b.cost/a.cost)))), false
	}
	if c == nil {
		return nil, false
	}
	n := c.sizeAt(limit)
	if i < 0 {
		n = max(n, points[len(points)-1].size)
		if last.Verdict == problem.TLE && float64(last.CPU) > limit {
			n = min(n, float64(last.Size))
		}
	}
	if !(n > 0 && n < farthest) {
		return nil, false
	}
	return new(max(1, math.Round(threeDigits(n)))), true
}

// threeDigits drops what would claim a precision that no timing has.
func threeDigits(size float64) float64 {
	scale := math.Pow(10, math.Floor(math.Log10(size))-2)
	if scale < 1 {
		return math.Round(size/scale) / math.Round(1/scale)
	}
	return math.Round(size/scale) * scale
}
