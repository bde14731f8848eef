package report

import (
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

func TestTerminalFitsItsWidth(t *testing.T) {
	for name, sample := range samples {
		r := sample()
		r.Problems[0].Solutions[0].Name += when(r.Command == "run", strings.Repeat("很长的名字", 5))
		for _, columns := range []int{60, 80, 100, 120} {
			for _, line := range linesOf(draw(t, styled(Style{Width: columns}), r)) {
				// Commands and compilers' words are left whole, to be copied.
				if width(line) > columns && !strings.Contains(line, "judge ") && !strings.Contains(line, "│") {
					t.Errorf("%s at %d columns: %s", name, columns, line)
				}
			}
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	codes, trailing := regexp.MustCompile("\x1b\\[[0-9;]*m"), regexp.MustCompile(" +\n")
	for name, sample := range samples {
		coloured := draw(t, styled(Style{Color: true, Width: 80}), sample())
		if got := trailing.ReplaceAllString(codes.ReplaceAllString(coloured, ""), "\n"); got == coloured || got != draw(t, formats["80.txt"], sample()) {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestWhatTheTerminalSays(t *testing.T) {
	detailed := func(r *result.Run) { r.Problems[0].Solutions[0].Cases[2].Detail = wrongAnswer() }
	expectedWA := func(r *result.Run) {
		s := failing(solutionOf("naive", 1, 1, 1), 2, problem.WA, "", wrongAnswer())
		s.Expected, s.AsExpected, s.Cases[2].Unexpected = "WA", true, false
		r.Problems = []result.Problem{problemOf("a", s, solutionOf("right", 1, 1, 1))}
	}
	for _, test := range []struct {
		name, sample string
		show         bool
		edit         func(*result.Run)
		want, not    string
	}{
		{name: "an expected failure is calm", sample: "run", edit: detailed, want: "as expected, TLE on deep", not: "bfs  TLE on deep"},
		{name: "unless it is asked for", sample: "run", show: true, edit: detailed, want: "bfs  TLE on deep"},
		{name: "or the only solution", sample: "run", want: "bfs  TLE on deep",
			edit: func(r *result.Run) { r.Problems[0].Solutions = r.Problems[0].Solutions[:1] }},
		{name: "show prints a whole output", sample: "run", show: true, want: "│ 40th", edit: func(r *result.Run) {
			r.Problems[0].Solutions[1].Cases[0].Detail = &result.Detail{Output: result.Excerpt{Text: strings.Repeat("x\n", 39) + "40th\n"}}
		}},
		{name: "an expected WA gets a diff and no more", sample: "run", edit: expectedWA, want: "diff (- answer", not: "rerun"},
		{name: "but not beside a surprise", sample: "run", want: "as expected, WA on deep", not: "diff (- answer", edit: func(r *result.Run) {
			expectedWA(r)
			r.Problems = append(r.Problems, result.Problem{ID: "broken", Error: "no cases"})
		}},
		{name: "several calm problems keep their times and lose their cases", sample: "run", want: "max time", not: "sample", edit: func(r *result.Run) {
			r.Problems = slices.Repeat([]result.Problem{problemOf("a", solutionOf("a", 1))}, fewProblems+1)
		}},
		{name: "stress leaves no case out", sample: "stress", want: "Found", not: "some cases only",
			edit: func(r *result.Run) { r.Problems[0].Partial = true }},
		{name: "a pass that should have failed", sample: "run", want: "bidirectional  AC, expected TLE", edit: func(r *result.Run) {
			s := &r.Problems[0].Solutions[1]
			s.Expected, s.AsExpected = "TLE", false
		}},
		{name: "a surprise comes before an expected failure", sample: "run", want: "bfs  WA on deep, expected TLE", edit: func(r *result.Run) {
			r.Problems[0].Solutions[0] = failing(solutionOf("bfs", 2000, 1, 1), 2, problem.WA, "", nil)
		}},
		{name: "an interrupted run is not green", sample: "run", want: "Interrupted", not: "✓", edit: func(r *result.Run) {
			r.Interrupted, r.Problems = true, []result.Problem{problemOf("a", solutionOf("a", 1))}
		}},
		{name: "nor is a broken problem", sample: "run", want: "1 problem not judged", not: "✓",
			edit: func(r *result.Run) { r.Problems[0].Solutions = r.Problems[0].Solutions[:2] }},
		{name: "no window", sample: "limits", want: "No limit separates bfs from astar", not: "Suggested", edit: func(r *result.Run) {
			l := r.Limits
			l.Pass, l.Fail, l.Suggested = &l.Needs[2], &l.Needs[0], nil
		}},
		{name: "no expectations", sample: "limits", want: "lies between bidirectional (121 ms) and bfs (3,120 ms)",
			edit: func(r *result.Run) { r.Limits.Fail, r.Limits.Suggested = nil, nil }},
		{name: "a bound is not rounded up", sample: "compare", want: "at least 10× slower", edit: func(*result.Run) {}},
		{name: "a regression", sample: "compare", want: "Slower than before by more than 5%",
			edit: func(r *result.Run) { r.Timing.Margin, r.Timing.Regressed = .05, true }},
		{name: "no counterexample", sample: "stress", want: "No counterexample in 1,873 runs",
			edit: func(r *result.Run) { r.Stress.Counterexample = nil }},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := samples[test.sample]()
			test.edit(r)
			if out := draw(t, styled(Style{Show: test.show}), r); !strings.Contains(out, test.want) || test.not != "" && strings.Contains(out, test.not) {
				t.Errorf("want %q and not %q in\n%s", test.want, test.not, out)
			}
		})
	}
}

func TestFirstErrorSkipsWhatLeadsUpToIt(t *testing.T) {
	for _, test := range [][3]string{
		{"a.c: In function 'main':\na.c:1:2: warning: unused\n", "a.c:1:13: error: 'x' undeclared", "\na.c:2:1: error: another"},
		{"ld: a.o: in function `main':\n", "a.c:(.text+0x7): undefined reference to `f'", "\ncollect2: error: ld returned 1"},
		{"File \"a.py\", line 1\n    print(\n", "SyntaxError: '(' was never closed", ""},
		{"# command-line-arguments\n", "./a.go:3:1: undefined: x", "\n./a.go:4:1: undefined: y"},
		{"warning: unused\n", "error[E0425]: cannot find value", "\nerror: aborting"},
	} {
		if got := firstError(strings.Join(test[:], "")); got != test[1] {
			t.Errorf("got %q, want %q", got, test[1])
		}
	}
}

func TestEveryFormatShowsAProblemsError(t *testing.T) {
	for name, sample := range samples {
		r := sample()
		r.Problems[0] = result.Problem{ID: "a", Error: "the generator crashed"}
		for ext, f := range formats {
			if !strings.Contains(draw(t, f, r), "the generator crashed") {
				t.Errorf("%s.%s", name, ext)
			}
		}
	}
}

func TestRunsWithLittleInThemAreDrawn(t *testing.T) {
	for name, sample := range samples {
		zeros, bare := sample(), sample()
		for _, s := range pointers(zeros.Problems[0].Solutions) {
			s.Cases = make([]result.Case, len(s.Cases))
		}
		bare.Problems[0].Solutions = nil
		for _, r := range []*result.Run{zeros, bare, {Command: bare.Command}} {
			for ext, f := range formats {
				if out := draw(t, f, r); strings.Contains(out, "NaN") || strings.Contains(out, "+Inf") || strings.Contains(out, "%!") {
					t.Errorf("%s.%s:\n%s", name, ext, out)
				}
			}
		}
	}
}

func TestTimesNeverLookWithinALimitThatTheyExceed(t *testing.T) {
	for m, want := range map[result.Millis]string{0: "0.0 ms", 1.2: "1.2 ms", 10.001: "10.1 ms", 99.95: "100 ms", 1000: "1,000 ms", 1000.001: "1,001 ms"} {
		if got := millis(m); got != want {
			t.Errorf("%v is shown as %s, want %s", m, got, want)
		}
	}
	if got := mebibytes(64<<10 + 1); got != "64.1 MiB" {
		t.Errorf("got %s", got)
	}
}

func TestAFailureThatTheSavedRunSharesIsAWarning(t *testing.T) {
	r := changesSample()
	r.Changes.List = nil
	if out := draw(t, Annotations, r); !strings.HasPrefix(out, "::warning file=solutions/s1,") {
		t.Error(out)
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	r := crowd(3000, 2, 3)
	for _, p := range r.Problems {
		p.Solutions[0] = failing(p.Solutions[0], 0, problem.WA, "wrong", wrongAnswer())
	}
	out := draw(t, Markdown, r)
	if len(out) >= 1<<20 || !strings.Contains(out, "3,001 of 6,000 solutions not as expected") || !strings.Contains(out, "left out for its length") {
		t.Errorf("%d bytes: %.300s", len(out), out)
	}
}

// shapes are the largest runs promised, as problems, solutions and cases.
var shapes = [][3]int{{1, 1, 100_000}, {1, 1000, 20}, {500, 3, 20}}

// Bytes allocated stand in for time, which a test cannot rely on.
func TestWorkGrowsLinearly(t *testing.T) {
	allocated := func(f format, r *result.Run) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if err := f(io.Discard, r); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for _, shape := range shapes {
		tenth := shape
		for i, n := range tenth {
			tenth[i] = either(n >= 500, n/10, n)
		}
		small, large := crowd(tenth[0], tenth[1], tenth[2]), crowd(shape[0], shape[1], shape[2])
		for ext, f := range formats {
			if a, b := allocated(f, small), allocated(f, large); b > 20*a {
				t.Errorf("%s at %v: %d bytes, and %d at a tenth", ext, shape, b, a)
			}
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	for _, shape := range append(shapes, [3]int{1, 1, 3}) {
		r := crowd(shape[0], shape[1], shape[2])
		for ext, f := range formats {
			b.Run(fmt.Sprint(shape, ext), func(b *testing.B) {
				for b.Loop() {
					f(io.Discard, r)
				}
			})
		}
	}
}
