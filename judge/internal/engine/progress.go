package engine

import (
	"strings"
	"sync"
	"sync/atomic"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/sandbox"
)

// An Observer hears of progress, from any goroutine.
type Observer interface {
	Update(done, total, failed int, activity string)
	Notice(diag.Diagnostic)
}

// progress counts runs, and gives each notice once.
type progress struct {
	observer            Observer
	done, total, failed atomic.Int64
	noticed             sync.Map
	warned              sync.Once
}

func (p *progress) show(activity string) {
	p.observer.Update(int(p.done.Load()), int(p.total.Load()), int(p.failed.Load()), activity)
}

// count notes a case as done.
func (p *progress) count(unexpected bool, activity string) {
	p.done.Add(1)
	if unexpected {
		p.failed.Add(1)
	}
	p.show(activity)
}

func (p *progress) notice(notices ...diag.Diagnostic) {
	for _, n := range notices {
		if _, given := p.noticed.LoadOrStore(n, true); !given {
			p.observer.Notice(n)
		}
	}
}

func (p *progress) noticeMissing(missing []sandbox.Protection) {
	if len(missing) == 0 {
		return
	}
	p.warned.Do(func() {
		var names []string
		for _, protection := range missing {
			names = append(names, string(protection))
		}
		p.notice(diag.New(diag.Assumed, "judging without: "+strings.Join(names, ", ")+" (see `judge doctor`)", ""))
	})
}
