package report

import "batchjudge/judge/internal/result"

// A student has one result, or nil, for each problem of the Run.
type student struct {
	name    string
	results []*result.Solution
	total   float64
}

// studentsOf lists the students in the order in which they first appear.
func studentsOf(r *result.Run) []*student {
	var list []*student
	byName := map[string]*student{}
	for i, p := range r.Problems {
		for _, s := range pointers(p.Solutions) {
			st := byName[s.Student]
			if st == nil {
				st = &student{name: s.Student, results: make([]*result.Solution, len(r.Problems))}
				byName[s.Student] = st
				list = append(list, st)
			}
			st.results[i] = s
			st.total += s.Score
		}
	}
	return list
}
