package report

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const maxAnnotationBytes = 4000

// Annotations writes the workflow commands by which GitHub Actions marks each
// failing file. A failure that the saved run shares is only a warning.
func Annotations(w io.Writer, r *result.Run) error {
	out := bufio.NewWriter(w)
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotate := func(level, place, title, message string) {
		fmt.Fprintf(out, "::%s %stitle=%s::%s\n", level, place, property.Replace(text.Line(title)),
			data.Replace(text.Clip(text.Visible(message), maxAnnotationBytes)))
	}
	fresh := map[string]bool{}
	if r.Changes != nil {
		for _, ch := range r.Changes.List {
			if ch.Kind == result.NewlyFailing || ch.Kind == result.New {
				fresh[changeSubject(ch)] = true
			}
		}
	}
	c := &composer{run: r, anchors: map[*result.Case]string{}}
	for _, p := range pointers(r.Problems) {
		if p.Error != "" {
			annotate("error", "", p.ID+" was not judged", p.Error)
		}
		for _, o := range outcomesOf(p) {
			if !surprising(o.Solution) {
				continue
			}
			name := p.ID + "/" + fullName(o.Solution)
			known := r.Changes != nil && !fresh[name] && !fresh[p.ID] && o.Verdict != problem.JE
			place := when(o.Path != "", "file="+property.Replace(text.Line(o.Path))+","+faultyLine(o.Solution))
			s := c.solutionSection(o)
			annotate(either(known, "warning", "error"), place, name+": "+s.title[1:].String(), either(len(s.body) > 0, plainText(s.body...), o.headline()))
		}
	}
	for _, ch := range losses(r) {
		what := joined(" ", changeSubject(ch), ch.Case, "is", kindSpan(ch.Kind).text)
		annotate("error", "", what, joined(" ", what, bracketed(changeEffect(ch))))
	}
	return out.Flush()
}

// faultyLine is the property for the first line at which the compiler reports
// an error in the solution's file, if it does.
func faultyLine(s *result.Solution) string {
	if s.Verdict != problem.CE {
		return ""
	}
	for line := range strings.Lines(s.Message) {
		var n int
		_, after, _ := strings.Cut(line, path.Base(s.Path)+":")
		if _, err := fmt.Sscanf(after, "%d:", &n); err == nil && !strings.Contains(after, "warning:") && !strings.Contains(after, "note:") {
			return fmt.Sprintf("line=%d,", n)
		}
	}
	return ""
}
