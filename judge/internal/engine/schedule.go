package engine

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/score"
)

// A task is one solution's cases, as the scheduler sees them.
type task interface {
	// label names the task in the progress line.
	label() string
	caseCount() int
	// start builds what the task needs, and reports whether it can run.
	start(context.Context) bool
	// order lists all cases, in the order in which to start them.
	order() []int
	newSkipper() *score.Skipper
	// recall returns a result that needs no run, if there is one.
	recall(i int) (result.Case, bool)
	// run fails only if the context ends. It may be called for many cases at once.
	run(ctx context.Context, r sandbox.Runner, i int) (result.Case, error)
	// accept is told of each result that no rerun will replace.
	accept(i int, res result.Case)
	// finish is called once, if start succeeded. A case that was skipped, or was
	// not reached, has no verdict; complete is false if any was not reached.
	finish(results []result.Case, complete bool)
}

// schedule runs the tasks, so that their results do not depend on timing:
//
//   - A TLE that ran beside other work is run again alone.
//   - Which cases are skipped is decided from the results in their own order.
//
// A TLE that does not hold may bring back cases that were skipped for it, so this
// can take more than one round.
func (e *Engine) schedule(ctx context.Context, tasks []task) {
	runs := make([]*taskRun, len(tasks))
	for i, t := range tasks {
		runs[i] = &taskRun{task: t, slots: e.slots, progress: e.progress}
		e.progress.total.Add(int64(t.caseCount()))
	}
	for open := slices.Clone(runs); len(open) > 0 && ctx.Err() == nil; {
		// Enough tasks are under way to fill the slots while one waits for a build,
		// and few enough that each keeps its slots.
		var window errgroup.Group
		window.SetLimit(2 * e.Jobs)
		for _, run := range open {
			if ctx.Err() == nil {
				window.Go(func() error { run.advance(ctx); return nil })
			}
		}
		window.Wait()
		for _, run := range open {
			run.confirmTLEs(ctx)
		}
		open = slices.DeleteFunc(open, (*taskRun).settle)
	}
	for _, run := range runs {
		run.finalize(false)
	}
}

// A taskRun is a task's way through its cases.
type taskRun struct {
	task     task
	slots    *slots
	progress *progress
	final    bool

	mu sync.Mutex
	// results has no verdict for a case that has not run. It is nil until the
	// task has started.
	results []result.Case
	// unconfirmed holds the TLEs that ran beside other work.
	unconfirmed map[int]bool
	skipper     *score.Skipper
	// needed is the first case that settle found wanting. It runs even if the
	// skipper, which also knows later results, would skip it; so each round advances.
	needed int
}

// advance runs the cases that have no result, and may still matter.
func (t *taskRun) advance(ctx context.Context) {
	if t.results == nil {
		if !t.task.start(ctx) {
			t.progress.done.Add(int64(t.task.caseCount()))
			return
		}
		t.results, t.unconfirmed = make([]result.Case, t.task.caseCount()), map[int]bool{}
	}
	pending, label := t.pendingCases(), t.task.label()
	t.slots.each(ctx, len(pending), func(r sandbox.Runner, n int) {
		i := pending[n]
		if t.skips(i) {
			t.progress.count(false, label)
			return
		}
		ranConcurrently := t.slots.watchOthers()
		if res, err := t.task.run(ctx, r, i); err == nil {
			t.store(i, res, res.Verdict == problem.TLE && ranConcurrently())
			t.progress.count(res.Unexpected, label)
		}
	})
	// Settling now saves the results, in case the judge is killed later.
	t.settle()
}

// pendingCases starts a round: it takes the results that are known, and returns
// the other cases.
func (t *taskRun) pendingCases() (pending []int) {
	t.skipper = t.task.newSkipper()
	for _, i := range t.task.order() {
		if t.results[i].Verdict != "" {
			t.skipper.Record(i, t.results[i])
		} else if res, ok := t.task.recall(i); ok {
			t.store(i, res, false)
			t.progress.done.Add(1)
		} else {
			pending = append(pending, i)
		}
	}
	return pending
}

func (t *taskRun) skips(i int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return i != t.needed && t.skipper.Skips(i)
}

func (t *taskRun) store(i int, res result.Case, unconfirmed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.results[i] = res
	t.skipper.Record(i, res)
	if unconfirmed {
		t.unconfirmed[i] = true
	} else {
		delete(t.unconfirmed, i)
		t.task.accept(i, res)
	}
}

// confirmTLEs runs the unconfirmed TLEs again, alone, until one holds. The later
// ones are then believed.
func (t *taskRun) confirmTLEs(ctx context.Context) {
	for i := 0; i < len(t.results) && len(t.unconfirmed) > 0; i++ {
		if t.unconfirmed[i] && t.rerunAlone(ctx, i) != nil {
			return
		}
		if t.results[i].Verdict == problem.TLE {
			clear(t.unconfirmed)
		}
	}
}

func (t *taskRun) rerunAlone(ctx context.Context, i int) error {
	t.progress.show("confirming a TLE of " + t.task.label())
	return t.slots.alone(ctx, func(r sandbox.Runner) error {
		res, err := t.task.run(ctx, r, i)
		if err == nil {
			res.Unstable = res.Verdict != problem.TLE
			t.store(i, res, false)
		}
		return err
	})
}

// settle replays the results in order, so that which cases are skipped does not
// depend on which happened to start in time. It reports whether all are decided.
func (t *taskRun) settle() bool {
	if t.final || t.results == nil {
		return true
	}
	if len(t.unconfirmed) > 0 {
		return false
	}
	skipper := t.task.newSkipper()
	for i, res := range t.results {
		switch {
		case skipper.Skips(i):
			t.results[i] = result.Case{}
		case res.Verdict == "":
			t.needed = i
			return false
		default:
			skipper.Record(i, res)
		}
	}
	t.finalize(true)
	return true
}

// finalize hands over the results as they stand, less any TLE still unconfirmed.
func (t *taskRun) finalize(complete bool) {
	if t.final || t.results == nil {
		return
	}
	t.final = true
	for i := range t.unconfirmed {
		t.results[i] = result.Case{}
	}
	t.task.finish(t.results, complete)
	t.skipper = nil
}

// inOrder lists 0 to n-1.
func inOrder(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}
