// Package report writes a result.Run to the terminal, and to the files that the
// user asked for.
//
// Reports for people take two steps. Package view decides what the run says, as
// a document, and one of terminal, html, markdown and plot draws that. Packages
// csv, junit and annotations write for programs, straight from the run. All of
// them share the totals of package tally and the spellings of package words.
//
// A new report is a package that draws it, and an entry in Formats.
package report

import (
	"io"

	"batchjudge/judge/internal/report/csv"
	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/html"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/junit"
	"batchjudge/judge/internal/report/markdown"
	"batchjudge/judge/internal/report/plot"
	"batchjudge/judge/internal/report/view"
	"batchjudge/judge/internal/result"
)

// A Format is a kind of report that a flag asks for. It has either Draw or Files.
type Format struct {
	// Flag has no dashes, and Help names what it writes.
	Flag, Help string
	// OfVerdicts is set if only the commands that give verdicts offer it.
	OfVerdicts bool
	// Draw writes a report that is one file, with the Escapes of that file's language.
	Draw    func(io.Writer, *result.Run) error
	Escapes joblog.Escapes
	// Files draws a report that is a folder, and CouldName reports whether that
	// might have a file of some name.
	Files     func(*result.Run) []plot.File
	CouldName func(name string) bool
	// Recognize reports whether a file was written in this format, by this release
	// or an earlier one. No other file is ever replaced.
	Recognize func(io.Reader) bool
}

// Formats lists every report, in the order of the help.
var Formats = []*Format{
	{Flag: "json", Help: "the results as JSON",
		Draw: drawJSON, Escapes: joblog.JSON, Recognize: result.IsJSON},
	{Flag: "html", Help: "a self-contained page",
		Draw: drawHTML, Escapes: joblog.Markup, Recognize: byStart(html.Recognize)},
	{Flag: "markdown", Help: "Markdown",
		Draw: drawMarkdown, Escapes: joblog.Text, Recognize: byStart(markdown.Recognize)},
	{Flag: "csv", Help: "a table for spreadsheets",
		Draw: csv.Write, Escapes: joblog.Text, Recognize: byStart(csv.Recognize)},
	{Flag: "junit", Help: "JUnit XML", OfVerdicts: true,
		Draw: junit.Write, Escapes: joblog.Markup, Recognize: byStart(junit.Recognize)},
	{Flag: "svg", Help: "the plots",
		Files: drawPlots, CouldName: plot.CouldName, Recognize: byStart(plot.Recognize)},
}

// Usage is the flag's line in the help.
func (f *Format) Usage() string {
	if f.Files != nil {
		return "write " + f.Help + " as files in `DIR`"
	}
	return "write " + f.Help + " to `FILE` (- is stdout)"
}

func drawJSON(w io.Writer, r *result.Run) error { return r.WriteJSON(w) }
func drawHTML(w io.Writer, r *result.Run) error { return html.Write(w, view.Of(r, view.Page)) }
func drawMarkdown(w io.Writer, r *result.Run) error {
	return markdown.Write(w, view.Of(r, view.Summary))
}
func drawPlots(r *result.Run) []plot.File { return plot.Files(view.Of(r, view.Page)) }

// screen is the report that people read as they work. With show, it has the output
// and stderr of each case that has a Detail.
func screen(r *result.Run, show bool) document.Document {
	room := view.Screen
	room.Show = show
	return view.Of(r, room)
}

// byStart is for a format that is known by how its files start.
func byStart(recognize func(start string) bool) func(io.Reader) bool {
	// The titles of a CSV table may name hundreds of problems, with their errors.
	const enough = 1 << 20
	return func(r io.Reader) bool {
		start, err := io.ReadAll(io.LimitReader(r, enough))
		return err == nil && recognize(string(start))
	}
}
