package report

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// An outcome sums up the cases of a solution.
type outcome struct {
	*result.Solution
	census
	// slowest and largest are never nil; with no run they are skipped cases.
	slowest, largest *result.Case
	counts           result.Counts
	// stopped is set when some case did not run to its end.
	stopped bool
	// telling is the first unexpected case, or else the first to fail, or nil.
	telling *result.Case
}

// A census counts cases. Those that are near passed close to the limit.
type census struct{ runs, passed, unchecked, skipped, reused, near, unstable int }

func (n *census) add(m census) {
	*n = census{n.runs + m.runs, n.passed + m.passed, n.unchecked + m.unchecked, n.skipped + m.skipped,
		n.reused + m.reused, n.near + m.near, n.unstable + m.unstable}
}

func outcomeOf(s *result.Solution) *outcome {
	none := &result.Case{Verdict: problem.Skipped, CPU: -1}
	o := &outcome{Solution: s, slowest: none, largest: none, counts: result.Counts{}}
	for _, c := range pointers(s.Cases) {
		o.stopped = o.stopped || !c.Verdict.Passed() && c.Verdict != problem.WA && c.Verdict != problem.PE
		if !ran(c) {
			o.skipped++
			continue
		}
		o.runs++
		o.passed += count(c.Verdict.Passed())
		o.unchecked += count(c.Verdict == problem.Unchecked)
		o.reused += count(c.Reused)
		o.near += count(c.TimeLimit > 0 && c.Close())
		o.unstable += count(c.Unstable)
		if c.CPU > o.slowest.CPU {
			o.slowest = c
		}
		if c.Memory > o.largest.Memory {
			o.largest = c
		}
		for name, n := range c.Counts {
			o.counts[name] += n
		}
		if urgency(c) > urgency(o.telling) {
			o.telling = c
		}
	}
	return o
}

func outcomesOf(p *result.Problem) []*outcome {
	list := make([]*outcome, len(p.Solutions))
	for i := range list {
		list[i] = outcomeOf(&p.Solutions[i])
	}
	return list
}

// urgency is 0 for a case that needs no look, 1 for a failure, and 2 for a surprise.
func urgency(c *result.Case) int {
	if c == nil {
		return 0
	}
	return max(count(c.Verdict.Failed()), 2*count(c.Unexpected))
}

// surprising reports whether the solution was judged and did not do as expected.
func surprising(s *result.Solution) bool {
	return !s.AsExpected && s.Verdict != problem.Skipped || s.Verdict == problem.JE
}

// marks lists what qualifies the verdict.
func (n census) marks() string {
	return joined(", ", some(n.near, "close"), some(n.unstable, "unstable"),
		some(n.unchecked, "unchecked"), some(n.skipped, "skipped"), some(n.reused, "reused"))
}

// sum is a counter's total. A run that was stopped may not have printed its share.
func (o *outcome) sum(name string) string {
	n := counter(o.counts, name)
	return when(n != "" && o.stopped, "≥") + n
}

// headline says in one line what became of the solution.
func (o *outcome) headline() string {
	if c := o.telling; c != nil {
		return joined(": ", string(c.Verdict)+" on "+c.Name, firstLine(c.Message))
	}
	return joined(": ", string(o.Verdict), either(o.Verdict == problem.CE, firstError, firstLine)(o.Message))
}

// firstError picks the line of a compiler's words that best says what is wrong.
func firstError(log string) string {
	lines := slices.DeleteFunc(linesOf(log), func(line string) bool { return strings.HasPrefix(line, "# ") }) // Go names the package first
	for _, line := range lines {
		for _, mark := range []string{"error:", "Error:", "error[", "undefined reference"} {
			if strings.Contains(line, mark) {
				return text.Clip(strings.TrimSpace(line), maxErrorBytes)
			}
		}
	}
	return text.Clip(firstLine(strings.Join(lines, "\n")), maxErrorBytes)
}

// maxErrorBytes keeps an error in a C++ template to a line or two.
const maxErrorBytes = 200

// tally counts verdicts, the commonest first: "980 AC, 5 WA".
func tally(counts map[problem.Verdict]int) string {
	var verdicts []problem.Verdict
	for v, n := range counts {
		if n > 0 {
			verdicts = append(verdicts, v)
		}
	}
	slices.SortFunc(verdicts, func(a, b problem.Verdict) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(verdicts) == 1 {
		return "all " + string(verdicts[0])
	}
	var s string
	for _, v := range verdicts {
		s = joined(", ", s, some(counts[v], string(v)))
	}
	return s
}

// summary is the one line that sums up a run of verdicts.
func summary(r *result.Run) sentence {
	var judged, surprises, unjudged, missing, broken, checked int
	var all census
	for _, p := range pointers(r.Problems) {
		broken += count(p.Error != "")
		for _, o := range outcomesOf(p) {
			missing += count(fileMissing(o.Solution))
			unjudged += count(o.Verdict == problem.Skipped && !fileMissing(o.Solution))
			judged += count(o.Verdict != problem.Skipped)
			surprises += count(surprising(o.Solution))
			checked += count(o.Verdict != problem.Skipped && o.Verdict != problem.Unchecked)
			all.add(o.census)
		}
	}
	lead := good.f("✓ %s as expected", plural(judged, "solution"))
	switch {
	case r.Interrupted:
		lead = warn.of(joined(dot, "Interrupted", when(surprises > 0, plural(surprises, "solution")+" not as expected")))
	case r.Command == "grade":
		lead = strong.f("Graded %s on %s", plural(len(studentsOf(r)), "student"), plural(len(r.Problems)-broken, "problem"))
	case surprises > 0:
		lead = bad.f("✗ %s%s not as expected", when(judged > 1, number(surprises)+" of "), plural(judged, "solution"))
	case judged == 0 && broken > 0:
		lead, broken = bad.f("✗ %s not judged", plural(broken, "problem")), 0
	case judged == 0:
		lead = warn.of("Nothing was judged")
	case checked == 0:
		lead = warn.of("No output was checked")
	case broken > 0:
		lead = plain.f("%s as expected", plural(judged, "solution"))
	}
	line := sentence{lead}
	if broken > 0 {
		line = append(line, faint.of(dot), bad.f("%s not judged", plural(broken, "problem")))
	}
	return append(line, faint.of(dot+joined(dot,
		when(missing > 0, plural(missing, "file")+" missing"),
		when(unjudged > 0, plural(unjudged, "solution")+" skipped"),
		joined(" ", when(all.runs+all.skipped > 0, plural(all.runs, "run")), bracketed(all.marks())),
		shardName(r.Shard), elapsed(r))))
}

func shardName(s *result.Shard) string {
	if s == nil {
		return ""
	}
	return "shard " + number(s.Index) + " of " + number(s.Count)
}

func elapsed(r *result.Run) string {
	if r.Elapsed < 1000 {
		return when(r.Elapsed > 0, decimal(float64(r.Elapsed), 0)+" ms")
	}
	return decimal(float64(r.Elapsed)/1000, 1) + " s"
}
