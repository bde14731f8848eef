package experiment

import (
	"context"
	"math/rand/v2"
	"slices"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A cell holds the runs of one solution on one case, or at one size.
type cell struct {
	// latest has no verdict before the first run. A cell is not run again after
	// a failure, so a failure stays here.
	latest result.Case
	// runs are those that passed, and count.
	runs []result.Case
	// once is set if its first run must stand for all, since it is long and far behind.
	once bool
}

func (c *cell) capped() bool { return c.latest.Verdict == problem.TLE }
func (c *cell) failed() bool { return c.latest.Verdict != "" && c.latest.Verdict.Failed() }

func cpuOf(r result.Case) float64 { return float64(r.CPU) }

// summary holds the median of each cost or, past the cap, the least time seen.
func (c *cell) summary() result.Case {
	s := c.latest
	if s.Verdict == "" {
		s.Verdict = problem.Skipped
	}
	if c.capped() {
		s.CPU = result.Millis(slices.Min(append(each(c.runs, cpuOf), cpuOf(s))))
		s.Counts = nil // they were cut short
	}
	if !s.Verdict.Passed() || len(c.runs) == 0 {
		return s
	}
	middle := func(f func(result.Case) float64) float64 { return median(each(c.runs, f)) }
	s.CPU = result.MillisOf(result.Millis(middle(cpuOf)).Duration())
	s.Wall = result.MillisOf(result.Millis(middle(func(r result.Case) float64 { return float64(r.Wall) })).Duration())
	s.Memory = result.KiB(middle(func(r result.Case) float64 { return float64(r.Memory) }))
	s.Instructions = int64(middle(result.Instructions.Of))
	s.Counts = result.Counts{}
	for name := range c.latest.Counts {
		// An element, since a float cannot hold every count.
		counts := each(c.runs, func(r result.Case) int64 { return r.Counts[name] })
		slices.Sort(counts)
		s.Counts[name] = counts[len(counts)/2]
	}
	return s
}

func each[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, v := range list {
		mapped[i] = f(v)
	}
	return mapped
}

// A row holds a solution's cells.
type row struct {
	solution *engine.BuiltSolution
	cells    []cell
	// out is set once it is to run no more: it cannot, or it answered wrongly.
	out bool
}

func (r *row) capped() bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.capped() })
}

// A table has a row for each solution.
type table []*row

func (l *lab) newTable(columns int) table {
	return each(l.prepared.Solutions, func(t *engine.BuiltSolution) *row {
		return &row{solution: t, cells: make([]cell, columns), out: t.Err != nil}
	})
}

// due lists the rows that are still to run in a column.
func (t table) due(column int) []*row {
	return slices.DeleteFunc(slices.Clone(t), func(r *row) bool { return r.out || r.cells[column].capped() || r.cells[column].once })
}

// round runs a case once for each solution that is due, in random order, so
// that drift in the machine's speed favours none. An interrupted round is dropped.
func (l *lab) round(ctx context.Context, t table, column int, counts bool) error {
	rows := t.due(column)
	rand.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	results, run := make([]result.Case, len(rows)), l.run
	if counts {
		run = l.measured
	}
	for i, r := range rows {
		var err error
		if results[i], err = run(ctx, r.solution, l.prepared.Cases[column], engine.RunOptions{}); err != nil {
			return err
		}
	}
	for i, r := range rows {
		c := &r.cells[column]
		c.latest, r.out = results[i], wrong(results[i].Verdict)
		if counts && c.latest.Verdict.Passed() {
			c.runs = append(c.runs, c.latest)
		}
	}
	return nil
}

// runOverhead is about what the judge adds to each run.
const runOverhead result.Millis = 0.5

// cost is how long another round of a column should take.
func (t table) cost(column int) (sum result.Millis) {
	for _, r := range t.due(column) {
		sum += r.cells[column].latest.Wall + runOverhead
	}
	return sum
}

// summaries has nil for a solution that cannot run.
func (t table) summaries(names []string) [][]result.Case {
	return each(t, func(r *row) (cases []result.Case) {
		for i := 0; i < len(names) && r.solution.Err == nil; i++ {
			cases = append(cases, r.cells[i].summary())
			cases[i].Name = text.Valid(names[i])
		}
		return cases
	})
}

func (l *lab) caseNames() []string {
	return each(l.prepared.Cases, func(c *engine.Case) string { return text.Valid(c.Name) })
}

// doubtAnswers says where the check of the answers is weaker than it looks.
func (l *lab) doubtAnswers(t table) {
	var unanswered []string
	for i, c := range l.prepared.Cases {
		got := func(v problem.Verdict) bool {
			return slices.ContainsFunc(t, func(r *row) bool { return r.cells[i].latest.Verdict == v })
		}
		switch derived := c.Generate != nil && c.Answer == nil && l.prepared.Problem.Reference != nil; {
		case !derived && got(problem.Unchecked):
			unanswered = append(unanswered, c.Name)
		case derived && got(problem.WA) && !l.prepared.Problem.JudgedByProgram():
			l.doubt("the answer to %s is that of the reference, %s, which may itself be wrong.", c.Name, l.prepared.Problem.Reference.Name)
		}
	}
	if len(unanswered) > 0 {
		l.doubt("there is no answer to %s, so the output went unchecked there.", some(unanswered))
	}
}
