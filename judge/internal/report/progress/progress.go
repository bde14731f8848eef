// Package progress shows how far the work has come, on one line of a terminal.
package progress

import (
	"io"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/report"
	"batchjudge/judge/internal/report/terminal"
)

// A Line keeps one line of a terminal up to date, and prints notices above it.
// Its methods may be called from any goroutine.
type Line struct{ *report.Progress }

// New returns a Line that, unless w is a live terminal, prints only notices.
func New(w io.Writer) *Line {
	s := terminal.StyleOf(w)
	return &Line{report.NewProgress(w, s.Live, report.Style{Color: s.Color, Width: s.Width})}
}

// Notice prints a message that stays.
func (l *Line) Notice(d diag.Diagnostic) { l.Progress.Notice(terminal.Safe(d.OneLine())) }
