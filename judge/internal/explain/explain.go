// Package explain finds the causes of failures, and where a solution's time goes.
//
// It works after the verdicts, by building and running a solution again in other
// ways, and changes no result but by adding to it. There is a file for each kind of
// failure.
package explain

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
	"batchjudge/judge/internal/wire"
)

// MaxCauses bounds those of one solution, apart from the warnings that the user asked for.
const MaxCauses = 3

// A Search is the work of explaining a run.
type Search struct {
	engine *engine.Engine
	tasks  []task
}

// A task is a solution, and its failure if that is to be explained.
type task struct {
	engine.Subject
	recorded *result.Solution
	// failed is nil for a solution that only has warnings, or does not compile.
	failed *result.Case
	// wanted is set if there is a failure to explain.
	wanted bool
}

// NewSearch takes each solution's first unexpected failure. With expectedToo, it
// takes the first failure of a solution that has no such.
func NewSearch(e *engine.Engine, run *result.Run, expectedToo bool) Search {
	s := Search{engine: e}
	for _, p := range run.Problems {
		for i := range p.Solutions {
			t := task{recorded: &p.Solutions[i]}
			var found bool
			if t.Subject, found = e.Subject(p.ID, t.recorded); !found {
				continue
			}
			if t.failed = t.recorded.FirstUnexpected(); t.failed == nil && expectedToo {
				t.failed = t.recorded.FirstFailure()
			}
			unbuilt := t.recorded.Verdict == problem.CE && (expectedToo || !t.recorded.AsExpected)
			t.wanted = e.Explain && (unbuilt || t.failed != nil && t.failed.Verdict != problem.JE)
			s.tasks = append(s.tasks, t)
		}
	}
	return s
}

// TakesTime reports whether there is any program to build or run.
func (s Search) TakesTime() bool {
	return slices.ContainsFunc(s.tasks, func(t task) bool { return t.wanted })
}

// Run fills in the solutions' causes. If ctx ends, it keeps those that it had.
func (s Search) Run(ctx context.Context) {
	var group errgroup.Group
	group.SetLimit(s.engine.Jobs)
	for _, t := range s.tasks {
		group.Go(func() error {
			var found findings
			if t.wanted && ctx.Err() == nil {
				s.engine.Observer.Update(0, 0, 0, "looking for causes in "+t.recorded.FullName())
				found = s.find(ctx, t)
			}
			for _, gap := range found.gaps {
				s.engine.Observer.Notice(diag.New(diag.Hint, t.recorded.FullName()+": "+gap, ""))
			}
			t.recorded.Causes = s.present(t, found.causes)
			return nil
		})
	}
	group.Wait()
}

// findings are what looking has found. Their paths are absolute.
type findings struct {
	causes []result.Cause
	// gaps say what could not be looked at.
	gaps []string
	// unsure is set if a fault of the machine may have hidden something.
	unsure bool
}

func (f *findings) fields(c *wire.Codec) {
	wire.List(c, &f.causes, func(c *wire.Codec, cause *result.Cause) {
		wire.String(c, &cause.Kind)
		wire.String(c, &cause.Path)
		wire.Int(c, &cause.Line)
		wire.String(c, &cause.Text)
	})
	wire.Strings(c, &f.gaps)
}

func (f *findings) add(kind result.CauseKind, at diag.Place, text string) {
	f.causes = append(f.causes, result.Cause{Kind: kind, Path: at.File, Line: at.Line, Text: text})
}

func (f *findings) merge(other findings) {
	f.causes, f.gaps, f.unsure = append(f.causes, other.causes...), append(f.gaps, other.gaps...), f.unsure || other.unsure
}

// couldNot notes the failure of one way of looking.
func (f *findings) couldNot(what string, err error) {
	if err == build.ErrNoTracer {
		return
	}
	f.unsure = f.unsure || !diag.Is(err, diag.CompileError)
	if !errors.Is(err, context.Canceled) {
		first, _, _ := strings.Cut(err.Error(), "\n")
		f.gaps = append(f.gaps, "could not "+what+": "+text.Clip(first, maxQuote))
	}
}

// find takes what the cache has, or else looks.
func (s Search) find(ctx context.Context, t task) (found findings) {
	var key cache.Digest
	var look func(context.Context) findings
	if t.failed == nil {
		key = cache.Sum(t.recorded.Message, string(cache.SumStamps(t.Inputs())))
		look = func(ctx context.Context) findings { return otherDialect(ctx, t.Subject) }
	} else if failure, seen := t.Failure(t.failed.Name); seen {
		q := inquiry{subject: t.Subject, failure: failure, result: *t.failed, spec: t.Spec(failure.Case), debug: s.engine.Debug}
		key, look = cache.Sum(string(q.spec.Key()), string(q.result.Verdict)), q.look
	} else if t.failed.Reused {
		return findings{gaps: []string{"its failure was reused, and so not looked into; leave out --changed"}}
	} else {
		return found
	}
	key = cache.Sum("causes", string(key))
	if s.engine.Cache().ReadNote(key, found.fields) {
		return found
	}
	if found = look(ctx); !found.unsure && ctx.Err() == nil {
		s.engine.Cache().WriteNote(key, found.fields)
	}
	return found
}

// present adds the compiler's warnings, and puts the causes as results hold them.
func (s Search) present(t task, found []result.Cause) []result.Cause {
	var causes []result.Cause
	for _, cause := range found {
		if t.failed != nil {
			cause.Case = t.failed.Name
		}
		causes = append(causes, cause)
	}
	var requested []result.Cause
	if exe := t.Executable(); exe != nil {
		// A doubt is noise beside a cause that was seen.
		doubtful := t.wanted && len(found) == 0
		for _, w := range exe.Warnings() {
			cause := result.Cause{Kind: result.WarningCause, Path: w.File, Line: w.Line, Text: w.Text}
			told := slices.ContainsFunc(found, func(c result.Cause) bool { return c.Path == w.File && c.Line == w.Line && c.Kind != result.HotCause })
			if w.Kind == build.Requested {
				requested = append(requested, cause)
			} else if s.engine.Explain && !told && (w.Kind == build.Mistake || doubtful) {
				causes = append(causes, cause)
			}
		}
	}
	causes = append(causes[:min(len(causes), MaxCauses)], requested...)
	for i := range causes {
		c := &causes[i]
		c.Source, c.Text = quote(c.Path, c.Line), text.Valid(text.Clip(c.Text, 2*maxQuote))
		c.Path = s.engine.Relative(c.Path)
	}
	return causes
}

const maxQuote = 200

// sourceLines is empty for a file that cannot be read.
func sourceLines(path string) []string {
	code, _ := os.ReadFile(path)
	return strings.Split(strings.TrimSuffix(text.LinesOf(code), "\n"), "\n")
}

func quote(path string, line int) string {
	lines := sourceLines(path)
	if line < 1 || line > len(lines) {
		return ""
	}
	return text.Valid(text.Clip(strings.ReplaceAll(strings.TrimSpace(lines[line-1]), "\t", " "), maxQuote))
}
