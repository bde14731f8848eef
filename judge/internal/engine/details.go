package engine

import (
	"math"
	"slices"

	"batchjudge/judge/internal/result"
)

// A detailLevel says how much is kept of a run. Each includes those before it.
type detailLevel int

const (
	noDetail detailLevel = iota
	// excerpts keeps what fits in a report.
	excerpts
	// firstFailure also takes a quick look for the cause.
	firstFailure
	// fullDetail also saves the whole texts, and may cost another run, as to record
	// a dialogue.
	fullDetail
)

// maxDetailed bounds the failures of one solution that keep their detail.
const maxDetailed = 20

// A detailBudget gives detail to one solution's first failures, in the order of
// the cases, though they end in any order.
type detailBudget struct {
	// onlySolution is set when the problem has no other.
	onlySolution bool
	// failures lists those that are final and have detail, in order.
	failures        []int
	firstUnexpected int
}

func newDetailBudget(onlySolution bool) detailBudget {
	return detailBudget{onlySolution: onlySolution, firstUnexpected: math.MaxInt}
}

// level keeps whatever could turn out to be among the first failures.
func (b *detailBudget) level(i int, res result.Case) detailLevel {
	earlier, _ := slices.BinarySearch(b.failures, i)
	switch {
	case !res.Verdict.Failed():
		return noDetail
	case res.Unexpected && i < b.firstUnexpected, earlier == 0 && b.onlySolution:
		return fullDetail
	case earlier == 0:
		return firstFailure
	case earlier < maxDetailed:
		return excerpts
	}
	return noDetail
}

// record takes a final result. A TLE that awaits its rerun may become AC, so it
// does not count towards the failures that keep detail.
func (b *detailBudget) record(i int, res result.Case) {
	if res.Unexpected {
		b.firstUnexpected = min(b.firstUnexpected, i)
	}
	if res.Detail != nil && res.Verdict.Failed() {
		at, _ := slices.BinarySearch(b.failures, i)
		b.failures = slices.Insert(b.failures, at, i)
	}
}

// trimDetails drops the detail that timing alone had kept.
func trimDetails(results []result.Case) {
	failures, sawUnexpected := 0, false
	for i := range results {
		res := &results[i]
		if !res.Verdict.Failed() {
			continue
		}
		failures++
		if failures > maxDetailed && (sawUnexpected || !res.Unexpected) {
			res.Detail = nil
		}
		sawUnexpected = sawUnexpected || res.Unexpected
	}
}
