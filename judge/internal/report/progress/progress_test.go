package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/report/terminal"
)

// The clock of these tests is synctest's, not the machine's.
func TestProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b strings.Builder
		p := New(&b)
		p.style = terminal.Style{Live: true, Width: 50}
		after := func(d time.Duration) string {
			time.Sleep(d)
			synctest.Wait()
			p.mu.Lock()
			defer p.mu.Unlock()
			defer b.Reset()
			return b.String()
		}
		p.Update(1, 4, 0, "early")
		if out := after(delay - 1); out != "" {
			t.Errorf("drawn at once: %q", out)
		}
		p.Update(2, 4, 1, "\x1b[2J"+strings.Repeat("x", 99))
		if out, want := after(1), eraseLine+`━━━━━━━━━━────────── 2/4  1 failed  \x1b[2Jxxxxx…`; out != want {
			t.Errorf("got %q, want %q", out, want)
		}
		var second string
		for i := range 1000 {
			p.Update(i, 1000, 0, "")
			second += after(time.Millisecond)
		}
		if n := strings.Count(second, eraseLine); n != 15 {
			t.Errorf("%d redraws in a second", n)
		}
		p.Notice(diag.New(diag.Hint, "a\x07", ""))
		if out := after(time.Second); !strings.HasPrefix(out, eraseLine+"judge: a\\a\n") || !strings.Contains(out, "999/1,000") {
			t.Errorf("after a notice: %q", out)
		}
		p.Update(1000, 1000, 0, "")
		after(0)
		p.Close()
		p.Update(0, 1, 0, "late")
		if out := after(time.Second); out != eraseLine {
			t.Errorf("after Close: %q", out)
		}
	})
}

func TestProgressInAPipePrintsOnlyNotices(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b strings.Builder
		p := New(&b)
		p.Update(1, 2, 0, "building")
		time.Sleep(time.Second)
		p.Notice(diag.New(diag.PassedOver, "##[error] was not found", "install it"))
		p.Close()
		if b.String() != "judge: ##\\x5berror] was not found; install it\n" {
			t.Errorf("%q", b.String())
		}
	})
}
