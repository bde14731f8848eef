package tally

import (
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A Student has one result, or nil, for each problem of the run.
type Student struct {
	Name    string
	Results []*result.Solution
	Total   float64
	// Unfinished is set if any of the results is.
	Unfinished bool
}

// Students lists the students in the order in which they first appear.
func Students(r *result.Run) []*Student {
	var list []*Student
	byName := map[string]*Student{}
	for i, p := range r.Problems {
		for j := range p.Solutions {
			s := &p.Solutions[j]
			student := byName[s.Student]
			if student == nil {
				student = &Student{Name: s.Student, Results: make([]*result.Solution, len(r.Problems))}
				byName[s.Student] = student
				list = append(list, student)
			}
			student.Results[i] = s
			student.Total += s.Score
			student.Unfinished = student.Unfinished || Unfinished(r, s)
		}
	}
	return list
}

// WhyNotJudged says why a student's file was not judged on its cases, or returns
// "" if it was.
func WhyNotJudged(s *result.Solution) string {
	switch {
	case s.Verdict == problem.CE || s.Verdict == problem.JE:
		return Of(s).Headline()
	case len(s.Cases) == 0:
		return words.FirstLine(s.Message)
	}
	return ""
}
