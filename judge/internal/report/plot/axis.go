package plot

import (
	"math"

	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// An axis maps the values from low to high onto the pixels from start to end.
type axis struct {
	low, high, start, end float64
	linear                bool
}

// logAxis spans the positive values, with a little to spare.
func logAxis(values []float64, start, end float64) axis {
	a := axis{low: math.Inf(1), start: start, end: end}
	for _, v := range values {
		if v > 0 {
			a.low, a.high = min(a.low, v), max(a.high, v)
		}
	}
	if a.high == 0 {
		a.low, a.high = 1, 1
	}
	spare := max(math.Pow(a.high/a.low, .05), 1.1)
	a.low, a.high = a.low/spare, a.high*spare
	return a
}

func (a axis) at(v float64) float64 {
	v = min(max(v, a.low), a.high)
	share := math.Log(v/a.low) / math.Log(a.high/a.low)
	if a.linear {
		share = (v - a.low) / (a.high - a.low)
	}
	return a.start + share*(a.end-a.start)
}

const maxTicks = 6

// ticks returns the densest series of round values that leaves room for labels.
func (a axis) ticks() (list []float64) {
	first, last := math.Floor(math.Log10(a.low)), math.Ceil(math.Log10(a.high))
	series := [][]float64{{1, 1.1, 1.25, 1.5, 2, 3, 4, 5, 6, 8, 9}, {1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1}}
	for _, steps := range series {
		list = nil
		for e := first; e <= last && e < first+40; e++ {
			for _, step := range steps {
				if v := step * math.Pow(10, e); v >= a.low && v <= a.high {
					list = append(list, v)
				}
			}
		}
		if len(list) <= maxTicks {
			break
		}
	}
	return thin(list)
}

// thin keeps at most maxTicks of the values, evenly spread.
func thin(values []float64) (kept []float64) {
	for i := 0; i < len(values); i += (len(values) + maxTicks - 1) / maxTicks {
		kept = append(kept, values[i])
	}
	return kept
}

func timeLabel(ms float64) string { return words.Limit(result.Millis(ms)) }
