package terminal

import (
	"cmp"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"batchjudge/judge/internal/text"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/words"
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

const (
	pipeWidth = 120
	minWidth  = 30
)

// Columns is the width that a table or a listing may take.
func (s Style) Columns() int { return max(cmp.Or(s.Width, pipeWidth), minWidth) }

var ansi = [...]string{
	document.ToneStrong:  "1",
	document.ToneFaint:   "2",
	document.ToneGood:    "32",
	document.ToneWarn:    "33",
	document.ToneBad:     "1;31",
	document.ToneLiteral: "36",
}

// paint colours text that has been through text.Line.
func (s Style) paint(tone document.Tone, safe string) string {
	if !s.Color || tone == document.TonePlain || safe == "" {
		return safe
	}
	return "\x1b[" + ansi[tone] + "m" + safe + "\x1b[0m"
}

// Line draws a sentence on one line, cut to so many columns.
func (s Style) Line(sentence document.Sentence, room int) string {
	var line strings.Builder
	for _, span := range sentence {
		safe := words.Cut(text.Line(span.Text), room)
		room -= words.Width(safe)
		line.WriteString(s.paint(span.Tone, safe))
	}
	return line.String()
}

// Safe spells out all in a text that a terminal or the runner of GitHub Actions
// would obey. Whatever is printed apart from a report goes through it.
func Safe(s string) string { return joblog.Text.Disarm(text.Visible(s)) }
