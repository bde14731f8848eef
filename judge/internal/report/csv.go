package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// maxCounterColumns bounds the width of a sheet, whatever solutions print.
const maxCounterColumns = 64

// CSV writes the Run's main table in full. It starts with a byte order mark,
// without which Excel does not read UTF-8.
func CSV(w io.Writer, r *result.Run) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	s := sheet{csv.NewWriter(w)}
	s.UseCRLF = true
	switch {
	case r.Command == "grade":
		s.grades(r)
	case isExperiment(r) && r.Limits != nil:
		s.limits(r.Limits)
	case isExperiment(r) && len(r.Scaling) > 0:
		s.scaling(r.Scaling)
	case isExperiment(r) && len(r.Comparisons) > 0:
		s.comparisons(r)
	default:
		s.cases(r)
	}
	s.Flush()
	return s.Error()
}

// A sheet keeps its writer's first error for the end.
type sheet struct{ *csv.Writer }

func (s sheet) row(cells ...[]string) { s.Write(slices.Concat(cells...)) }

// words are cells of text. An apostrophe keeps a spreadsheet from taking one
// for a formula.
func words(cells ...string) []string {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = text.Line(cell)
		if strings.IndexAny(strings.TrimLeft(safe[i], " "), "=+-@＝＋－＠") == 0 {
			safe[i] = "'" + safe[i]
		}
	}
	return safe
}

// figures are cells of numbers, which are blank unless known.
func figures(known bool, values ...float64) []string {
	cells := make([]string, len(values))
	for i, v := range values {
		cells[i] = when(known, decimal(v, 6))
	}
	return cells
}

func sheetCounters[T any](items []T, counts func(T) result.Counts) []string {
	names := counterNames(items, counts)
	return names[:min(len(names), maxCounterColumns)]
}

func counterCells(counts result.Counts, names []string) []string {
	cells := make([]string, len(names))
	for i, name := range names {
		n, ok := counts[name]
		cells[i] = when(ok, strconv.FormatInt(n, 10))
	}
	return cells
}

func runCounters(r *result.Run) []string {
	var list []*outcome
	for _, p := range pointers(r.Problems) {
		list = append(list, outcomesOf(p)...)
	}
	return sheetCounters(list, func(o *outcome) result.Counts { return o.counts })
}

// cases has a row for each run, and one with no case for a problem that was
// not judged or a solution whose cases do not tell its story.
func (s sheet) cases(r *result.Run) {
	counters := runCounters(r)
	s.row(words("problem", "solution", "case", "verdict", "as_expected", "message",
		"cpu_ms", "wall_ms", "memory_kib", "time_limit_ms", "memory_limit_kib"), words(counters...))
	blank := make([]string, 5+len(counters))
	for _, p := range r.Problems {
		if p.Error != "" {
			s.row(words(p.ID, "", "", "JE", "false", p.Error), blank)
		}
		for _, sol := range pointers(p.Solutions) {
			name := fullName(sol)
			if standsAlone(sol) {
				s.row(words(p.ID, name, "", string(sol.Verdict), strconv.FormatBool(sol.AsExpected), sol.Message), blank)
			}
			for _, k := range pointers(sol.Cases) {
				s.row(words(p.ID, name, k.Name, string(k.Verdict), strconv.FormatBool(!k.Unexpected), k.Message),
					figures(ran(k), float64(k.CPU), float64(k.Wall), float64(k.Memory), float64(k.TimeLimit), float64(k.MemoryLimit)),
					counterCells(k.Counts, counters))
			}
		}
	}
}

// standsAlone reports whether there is something to say of a solution that
// none of its cases says.
func standsAlone(s *result.Solution) bool {
	return len(s.Cases) == 0 || surprising(s) && !slices.ContainsFunc(s.Cases, func(k result.Case) bool { return k.Unexpected })
}

func (s sheet) grades(r *result.Run) {
	ids := make([]string, len(r.Problems))
	for i, p := range r.Problems {
		ids[i] = p.ID + when(p.Error != "", " (not judged: "+firstLine(p.Error)+")")
	}
	s.row(words("student"), words(ids...), words("total", "notes"))
	for _, st := range studentsOf(r) {
		scores := make([]string, len(ids))
		var remarks []string
		for i, sol := range st.results {
			if sol == nil {
				continue
			}
			scores[i] = decimal(sol.Score, 6)
			if why := excuse(sol); why != "" || sol.Verdict.Failed() {
				remarks = append(remarks, r.Problems[i].ID+": "+either(why != "", why, string(sol.Verdict)))
			}
		}
		s.row(words(st.name), scores, figures(true, st.total), words(strings.Join(remarks, dot)))
	}
}

// comparisons ends with rows for all cases together, whose case is empty.
func (s sheet) comparisons(r *result.Run) {
	counters, byCase := runCounters(r), measurements(r)
	s.row(words("case", "solution", "verdict", "cpu_ms", "memory_kib", "baseline", "outcome", "bound", "ratio", "low", "high"), words(counters...))
	for _, name := range append(caseNames(&r.Problems[0]), "") {
		for _, m := range byCase[name] {
			v := either(m.versus != nil, m.versus, &result.Comparison{})
			s.row(words(name, m.solution.Name, string(m.cost.Verdict)), figures(timed(m.cost.Verdict), float64(m.cost.CPU), float64(m.cost.Memory)),
				words(v.Baseline, string(v.Outcome), string(v.Bound)), figures(v.Ratio > 0, v.Ratio), figures(interval(v) != "", v.Low, v.High),
				counterCells(m.cost.Counts, counters))
		}
	}
}

func (s sheet) limits(l *result.Limits) {
	head := words("solution", "slowest_case", "capped", "needs_ms")
	for _, limit := range l.Sweep {
		head = append(head, "at "+duration(limit))
	}
	s.row(head)
	for _, n := range l.Needs {
		var verdicts []string
		for _, limit := range l.Sweep {
			verdicts = append(verdicts, string(n.VerdictAt(limit)))
		}
		s.row(words(n.Solution, n.Case, strconv.FormatBool(n.Capped)), figures(true, float64(n.Limit)), words(verdicts...))
	}
}

func (s sheet) scaling(series []result.ScaleSeries) {
	counters := sheetCounters(allPoints(series), pointCounts)
	s.row(words("solution", "verdict", "size", "cpu_ms", "memory_kib"), words(counters...))
	for _, one := range series {
		for _, pt := range one.Points {
			s.row(words(one.Solution, string(pt.Verdict)), figures(true, float64(pt.Size), float64(pt.CPU), float64(pt.Memory)), counterCells(pt.Counts, counters))
		}
	}
}
