package engine

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/fake"
)

// These tests judge on fake runners, in a bubble whose clock moves only when all
// goroutines wait. So a sleep says in which order runs end, and takes no time.

// A run is one of a fake solution.
type run struct {
	// index is the case's, attempt counts its earlier runs, and beside the runs
	// that were under way when it began.
	index, attempt, beside int
}

// A stage has one problem, whose one solution is played by a function.
type stage struct {
	t       *testing.T
	options Options
	cache   *cache.Cache
	problem *problem.Problem

	mu sync.Mutex
	// attempts counts the runs of each case, and running those under way.
	attempts map[int]int
	running  int
}

type silence struct{}

func (silence) Update(int, int, int, string) {}
func (silence) Notice(diag.Diagnostic)       {}

func onStage(t *testing.T, cases int, options Options, test func(*stage)) {
	synctest.Test(t, func(t *testing.T) {
		c, err := cache.Open(t.TempDir(), cache.DefaultLimit)
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		limits := problem.Limits{Time: time.Second, Memory: problem.DefaultMemory}
		program := problem.Program{Name: "a", Path: "/a", Language: &problem.Language{Name: "fake", Run: []string{"{program}"}}}
		p := &problem.Problem{ID: "p", Limits: limits, Solutions: []problem.Solution{{Program: program}}}
		for i := range cases {
			p.Cases = append(p.Cases, problem.Case{
				Name: strconv.Itoa(i), Input: problem.Data{Text: strconv.Itoa(i)}, Answer: &problem.Data{Text: "ok"},
				Limits: limits, Comparison: problem.Comparison{Mode: problem.Lines},
			})
		}
		options.Observer, options.Root = silence{}, t.TempDir()
		test(&stage{t: t, options: options, cache: c, problem: p, attempts: map[int]int{}})
	})
}

// An ending is what a run leaves.
type ending struct {
	stdout string
	usage  sandbox.Usage
}

var (
	right  = ending{stdout: "ok"}
	wrong  = ending{stdout: "no"}
	slow   = ending{usage: sandbox.Usage{Exceeded: sandbox.CPULimit}}
	killed = ending{usage: sandbox.Usage{Signal: sandbox.SIGKILL}}
)

// after ends a run late.
func (e ending) after(seconds int) ending {
	time.Sleep(time.Duration(seconds) * time.Second)
	return e
}

func (s *stage) judge(ctx context.Context, play func(run) ending) result.Solution {
	program := func(_ context.Context, c fake.Call) (string, sandbox.Usage) {
		index, _ := strconv.Atoi(c.Input)
		s.mu.Lock()
		r := run{index, s.attempts[index], s.running}
		s.attempts[index]++
		s.running++
		s.mu.Unlock()
		end := play(r)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.running--
		return end.stdout, end.usage
	}
	e := New(s.cache, func() sandbox.Runner { return fake.NewRunner(s.t.TempDir(), program) }, s.options)
	defer e.Close()
	return e.Judge(ctx, []*problem.Problem{s.problem})[0].Solutions[0]
}

// want takes each case's verdict, with ~ after an unstable one, and its number of runs.
func (s *stage) want(got result.Solution, verdicts, runs string) {
	s.t.Helper()
	var gotVerdicts, gotRuns []string
	for i, c := range got.Cases {
		if c.Unstable {
			c.Verdict += "~"
		}
		gotVerdicts, gotRuns = append(gotVerdicts, string(c.Verdict)), append(gotRuns, strconv.Itoa(s.attempts[i]))
	}
	if strings.Join(gotVerdicts, " ") != verdicts || strings.Join(gotRuns, " ") != runs {
		s.t.Errorf("got %v after %v runs, want %s after %s; %s", gotVerdicts, gotRuns, verdicts, runs, got.Message)
	}
}

func TestATLEBesideOtherWorkIsRunAgainAlone(t *testing.T) {
	onStage(t, 2, Options{Jobs: 2}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(r run) ending {
			if r.attempt == 0 {
				return slow.after(1)
			}
			if r.beside > 0 {
				s.t.Errorf("case %d was not alone", r.index)
			}
			return right.after(1)
		}), "AC~ AC~", "2 2")
	})
}

func TestTLEsAfterOneThatHoldsAreBelieved(t *testing.T) {
	onStage(t, 4, Options{Jobs: 2}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(run) ending { return slow.after(1) }), "TLE TLE TLE TLE", "2 1 1 1")
	})
}

func TestATLEThatRanAloneIsNotRepeated(t *testing.T) {
	onStage(t, 2, Options{Jobs: 1}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(run) ending { return slow }), "TLE TLE", "1 1")
	})
}

func TestASignalCountsOnlyIfItRecurs(t *testing.T) {
	onStage(t, 2, Options{Jobs: 1}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(r run) ending {
			if r.index == 0 && r.attempt > 0 {
				return right
			}
			return killed
		}), "AC RE", "2 2")
	})
}

func TestSkippingDoesNotDependOnWhichRunEndsFirst(t *testing.T) {
	// Case 1 fails, but only after 2 has passed and 3 has failed.
	onStage(t, 5, Options{Jobs: 2, FailFast: true}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(r run) ending {
			return []ending{right, wrong, right, wrong, right}[r.index].after([]int{1, 9, 1, 1, 1}[r.index])
		}), "AC WA SKIPPED SKIPPED SKIPPED", "1 1 1 1 0")
	})
}

func TestATLEThatDoesNotHoldBringsBackWhatWasSkipped(t *testing.T) {
	onStage(t, 4, Options{Jobs: 2, FailFast: true}, func(s *stage) {
		s.want(s.judge(s.t.Context(), func(r run) ending {
			if r.index == 0 && r.attempt == 0 {
				return slow.after(1)
			}
			return right.after(2)
		}), "AC~ AC AC AC", "2 1 1 1")
	})
}

func TestAnInterruptionBlamesNoOneAndCanBeResumed(t *testing.T) {
	onStage(t, 4, Options{Jobs: 2, Changed: true}, func(s *stage) {
		s.problem.Solutions[0].Expect = problem.Expectation{Permitted: []problem.Verdict{problem.AC, problem.WA}, Required: []problem.Verdict{problem.WA}}
		ctx, stop := context.WithTimeout(s.t.Context(), 3*time.Second)
		defer stop()
		// Case 1's TLE still awaits its rerun, and 2 and 3 die of the interruption.
		got := s.judge(ctx, func(r run) ending {
			return []ending{right, slow, killed, killed}[r.index].after([]int{1, 2, 5, 5}[r.index])
		})
		s.want(got, "AC SKIPPED SKIPPED SKIPPED", "1 1 1 1")
		if !got.AsExpected {
			s.t.Errorf("it is blamed: %s", got.Message)
		}
		s.want(s.judge(s.t.Context(), func(run) ending { return wrong }), "AC WA WA WA", "1 2 2 2")
	})
}

func TestAMachinesFaultIsJEAndIsNotRemembered(t *testing.T) {
	onStage(t, 1, Options{Jobs: 1, Changed: true}, func(s *stage) {
		s.problem.Solutions[0].Expect = problem.Anything()
		hindered := ending{usage: sandbox.Usage{Exit: 1, Hindrance: "a limit"}}
		s.want(s.judge(s.t.Context(), func(run) ending { return hindered }), "JE", "1")
		s.want(s.judge(s.t.Context(), func(run) ending { return right }), "AC", "2")
		s.want(s.judge(s.t.Context(), func(run) ending { return wrong }), "AC", "2")
	})
}
