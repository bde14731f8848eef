package csv

import (
	"cmp"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// The titles that each kind of sheet always has. Counters or limits follow, and
// a grade's problems stand between its two parts.
const (
	caseTitles = "problem,solution,case,verdict,as_expected,message," +
		"cpu_ms,wall_ms,memory_kib,time_limit_ms,memory_limit_kib"
	comparisonTitles  = "case,solution,verdict,cpu_ms,memory_kib,baseline,outcome,bound,ratio,low,high"
	limitsTitles      = "solution,slowest_case,capped,needs_ms"
	scalingTitles     = "solution,verdict,size,cpu_ms,memory_kib"
	gradeTitlesBefore = "student"
	gradeTitlesAfter  = "total,notes"
)

const maxCounters = 64

func counterNames(r *result.Run) []string {
	var solutions []*tally.Solution
	for i := range r.Problems {
		solutions = append(solutions, tally.Solutions(&r.Problems[i])...)
	}
	return tally.CounterNames(solutions, maxCounters, func(s *tally.Solution) result.Counts { return s.Counters })
}

// cases has a row for each run. A problem that was not judged has a row without
// a case, and so has a solution whose cases do not say why it failed.
func (s sheet) cases(r *result.Run) {
	counters := counterNames(r)
	s.row(titles(caseTitles), texts(counters...))
	costs := func(c result.Case) []string {
		measured := figures(c.Ran(),
			float64(c.CPU), float64(c.Wall), float64(c.Memory), float64(c.TimeLimit), float64(c.MemoryLimit))
		return append(measured, counterCells(c.Counts, counters)...)
	}
	noCosts := costs(result.Case{})
	for _, p := range r.Problems {
		if p.Error != "" {
			s.row(texts(p.ID, "", "", string(problem.JE), "false", p.Error), noCosts)
		}
		for _, solution := range p.Solutions {
			name := solution.FullName()
			if tally.NeedsOwnRow(&solution) {
				asExpected := strconv.FormatBool(solution.AsExpected)
				s.row(texts(p.ID, name, "", string(solution.Verdict), asExpected, solution.Message), noCosts)
			}
			for _, c := range solution.Cases {
				s.row(texts(p.ID, name, c.Name, string(c.Verdict), strconv.FormatBool(!c.Unexpected), c.Message), costs(c))
			}
		}
	}
}

// grades leaves blank the scores that an interruption cut short, so that none
// is taken for a student's mark.
func (s sheet) grades(r *result.Run) {
	ids := make([]string, len(r.Problems))
	for i, p := range r.Problems {
		ids[i] = p.ID
		if p.Error != "" {
			ids[i] += " (not judged: " + words.FirstLine(p.Error) + ")"
		}
	}
	s.row(titles(gradeTitlesBefore), texts(ids...), titles(gradeTitlesAfter))
	for _, student := range tally.Students(r) {
		var scores, notes []string
		for i, solution := range student.Results {
			if solution == nil {
				scores = append(scores, "")
				continue
			}
			scores = append(scores, figures(!tally.Unfinished(r, solution), solution.Score)...)
			if note := gradeNote(r, solution); note != "" {
				notes = append(notes, r.Problems[i].ID+": "+note)
			}
		}
		total := figures(!student.Unfinished, student.Total)
		s.row(texts(student.Name), scores, total, texts(strings.Join(notes, words.Dot)))
	}
}

func gradeNote(r *result.Run, s *result.Solution) string {
	switch why := tally.WhyNotJudged(s); {
	case why != "":
		return why
	case tally.Unfinished(r, s):
		return "interrupted"
	case s.Verdict.Failed():
		return string(s.Verdict)
	}
	return ""
}

// instructions returns the cells of a column that is there only where they were counted.
func instructions(r *result.Run, cell string) []string {
	if r.Timing == nil || r.Timing.Measure != result.Instructions {
		return nil
	}
	return []string{words.If(cell != "0", cell)}
}

// comparisons ends each problem with rows for all cases together, whose case is
// empty. In a workspace's, each solution's name starts with its problem's.
func (s sheet) comparisons(r *result.Run) {
	counters := counterNames(r)
	s.row(titles(comparisonTitles), instructions(r, "instructions"), texts(counters...))
	for _, part := range tally.ByProblem(r) {
		p, byCase := &part.Problems[0], tally.Measurements(part)
		prefix := words.If(r.Revision != nil, p.ID+"/")
		for _, name := range append(tally.CaseNames(p), tally.AllCases) {
			for _, m := range byCase[name] {
				v := cmp.Or(m.Comparison, &result.Comparison{})
				s.row(
					texts(name, prefix+m.Solution.Name, string(m.Cost.Verdict)),
					figures(tally.Timed(m.Cost.Verdict), float64(m.Cost.CPU), float64(m.Cost.Memory)),
					texts(words.If(v.Baseline != "", prefix+v.Baseline), string(v.Outcome), string(v.Bound)),
					figures(v.Ratio > 0, v.Ratio),
					figures(tally.HasInterval(v), v.Low, v.High),
					instructions(r, strconv.FormatInt(m.Cost.Instructions, 10)),
					counterCells(m.Cost.Counts, counters),
				)
			}
		}
	}
}

func (s sheet) limits(l *result.Limits) {
	var sweep []string
	for _, limit := range l.Sweep {
		sweep = append(sweep, "at "+words.Limit(limit))
	}
	s.row(titles(limitsTitles), sweep)
	for _, n := range l.Needs {
		var verdicts []string
		for _, limit := range l.Sweep {
			verdicts = append(verdicts, string(n.VerdictAt(limit)))
		}
		s.row(texts(n.Solution, n.Case, strconv.FormatBool(n.Capped)), figures(true, float64(n.Limit)), texts(verdicts...))
	}
}

func (s sheet) scaling(r *result.Run) {
	points := tally.ScalePoints(r.Scaling)
	counters := tally.CounterNames(points, maxCounters, func(p result.ScalePoint) result.Counts { return p.Counts })
	s.row(titles(scalingTitles), instructions(r, "instructions"), texts(counters...))
	for _, series := range r.Scaling {
		for _, p := range series.Points {
			s.row(
				texts(series.Solution, string(p.Verdict)),
				figures(true, float64(p.Size), float64(p.CPU), float64(p.Memory)),
				instructions(r, strconv.FormatInt(p.Instructions, 10)),
				counterCells(p.Counts, counters),
			)
		}
	}
}
