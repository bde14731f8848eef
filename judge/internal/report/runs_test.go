package report

import (
	"fmt"
	"math"
	"time"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"

	"batchjudge/judge/internal/report/tally"
)

// The figures in these runs are made up, to reach each way of drawing one.
var samples = map[string]func() *result.Run{
	"run": runSample, "single": singleSample, "crowd": func() *result.Run { return crowd(1, 45, 1000) },
	"changes": changesSample, "grade": gradeSample, "compare": compareSample,
	"limits": limitsSample, "scale": scaleSample, "stress": stressSample,
}

func runOf(command string, problems ...result.Problem) *result.Run {
	return &result.Run{Version: result.Version, Command: command, Judge: "v1.0.0", Elapsed: 2340, Problems: problems,
		Started: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC),
		Machine: result.Machine{OS: "linux", Arch: "amd64", CPU: "AMD EPYC", Cores: 2}}
}

func problemOf(id string, solutions ...result.Solution) result.Problem {
	return result.Problem{ID: id, TimeLimit: 1000, MemoryLimit: 128 << 10, Check: "lines", Solutions: solutions}
}

// solutionOf passes a case for each time, or is TLE as expected beyond a second.
func solutionOf(name string, times ...result.Millis) result.Solution {
	s := result.Solution{Name: name, Path: "solutions/" + name, Language: "go", Toolchain: "go1.26.0", Verdict: problem.AC,
		Expected: "AC", AsExpected: true, TimeLimit: 1000, Score: 100, MaxScore: 100}
	for i, cpu := range times {
		k := result.Case{Name: fmt.Sprint("random/", i), Verdict: problem.AC, CPU: cpu, Wall: cpu + 1, Memory: 1800 + result.KiB(cpu*20),
			TimeLimit: 1000, MemoryLimit: 128 << 10, Counts: result.Counts{"expanded": int64(cpu * cpu * 14)}}
		if i < 3 {
			k.Name = []string{"sample", "最短路径", "deep"}[i]
		}
		if cpu > 1000 {
			k.Verdict, k.Message, s.Verdict, s.Expected = problem.TLE, "over the CPU limit of 1 s", problem.TLE, "TLE"
		}
		s.Cases = append(s.Cases, k)
	}
	return s
}

func failing(s result.Solution, i int, v problem.Verdict, message string, d *result.Detail) result.Solution {
	k := &s.Cases[i]
	k.Verdict, k.Message, k.Detail, k.Unexpected = v, message, d, true
	s.Verdict, s.AsExpected, s.Score = v, false, 60
	return s
}

func wrongAnswer() *result.Detail {
	return &result.Detail{Line: 42, Column: 2, Hint: "the input has 50 tests, and this is probably test 42",
		Input:     result.Excerpt{Text: "50\n283104765\n021345678\n", FirstLine: 1, More: true},
		Answer:    &result.Excerpt{Text: "4\n24\n-1\n30\n28\n7\n8\n9\n10\n11\n", FirstLine: 38, More: true},
		Output:    result.Excerpt{Text: "4\n24\n-1\n30\n29\n7\n8\n9\n10\n11\n", FirstLine: 38, More: true},
		Stderr:    "frontier 12\n",
		InputPath: "cases/deep.in", OutputPath: "failures/deep.out", AnswerPath: "cases/deep.ans", Rerun: "judge run eight-puzzle/by-node --case deep"}
}

func uncompiled(name string) result.Solution {
	s := solutionOf(name)
	s.Verdict, s.AsExpected, s.Score, s.Language, s.Toolchain = problem.CE, false, 0, "cpp", "g++ 12.2.0 -O2 -std=c++20"
	s.Message = name + ": In function ‘int main()’:\n" + name + ":7:5: error: ‘n’ was not declared in this scope\n    7 |     n++;\n      |     ^\n"
	return s
}

func absent(name, why string) result.Solution {
	s := solutionOf(name)
	s.Verdict, s.Message, s.Score = problem.Skipped, why, 0
	return s
}

func runSample() *result.Run {
	python := solutionOf("astar.py", 14.2, 55, 2650)
	python.Verdict, python.Expected, python.Language, python.Toolchain, python.TimeLimit = problem.AC, "AC", "python", "Python 3.11.7", 3000
	for i := range python.Cases {
		k := &python.Cases[i]
		k.Verdict, k.Message, k.TimeLimit = problem.AC, "", 3000
	}
	python.Cases[2].Unstable = true
	p := problemOf("eight-puzzle", solutionOf("bfs", 1.2, 38.5, 1003.2), solutionOf("bidirectional", 1.1, 3.4, 121),
		failing(solutionOf("by-node", 1.1, 3.1, 98), 2, problem.WA, `expected "28", got "29"`, wrongAnswer()),
		python, uncompiled("draft.cpp"), absent("Main.java", "javac was not found"))
	p.Title = "Eight-puzzle"
	return runOf("run", p, result.Problem{ID: "maze", Error: "problems/maze/problem.yaml:3: unknown key \"time_limt\"\nDid you mean time_limit?"})
}

func singleSample() *result.Run {
	s := failing(solutionOf("a.cpp", 0.6, 12, 850, 4, 5, 0), 1, problem.RE, "killed by SIGSEGV", &result.Detail{
		Input: result.Excerpt{Text: "3 4\n"}, Dialogue: "> ? 1 2\n< 1\n> ? 2 5\n", Stderr: "i = 5\n\tat a.cpp:12\n", Hint: "--debug shows the faulting line"})
	half := 0.5
	s.Cases[2].TimeLimit, s.Cases[2].MemoryLimit = 900, 512<<10
	s.Cases[3].Fraction, s.Cases[3].MemoryAtMost, s.Cases[4].Verdict, s.Cases[5].Verdict = &half, true, problem.Unchecked, problem.Skipped
	s.Groups = []result.Group{{Name: "small", Verdict: problem.RE, MaxScore: 40}, {Name: "large", Verdict: problem.AC, Score: 60, MaxScore: 60}}
	p := problemOf("a", s)
	p.Scored = true
	return runOf("run", p)
}

// crowd has one wrong run among very many.
func crowd(problems, solutions, cases int) *result.Run {
	r := runOf("run")
	for i := range problems {
		p := problemOf(fmt.Sprint("p", i))
		for j := range solutions {
			times := make([]result.Millis, cases)
			for k := range times {
				times[k] = result.Millis(1 + (k*37+j*11)%200)
			}
			p.Solutions = append(p.Solutions, solutionOf(fmt.Sprint("s", j), times...))
		}
		r.Problems = append(r.Problems, p)
	}
	last := &r.Problems[problems-1].Solutions[solutions-1]
	*last = failing(*last, cases-1, problem.WA, "wrong", nil)
	return r
}

func changesSample() *result.Run {
	r := crowd(5, 2, 200)
	for i := range r.Problems[0].Solutions[0].Cases {
		r.Problems[0].Solutions[0].Cases[i].Reused = true
	}
	r.Shard = &result.Shard{Index: 2, Count: 4}
	r.Changes = &result.Changes{Against: "main.json", List: []result.Change{
		{Kind: result.CounterGrew, Problem: "p0", Solution: "s1", Counter: "expanded", From: 9347, To: 181000},
		{Kind: result.Fixed, Problem: "p1", Solution: "s0", Case: "deep", Before: problem.RE, After: problem.AC},
		{Kind: result.NewlyFailing, Problem: "p4", Solution: "s1", Case: "random/199", Before: problem.AC, After: problem.WA},
		{Kind: result.Gone, Problem: "p9"}}}
	return r
}

func gradeSample() *result.Run {
	by := func(student string, s result.Solution) result.Solution {
		s.Student, s.AsExpected = student, true
		for i := range s.Cases {
			s.Cases[i].Unexpected = false
		}
		return s
	}
	wrong := failing(solutionOf("road.cpp", 1, 2, 3), 2, problem.WA, `expected "28", got "29"`, wrongAnswer())
	return runOf("grade",
		problemOf("road", by("=1+1", uncompiled("road.cpp")), by("GD-0012", wrong), by("张三", solutionOf("road.cpp", 1, 2, 3))),
		problemOf("tree", by("=1+1", solutionOf("tree.cpp", 5)), by("GD-0012", absent("tree", "no tree.cpp; found Tree.cpp.txt")), by("张三", solutionOf("tree.cpp", 9))),
		result.Problem{ID: "game", Error: "the checker does not compile"})
}

func compareSample() *result.Run {
	slow := solutionOf("bfs.py", 14, 900, 10000)
	slow.Language, slow.Toolchain = "python", "Python 3.11.7"
	r := runOf("compare", problemOf("eight-puzzle", solutionOf("bfs", 1.2, 38.5, 960), solutionOf("bidirectional", 1.2, 3.4, 72), slow,
		solutionOf("bfs-copy", 1.2, 38.9, 968), failing(solutionOf("by-node", 1.1, 3.1, 98), 2, problem.WA, "wrong", nil)))
	r.Timing = &result.Timing{Rounds: 21, Cap: 10000, Doubts: []string{"the machine was busy."}}
	byCase := tally.Measurements(r)
	for _, name := range []string{"sample", "最短路径", "deep", ""} {
		for _, m := range byCase[name][1:] {
			ratio := float64(m.Cost.CPU / byCase[name][0].Cost.CPU)
			v := result.Comparison{Baseline: "bfs", Solution: m.Solution.Name, Case: name, Ratio: ratio, Low: ratio * .95, High: ratio * 1.06,
				Outcome: result.Undecided, StartUp: name == "sample"}
			if ratio < .9 {
				v.Outcome = result.Faster
			} else if ratio > 1.1 {
				v.Outcome = result.Slower
			}
			if m.Cost.Verdict == problem.TLE {
				v.Bound = result.AtLeast
			}
			if m.Solution.Verdict == problem.WA {
				v.Outcome, v.Ratio, v.Low, v.High = result.Failed, 0, 0, 0
			}
			r.Comparisons = append(r.Comparisons, v)
		}
	}
	return r
}

func limitsSample() *result.Run {
	r := runOf("limits", problemOf("eight-puzzle", solutionOf("astar", 41), solutionOf("bidirectional", 121), solutionOf("bfs", 3120), solutionOf("bfs.py", 10000)))
	suggested := result.Millis(600)
	l := &result.Limits{Suggested: &suggested, Sweep: []result.Millis{20, 50, 100, 200, 500, 1000, 2000, 5000, 10000}}
	for _, s := range r.Problems[0].Solutions {
		l.Needs = append(l.Needs, result.Need{Solution: s.Name, Case: "deep", Limit: s.Cases[0].CPU, Capped: s.Name == "bfs.py", Verdict: problem.AC})
	}
	l.Pass, l.Fail = &l.Needs[1], &l.Needs[2]
	r.Limits, r.Timing = l, &result.Timing{Rounds: 1, Cap: 10000}
	return r
}

func scaleSample() *result.Run {
	r := runOf("scale", problemOf("eight-puzzle", solutionOf("bfs", 1), solutionOf("bidirectional", 1)))
	for i, base := range []float64{1.66, 1.3} {
		series := result.ScaleSeries{Solution: r.Problems[0].Solutions[i].Name}
		for size := 4; size <= 28; size += 4 {
			n := 3 * math.Pow(base, float64(size))
			cpu := result.Millis(min(1+n/300, 10000))
			verdict := problem.AC
			if cpu == 10000 {
				verdict = problem.TLE
			}
			series.Points = append(series.Points, result.ScalePoint{Size: size, Verdict: verdict,
				CPU: cpu, Memory: 1800 + result.KiB(n/50), Counts: result.Counts{"expanded": int64(n)}})
		}
		r.Scaling = append(r.Scaling, series)
		r.Growth = append(r.Growth, result.Growth{Solution: series.Solution, Metric: "expanded", Model: result.Exponential, Parameter: base, Low: base - .02, High: base + .02})
	}
	crossing := 22.7
	r.Growth = append(r.Growth,
		result.Growth{Solution: "bfs", Metric: "cpu", Model: result.Exponential, Parameter: 1.65, Low: 1.6, High: 1.71, Crossing: &crossing},
		result.Growth{Solution: "bidirectional", Metric: "cpu", Model: result.Unclear, Reason: "too few sizes take longer than start-up"})
	return r
}

func stressSample() *result.Run {
	d := &result.Detail{Line: 1, Column: 1, Input: result.Excerpt{Text: "3\nab bb\nab\nbb\n", FirstLine: 1},
		Output: result.Excerpt{Text: "3\n", FirstLine: 1}, Answer: &result.Excerpt{Text: "2\n", FirstLine: 1}}
	r := runOf("stress", problemOf("word-ladder", failing(solutionOf("by-node", 1), 0, problem.WA, `expected "2", got "3"`, d)))
	r.Stress = &result.Stress{Runs: 1873, Seed: 1, Counterexample: &result.Counterexample{Input: d.Input.Text, Output: "2\n", Verdict: problem.WA,
		Seed: 1873, Size: 12, FoundBytes: 240, SavedIn: "cases/word-ladder/stress.yaml", Reproduce: "judge stress word-ladder/by-node --seed 1873"}}
	return r
}
