package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"batchjudge/judge/internal/problem"
)

// This file chooses the sizes where a problem states none.

const (
	// Below smallSize the cost may be exponential, and the steps are short: shortest
	// while start-up hides how steep it is.
	smallSize            = 64
	blindStep, smallStep = 1.12, 1.3
	step, mostStep       = 2.0, 2.5
	// rise is the factor in cost that a step aims for, and widestRise that which gets a size in between.
	rise, widestRise = 2.2, 8
	mostInserted     = 6
	leastOverStartUp = 8
	// The sizes stop short of the limit at any of these.
	largestSize     = 1 << 40
	largestInput    = 32 * problem.MiB
	slowestToMake   = 5 * time.Second
	flatSizesKept   = 2
	leastSizesShown = 6
)

// chooseSizes makes the first pass, from size 1 until each solution is over its limit.
func (s *scaling) chooseSizes(ctx context.Context) error {
	var refusal error
	for size := 1; size <= largestSize && ctx.Err() == nil; size = s.nextSize(size) {
		column := s.insert(size)
		if len(s.due(column)) == 0 {
			s.remove(column, column+1)
			break
		}
		made, err := s.measure(ctx, 1, column)
		if err != nil {
			s.remove(column, column+1)
			// A generator may have a least size.
			if refusal = cmp.Or(refusal, err); len(s.sizes) == 0 && size < smallSize {
				continue
			}
			if len(s.sizes) == 0 {
				return refusal
			}
			if ctx.Err() == nil {
				s.doubt("the sizes stop at %d: %v.", size, err)
			}
			break
		}
		if made.bytes > largestInput || made.took > slowestToMake {
			s.doubt("the sizes stop at %d, where an input is %v and takes %.1f s to make.", size, made.bytes, made.took.Seconds())
			break
		}
	}
	s.fillGaps(ctx)
	// From the top, since noise makes some small size stand out.
	flat := len(s.sizes)
	for flat > 0 && slices.ContainsFunc(s.table, func(r *row) bool { return s.standsOut(r, flat-1) }) {
		flat--
	}
	s.remove(0, max(0, min(flat-flatSizesKept, len(s.sizes)-leastSizesShown)))
	return nil
}

// floor is a solution's start-up or, if it has none to go by, its first run at the least size.
func (s *scaling) floor(r *row) float64 {
	if cost, measured := s.startUps[r]; measured || len(r.cells[0].runs) == 0 {
		return cpuOf(cost)
	}
	return cpuOf(r.cells[0].runs[0])
}

// net is the time beyond start-up of a solution's latest run at a size.
func (s *scaling) net(r *row, column int) float64 {
	return cpuOf(r.cells[column].latest) - s.floor(r)
}

// standsOut reports whether a run took clearly more than start-up, or failed.
func (s *scaling) standsOut(r *row, column int) bool {
	return r.cells[column].failed() || s.net(r, column) > max(0.5, s.floor(r)/2)
}

// nextSize goes by the steepest of the solutions that still run.
func (s *scaling) nextSize(size int) int {
	factor, last := step, len(s.sizes)-1
	if last > 0 {
		factor = mostStep
		for _, r := range s.due(last) {
			if !s.standsOut(r, last) || !s.standsOut(r, last-1) {
				if factor = min(factor, step); size < smallSize {
					factor = min(factor, blindStep)
				}
				continue
			}
			exponent := math.Log(s.net(r, last)/s.net(r, last-1)) / math.Log(float64(size)/float64(s.sizes[last-1]))
			factor = min(factor, math.Pow(rise, 1/max(exponent, 0.1)))
		}
	}
	if size < smallSize {
		factor = min(factor, smallStep)
	}
	return max(size+1, round(float64(size)*factor))
}

// round keeps two digits.
func round(size float64) int {
	unit := math.Pow(10, max(0, math.Floor(math.Log10(size))-1))
	return int(math.Round(size/unit) * unit)
}

// fillGaps adds sizes where a step turned out too long.
func (s *scaling) fillGaps(ctx context.Context) {
	for inserted, i := 0, 1; i < len(s.sizes) && inserted < mostInserted && ctx.Err() == nil; {
		middle := round(math.Sqrt(float64(s.sizes[i-1]) * float64(s.sizes[i])))
		leaps := slices.ContainsFunc(s.table, func(r *row) bool {
			return !wrong(r.cells[i].latest.Verdict) && s.net(r, i) > widestRise*max(s.net(r, i-1), 0.5, s.floor(r)/2)
		})
		if !leaps || middle <= s.sizes[i-1] || middle >= s.sizes[i] {
			i++
			continue
		}
		inserted++
		if _, err := s.measure(ctx, 1, s.insert(middle)); err != nil {
			s.remove(i, i+1)
			return
		}
	}
}

// insert adds a size, and returns its column.
func (s *scaling) insert(size int) int {
	column, _ := slices.BinarySearch(s.sizes, size)
	s.sizes = slices.Insert(s.sizes, column, size)
	for _, r := range s.table {
		r.cells = slices.Insert(r.cells, column, cell{})
	}
	return column
}

func (s *scaling) remove(from, to int) {
	s.sizes = slices.Delete(s.sizes, from, to)
	for _, r := range s.table {
		r.cells = slices.Delete(r.cells, from, to)
	}
}

// isLast reports whether a solution need run on no larger size: it is over its
// limit, and far enough from start-up to show a law.
func (s *scaling) isLast(r *row, c cell) bool {
	return len(c.runs) > 0 && cpuOf(c.runs[0]) > max(float64(c.latest.TimeLimit), leastOverStartUp*s.floor(r))
}
