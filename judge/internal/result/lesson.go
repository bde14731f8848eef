package result

import (
	"cmp"
	"slices"
)

// lessonOrder is that in which a lesson has its parts.
var lessonOrder = []string{"run", "compare", "limits", "scale", "profile", "stress"}

// isLesson reports whether the runs are more than verdicts to be merged.
func isLesson(runs []*Run) bool {
	return len(runs) > 1 && slices.ContainsFunc(runs, func(r *Run) bool { return r.Command != "run" && r.Command != "grade" })
}

// joinLesson makes one run of what several commands found of one problem.
func joinLesson(runs []*Run, names []string) (*Run, error) {
	const fix = "Give results of one problem, from run, compare, limits, scale, profile and stress"
	var id, source string
	for i, r := range runs {
		switch {
		case !slices.Contains(lessonOrder, r.Command) || r.Shard != nil || r.Revision != nil || len(r.Problems) == 0:
			return nil, refusal(fix, "%s cannot be joined to others", names[i])
		case r.Command == "run":
		case id != "" && r.Problems[0].ID != id:
			return nil, refusal(fix, "%s is about %s, but %s is about %s", names[i], r.Problems[0].ID, source, id)
		default:
			id, source = r.Problems[0].ID, names[i]
		}
	}
	lesson := newMerger(runs[0]).run
	lesson.Command = "lesson"
	for i, r := range runs {
		// A run of a whole workspace is cut down to the problem.
		at := slices.IndexFunc(r.Problems, func(p Problem) bool { return p.ID == id })
		if at < 0 {
			return nil, refusal(fix, "%s has nothing on %s", names[i], id)
		}
		part := *r
		part.Problems, part.Changes = r.Problems[at:at+1], nil
		lesson.Parts, lesson.Elapsed = append(lesson.Parts, &part), lesson.Elapsed+r.Elapsed
	}
	slices.SortStableFunc(lesson.Parts, func(a, b *Run) int {
		return cmp.Compare(slices.Index(lessonOrder, a.Command), slices.Index(lessonOrder, b.Command))
	})
	lesson.Problems = lesson.Parts[0].Problems
	return &lesson, nil
}
