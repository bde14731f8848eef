// Package terminal draws a document as lines of text.
package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"batchjudge/judge/internal/text"
)

// A Style says what a terminal can do. The zero Style is that of a pipe.
type Style struct {
	Color bool
	// Live is set if a line, or the whole screen, can be drawn again.
	Live bool
	// Width is zero in a pipe, where tables get 120 columns and sentences are
	// not wrapped.
	Width int
}

// StyleOf returns the style of the terminal that w leads to, if it leads to one.
func StyleOf(w io.Writer) Style {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return Style{}
	}
	width, _, _ := term.GetSize(int(f.Fd()))
	live := os.Getenv("TERM") != "dumb"
	return Style{Color: live && os.Getenv("NO_COLOR") == "", Live: live, Width: width}
}

// Safe spells out all in a text that a terminal or the runner of GitHub Actions
// would obey. Whatever is printed apart from a report goes through it.
func Safe(s string) string {
	var b strings.Builder
	for line := range strings.Lines(text.Visible(s)) {
		b.WriteString(disarm(line))
	}
	return b.String()
}

// disarm keeps a line of a job's log from being read as a workflow command: one
// starts with "::", or has "##[" anywhere.
func disarm(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, ":", `\x3a`, 1)
	}
	return strings.ReplaceAll(line, "##[", `##\x5b`)
}
