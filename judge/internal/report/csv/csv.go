// Package csv writes a run's main table in full, for spreadsheets.
package csv

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// byteOrderMark starts the file, since without it Excel does not read UTF-8.
const byteOrderMark = "\ufeff"

// Write writes a row for each run or for each student, or an experiment's table.
func Write(w io.Writer, r *result.Run) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	s := sheet{csv.NewWriter(w)}
	s.UseCRLF = true
	switch experiment := tally.IsExperiment(r); {
	case r.Command == "grade":
		s.grades(r)
	case experiment && r.Limits != nil:
		s.limits(r.Limits)
	case experiment && len(r.Scaling) > 0:
		s.scaling(r)
	case experiment && len(r.Comparisons) > 0, r.Revision != nil:
		s.comparisons(r)
	default:
		s.cases(r)
	}
	s.Flush()
	return s.Error()
}

// Recognize reports whether a file that starts so is a table that Write wrote.
func Recognize(start string) bool {
	start, marked := strings.CutPrefix(start, byteOrderMark)
	titles, _, ended := strings.Cut(start, "\r\n")
	if !marked || !ended {
		return false
	}
	for _, fixed := range []string{caseTitles, comparisonTitles, limitsTitles, scalingTitles} {
		if strings.HasPrefix(titles+",", fixed+",") {
			return true
		}
	}
	return strings.HasPrefix(titles, gradeTitlesBefore+",") && strings.HasSuffix(titles, ","+gradeTitlesAfter)
}

// A sheet keeps its writer's first error for the end.
type sheet struct{ *csv.Writer }

func (s sheet) row(cells ...[]string) { s.Write(slices.Concat(cells...)) }

func titles(list string) []string { return strings.Split(list, ",") }

// texts makes cells of text. An apostrophe keeps a spreadsheet from taking one
// for a formula.
func texts(cells ...string) []string {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = text.Line(cell)
		if strings.IndexAny(strings.TrimLeft(safe[i], " "), "=+-@＝＋－＠") == 0 {
			safe[i] = "'" + safe[i]
		}
	}
	return safe
}

// figures makes cells of numbers, which are blank unless known.
func figures(known bool, values ...float64) []string {
	cells := make([]string, len(values))
	if known {
		for i, v := range values {
			cells[i] = words.Decimal(v, 6)
		}
	}
	return cells
}

func counterCells(counters result.Counts, names []string) []string {
	cells := make([]string, len(names))
	for i, name := range names {
		if n, ok := counters[name]; ok {
			cells[i] = strconv.FormatInt(n, 10)
		}
	}
	return cells
}
