// Package progress shows how far the work has come, on one line of a terminal.
package progress

import (
	"io"
	"strings"
	"sync"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/report/words"
)

const (
	// delay spares a quick command any flicker.
	delay     = 100 * time.Millisecond
	interval  = time.Second / 15
	barWidth  = 20
	eraseLine = "\r\x1b[K"
)

// A Line keeps one line of a terminal up to date, and prints notices above it.
// Its methods may be called from any goroutine.
type Line struct {
	w     io.Writer
	style terminal.Style

	mu                  sync.Mutex
	done, total, failed int
	activity            string
	// due is the earliest time of the next redraw. The timer is set for it if
	// there is news.
	due           time.Time
	timer         *time.Timer
	drawn, closed bool
}

// New returns a Line that, unless w is a live terminal, prints only notices.
func New(w io.Writer) *Line {
	return &Line{w: w, style: terminal.StyleOf(w), due: time.Now().Add(delay)}
}

// Update records how far the work has come. A total of zero means unknown.
func (l *Line) Update(done, total, failed int, activity string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.done, l.total, l.failed, l.activity = done, total, failed, activity
	l.schedule()
}

// Notice prints a message that stays.
func (l *Line) Notice(d diag.Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.drawn {
		l.erase()
		l.schedule()
	}
	io.WriteString(l.w, terminal.Safe("judge: "+d.OneLine()+"\n"))
}

// Clear erases the line until the next update.
func (l *Line) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clear()
}

// Close erases the line for good. Notices may still follow.
func (l *Line) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.clear()
}

func (l *Line) clear() {
	if l.timer != nil {
		l.timer.Stop()
		l.timer = nil
	}
	if l.drawn {
		l.erase()
	}
}

func (l *Line) schedule() {
	if l.style.Live && !l.closed && l.timer == nil {
		l.timer = time.AfterFunc(time.Until(l.due), l.redraw)
	}
}

func (l *Line) erase() {
	io.WriteString(l.w, eraseLine)
	l.drawn = false
}

func (l *Line) redraw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil { // it was stopped too late
		return
	}
	// Some terminals wrap as soon as the last column is filled.
	line := l.style.Line(l.sentence(), l.style.Columns()-1)
	io.WriteString(l.w, eraseLine+joblog.Text.Disarm(line))
	l.drawn, l.timer, l.due = true, nil, time.Now().Add(interval)
}

func (l *Line) sentence() document.Sentence {
	var s document.Sentence
	switch {
	case l.total > 0:
		full := barWidth * min(max(l.done, 0), l.total) / l.total
		s = document.Sentence{
			document.Literal(strings.Repeat("━", full)),
			document.Faint(strings.Repeat("─", barWidth-full)),
			document.Plain(" " + words.Number(l.done) + "/" + words.Number(l.total) + "  "),
		}
	case l.done > 0:
		s = document.Sentence{document.Plain(words.Number(l.done) + "  ")}
	}
	if l.failed > 0 {
		s = append(s, document.Bad(words.Number(l.failed)+" failed  "))
	}
	return append(s, document.Faint(l.activity))
}
