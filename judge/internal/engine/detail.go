package engine

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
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
	detail := &result.Detail{Exact: c.Comparison.Mode == problem.Exact || c.Comparison.Mode == problem.Spaces}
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
		c.answer.read(func(r io.Reader) (err error) {
			detail.Answer = new(result.Excerpt)
			detail.Output, *detail.Answer, err = check.Excerpts(t.output.reader(), r, t.difference)
			return err
		})
	}
	if t.difference != nil {
		detail.Line, detail.Column = t.difference.Line, t.difference.Column
	} else if show {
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

func (t *trial) hint(v problem.Verdict, stderr string) string {
	u, language := t.usage, t.entrant.Language
	var hints []string
	if place := t.faultingLine(stderr); place != "" && !u.OK() {
		hints = append(hints, place)
	}
	switch {
	case v == problem.JE:
	case t.interactor != nil && u.Exceeded == sandbox.WallLimit:
		hints = append(hints, "Both sides were waiting. Flush the output after each line, and read every reply.")
	case u.Denied == sandbox.StartProcess:
		hints = append(hints, "It tried to start a process. To allow that, set `processes: true` for "+language.Name+" in judge.yaml.")
	case u.Denied != "":
		hints = append(hints, fmt.Sprintf("It tried to %s, which no program may do.", u.Denied))
	case strings.Contains(strings.ToLower(stderr), "permission denied") || strings.Contains(stderr, "Operation not permitted"):
		hints = append(hints, "A solution may use only the files in its working folder. To let it read more, pass --allow-read PATH.")
	case strings.HasSuffix(t.Files.Input, ".in") && !t.entrant.fileHints().namesInput:
		hints = append(hints, fmt.Sprintf(`The input is in %s, not on standard input; use freopen("%[1]s", "r", stdin).`, t.Files.Input))
	case t.Files == problem.Files{} && t.output.size == 0 && t.entrant.fileHints().redirects && len(t.files.outputs) == 0:
		hints = append(hints, "This problem uses standard input and output, but the source calls freopen.")
	case v == problem.RE && !t.engine.Debug && len(hints) == 0 && len(language.DebugFlags) > 0:
		hints = append(hints, "Add --debug to see the faulting line.")
	case v == problem.TLE && u.Exceeded == sandbox.WallLimit:
		hints = append(hints, "It was asleep or blocked for most of the time.")
	}
	return strings.Join(hints, "\n")
}

// faultingLine quotes the innermost line of the solution that a trace names.
func (t *trial) faultingLine(stderr string) string {
	names := make([]string, len(t.entrant.Sources))
	for i, source := range t.entrant.Sources {
		names[i] = regexp.QuoteMeta(strings.ToValidUTF8(filepath.Base(source), ""))
	}
	places := regexp.MustCompile(`(?:^|[\s/("])(`+strings.Join(names, "|")+`)(:|", line )(\d+)`).FindAllStringSubmatch(stderr, -1)
	if len(places) == 0 {
		return ""
	}
	place := places[0]
	if place[2] != ":" { // Python prints the innermost call last
		place = places[len(places)-1]
	}
	number, _ := strconv.Atoi(place[3])
	code, _ := os.ReadFile(t.entrant.Sources[slices.Index(names, regexp.QuoteMeta(place[1]))])
	if lines := strings.Split(string(code), "\n"); number >= 1 && number <= len(lines) {
		return fmt.Sprintf("%s:%d: %s", place[1], number, text.Clip(strings.TrimSpace(lines[number-1]), maxMessage))
	}
	return ""
}

func (e *Engine) relative(path string) string {
	if rest, ok := strings.CutPrefix(path, e.Dir+"/"); ok {
		return text.Valid(rest)
	}
	return text.Valid(path)
}
