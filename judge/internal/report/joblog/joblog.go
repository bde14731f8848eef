// Package joblog keeps users' text from acting as a workflow command in the log
// of a GitHub Actions job.
//
// The runner reads both stdout and stderr. It obeys a line that starts with "::"
// after any white space, and one that has "##[" and a command's name anywhere
// (actions/runner, src/Runner.Common/ActionCommand.cs).
package joblog

import (
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Active reports whether this process runs in such a job.
func Active() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// Escapes are a format's other ways to write ":" and "[".
type Escapes struct{ Colon, Bracket string }

var (
	// Text is for a format without escapes, and spells as text.Visible does.
	Text = Escapes{`\x3a`, `\x5b`}
	// JSON and Markup, which is HTML and XML, read back unchanged.
	JSON   = Escapes{`\u003a`, `\u005b`}
	Markup = Escapes{"&#58;", "&#91;"}
)

// Disarm returns the lines with one character of each command escaped.
func (e Escapes) Disarm(lines string) string {
	if !strings.Contains(lines, "::") && !strings.Contains(lines, "##[") {
		return lines
	}
	var b strings.Builder
	for line := range strings.Lines(lines) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, ":", e.Colon, 1)
		}
		for {
			before, after, found := strings.Cut(line, "##[")
			b.WriteString(before)
			if !found {
				break
			}
			// Grids are drawn with these characters too, and should keep their shape.
			if startsWithLetter(after) {
				b.WriteString("##" + e.Bracket)
			} else {
				b.WriteString("##[")
			}
			line = after
		}
	}
	return b.String()
}

func startsWithLetter(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(first)
}
