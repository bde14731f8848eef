package report

import (
	"io"
	"strings"
	"sync"
	"time"

	"batchjudge/judge/internal/text"
)

const (
	// progressDelay spares a quick command any flicker.
	progressDelay    = 100 * time.Millisecond
	progressInterval = time.Second / 15
	progressWidth    = 20
	eraseLine        = "\r\x1b[K"
)

// A Progress keeps one line of a terminal up to date, and prints notices
// above it. Its methods may be called from any goroutine.
type Progress struct {
	w     io.Writer
	style Style

	mu                  sync.Mutex
	live                bool
	done, total, failed int
	activity            string
	// due is the earliest time of the next redraw, for which timer is set if
	// there is news.
	due   time.Time
	timer *time.Timer
	drawn bool
}

// NewProgress returns a Progress that, unless live, prints only notices.
func NewProgress(w io.Writer, live bool, s Style) *Progress {
	return &Progress{w: w, style: s, live: live, due: time.Now().Add(progressDelay)}
}

// Update records how far the work has come. A total of zero means unknown.
func (p *Progress) Update(done, total, failed int, activity string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total, p.failed, p.activity = done, total, failed, activity
	p.schedule()
}

// Notice prints a message that stays.
func (p *Progress) Notice(msg string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.erase() {
		p.schedule()
	}
	io.WriteString(p.w, "judge: "+text.Visible(strings.TrimRight(msg, "\n"))+"\n")
}

// Close erases the line for good. Notices may still follow.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.live = false
	if p.timer != nil {
		p.timer.Stop()
	}
	p.erase()
}

func (p *Progress) schedule() {
	if p.live && p.timer == nil {
		p.timer = time.AfterFunc(time.Until(p.due), p.redraw)
	}
}

func (p *Progress) erase() (erased bool) {
	if erased, p.drawn = p.drawn, false; erased {
		io.WriteString(p.w, eraseLine)
	}
	return erased
}

func (p *Progress) redraw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live {
		io.WriteString(p.w, eraseLine+p.line())
		p.drawn, p.timer, p.due = true, nil, time.Now().Add(progressInterval)
	}
}

// line stops short of the last column, where some terminals would wrap.
func (p *Progress) line() string {
	var parts sentence
	if p.total > 0 {
		full := progressWidth * min(max(p.done, 0), p.total) / p.total
		parts = sentence{literal.of(strings.Repeat("━", full)), faint.of(strings.Repeat("─", progressWidth-full)),
			plain.f(" %s/%s  ", number(p.done), number(p.total))}
	} else if p.done > 0 {
		parts = sentence{plain.of(number(p.done) + "  ")}
	}
	parts = append(parts, bad.of(when(p.failed > 0, number(p.failed)+" failed  ")), faint.of(p.activity))
	return p.style.clipped(parts, p.style.columns()-1)
}
