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

	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/report/words"
)

func TestTerminalFitsItsWidth(t *testing.T) {
	for name, sample := range samples {
		r := sample()
		r.Problems[0].Solutions[0].Name += words.If(r.Command == "run", strings.Repeat("很长的名字", 5))
		for _, columns := range []int{60, 80, 100, 120} {
			for _, line := range linesOf(draw(t, styled(terminal.Style{Width: columns}), r)) {
				// Commands and compilers' words are left whole, to be copied.
				if words.Width(line) > columns && !strings.Contains(line, "judge ") && !strings.Contains(line, "│") {
					t.Errorf("%s at %d columns: %s", name, columns, line)
				}
			}
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	codes, trailing := regexp.MustCompile("\x1b\\[[0-9;]*m"), regexp.MustCompile(" +\n")
	for name, sample := range samples {
		coloured := draw(t, styled(terminal.Style{Color: true, Width: 80}), sample())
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
			r.Problems = slices.Repeat([]result.Problem{problemOf("a", solutionOf("a", 1))}, 4)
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
		{name: "and its verdict is the row's", sample: "run", want: "naive      RE", not: "naive      WA", edit: func(r *result.Run) {
			expectedWA(r)
			s := &r.Problems[0].Solutions[0]
			s.AsExpected, s.Cases[1].Verdict = false, problem.WA
			s.Cases[2].Verdict, s.Cases[2].Unexpected = problem.RE, true
		}},
		{name: "the expected verdict on a case that forbids it", sample: "run", want: "WA on deep, expected WA on other cases", edit: func(r *result.Run) {
			expectedWA(r)
			s := &r.Problems[0].Solutions[0]
			s.AsExpected, s.Cases[2].Unexpected = false, true
		}},
		{name: "the expected verdict with the wrong score", sample: "run", want: "expectation not met", not: "expected WA", edit: func(r *result.Run) {
			expectedWA(r)
			s := &r.Problems[0].Solutions[0]
			s.AsExpected, s.Message = false, "the score is too high"
		}},
		{name: "a place is given once", sample: "stress", want: "  line 1: wrong", not: "column", edit: func(r *result.Run) {
			c := &r.Problems[0].Solutions[0].Cases[0]
			c.Message, c.Detail.PlaceInMessage = "line 1: wrong", true
		}},
		{name: "grade gives titles", sample: "grade", want: "road  道路 · 1 s", edit: func(r *result.Run) { r.Problems[0].Title = "道路" }},
		{name: "an interrupted run proves no absence of changes", sample: "changes", want: "In what had run", not: "✓", edit: func(r *result.Run) {
			r.Interrupted, r.Changes.List = true, nil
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
			f := formats["txt"]
			if test.show {
				f = showingAll
			}
			if out := draw(t, f, r); !strings.Contains(out, test.want) || test.not != "" && strings.Contains(out, test.not) {
				t.Errorf("want %q and not %q in\n%s", test.want, test.not, out)
			}
		})
	}
}

func TestAnInterruptedGradeGivesNobodyAZero(t *testing.T) {
	begun, waiting := solutionOf("road.cpp", 1, 0), absent("road.cpp", "interrupted")
	begun.Student, begun.Score, begun.Cases[1].Verdict, waiting.Student = "ann", 50, problem.Skipped, "bob"
	done := solutionOf("road.cpp", 1, 1)
	done.Student = "cy"
	r := runOf("grade", problemOf("road", begun, waiting, done))
	r.Interrupted = true
	for ext, wants := range map[string][]string{
		"md":  {"| cy | **100** | 100 |", "| ann | **≥50** | ≥50 |", "| bob | **≥0** | not judged |"},
		"csv": {"cy,100,100,", "ann,,,road: interrupted", "bob,,,road: interrupted"},
	} {
		for _, want := range wants {
			if out := draw(t, formats[ext], r); !strings.Contains(out, want) {
				t.Errorf("no %q in\n%s", want, out)
			}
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
		for i, s := range zeros.Problems[0].Solutions {
			zeros.Problems[0].Solutions[i].Cases = make([]result.Case, len(s.Cases))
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

func TestAFailureThatTheSavedRunSharesIsAWarning(t *testing.T) {
	r := changesSample()
	r.Changes.List = nil
	if out := draw(t, formats["annotations"], r); !strings.HasPrefix(out, "::warning file=solutions/s1,") {
		t.Error(out)
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	r := crowd(3000, 2, 3)
	for _, p := range r.Problems {
		p.Solutions[0] = failing(p.Solutions[0], 0, problem.WA, "wrong", wrongAnswer())
	}
	out := draw(t, formats["md"], r)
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
			if n >= 500 {
				tenth[i] = n / 10
			}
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
