package engine

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A depth says how much is kept of a run.
type depth int

const (
	none depth = iota
	// excerpts keeps what fits in a report.
	excerpts
	// full also saves the whole texts, and records a dialogue.
	full
)

const (
	stderrShown = 4 << 10
	// outputShown is how much of an output --show prints.
	outputShown = problem.MiB
)

// detail does what it can: a verdict stands even if its excerpts cannot be read.
func (t *trial) detail(v problem.Verdict, d depth) *result.Detail {
	c, show := t.kase, t.engine.Show
	stderr := t.entrant.built.Rename(t.usage.Stderr)
	stderr, _, _ = strings.Cut(stderr, "Shadow bytes around the buggy address")
	detail := new(result.Detail)
	if v.Failed() {
		detail.Hint = text.Valid(t.hint(v, stderr))
	}
	if !show && len(stderr) > stderrShown {
		stderr = "…" + stderr[len(stderr)-stderrShown:]
	}
	detail.Stderr = text.Valid(stderr)
	c.input.read(func(r io.Reader) (err error) {
		detail.Input, err = check.Head(r)
		return err
	})
	// A huge output is read once more for its excerpt, and once to be saved.
	var saving sync.WaitGroup
	defer saving.Wait()
	if d == full && (v.Failed() || t.output.size > outputShown) {
		saving.Go(func() { t.saveTexts(detail) })
	}
	detail.Output, _ = check.Head(t.output.reader())
	if c.answer != nil && t.interactor == nil {
		c.answer.read(func(r io.Reader) error {
			return check.Excerpts(detail, t.output.reader(), r, c.Comparison, t.difference)
		})
	}
	if t.difference == nil && show {
		shown, _ := io.ReadAll(io.LimitReader(t.output.reader(), int64(outputShown)))
		detail.Output = result.Excerpt{Text: text.Valid(string(shown)), FirstLine: 1, More: t.output.size > outputShown}
	}
	if t.engine.Rerun != nil && t.entrant.Target != nil && slices.Contains(t.Cases, c) {
		detail.Rerun = t.engine.Rerun(t.entrant.Target, c.Name)
	}
	if d == full && t.interactor != nil {
		detail.Dialogue = text.Valid(t.replay())
	}
	return detail
}

func (t *trial) saveTexts(d *result.Detail) {
	c := t.kase
	dir := t.engine.cache.Loose("case-"+string(cache.Sum(t.ID, t.entrant.Path, c.Name)[:12]), t.output.size+16*problem.KiB)
	if os.MkdirAll(dir, 0o700) != nil {
		return
	}
	keep := func(name string, write func(io.Writer) error) string {
		if save(filepath.Join(dir, name), write) != nil {
			return ""
		}
		return filepath.Join(dir, name)
	}
	place := func(name string, data *datum) string {
		if data.Path != "" {
			return t.engine.relative(data.Path)
		}
		return keep(name, data.writeTo)
	}
	d.InputPath = place("input.txt", c.input)
	if t.interactor == nil {
		d.OutputPath = keep("output.txt", t.output.writeTo)
	}
	if c.answer != nil {
		d.AnswerPath = place("answer.txt", c.answer)
	}
}

// replay runs an interactive case again to record it, which would have slowed
// the run that counts.
func (t *trial) replay() string {
	t.slot.clean()
	c, _, err := t.command()
	if err != nil {
		return ""
	}
	transcript, _ := t.interact(c, true)
	return transcript
}

func (e *Engine) relative(path string) string {
	if rest, ok := strings.CutPrefix(path, e.Dir+"/"); ok {
		return text.Valid(rest)
	}
	return text.Valid(path)
}
