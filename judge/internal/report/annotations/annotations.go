// Package annotations writes the workflow commands by which GitHub Actions marks
// each failing file.
package annotations

import (
	"bufio"
	"cmp"
	"io"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/report/view"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const maxMessageBytes = 4000

// An annotation concerns a line of a file, a whole file, or no file.
type annotation struct {
	warning        bool
	file           string
	line           int
	title, message string
}

// Write writes an error for each failure. One that the saved run shares is only
// a warning.
func Write(w io.Writer, r *result.Run) error {
	out := bufio.NewWriter(w)
	changed := changedSubjects(r)
	for i := range r.Problems {
		p := &r.Problems[i]
		if p.Error != "" {
			out.WriteString(annotation{title: p.ID + " was not judged", message: p.Error}.command())
		}
		for _, s := range tally.Solutions(p) {
			if !s.Surprising() {
				continue
			}
			name := p.ID + "/" + s.FullName()
			summary, body := view.Failure(s)
			out.WriteString(annotation{
				warning: r.Changes != nil && !changed[name] && !changed[p.ID] && s.Verdict != problem.JE,
				file:    s.Path,
				line:    faultyLine(s.Solution),
				title:   name + ": " + summary.String(),
				message: cmp.Or(terminal.Text(body...), s.Headline()),
			}.command())
		}
	}
	for _, loss := range tally.Losses(r) {
		title := words.Join(" ", view.ChangeSubject(loss), loss.Case, "is", view.ChangeName(loss.Kind))
		message := words.Join(" ", title, words.Brackets(view.ChangeEffect(loss)))
		out.WriteString(annotation{title: title, message: message}.command())
	}
	return out.Flush()
}

// faultyLine is zero if no line of the solution's own file is known to be at fault.
func faultyLine(s *result.Solution) int {
	if len(s.Causes) > 0 && s.Causes[0].Path == s.Path {
		return s.Causes[0].Line
	}
	return s.FirstError().Line
}

// changedSubjects holds the problems and solutions that are new, or newly failing.
func changedSubjects(r *result.Run) map[string]bool {
	changed := map[string]bool{}
	if r.Changes != nil {
		for _, change := range r.Changes.List {
			if change.Kind == result.NewlyFailing || change.Kind == result.New {
				changed[view.ChangeSubject(change)] = true
			}
		}
	}
	return changed
}

func (a annotation) command() string {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	line := "error "
	if a.warning {
		line = "warning "
	}
	if a.file != "" {
		line += "file=" + property.Replace(text.Line(a.file)) + ","
		if a.line > 0 {
			line += "line=" + strconv.Itoa(a.line) + ","
		}
	}
	line += "title=" + property.Replace(text.Line(a.title))
	line += "::" + data.Replace(text.Clip(text.Visible(a.message), maxMessageBytes))
	return "::" + joblog.Text.Disarm(line) + "\n"
}
