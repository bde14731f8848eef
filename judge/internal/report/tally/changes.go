package tally

import "batchjudge/judge/internal/result"

// Losses lists the regressions that no verdict of the run shows: what is gone,
// or newly skipped.
func Losses(r *result.Run) []result.Change {
	if r.Changes == nil {
		return nil
	}
	var list []result.Change
	for _, change := range r.Changes.List {
		if change.Kind == result.Gone || change.Kind == result.NewlySkipped {
			list = append(list, change)
		}
	}
	return list
}
