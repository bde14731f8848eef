package report

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// dot separates the parts of a line.
const dot = " · "

// joined puts sep between those parts that are not empty.
func joined(sep string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), sep)
}

// number groups the digits in threes.
func number[N int | int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

func plural(n int, noun string) string { return number(n) + " " + noun + when(n != 1, "s") }

// some is "3 skipped", or empty for none.
func some(n int, what string) string { return when(n > 0, number(n)+" "+what) }

// decimal has at most so many places, and no trailing zeros.
func decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

// significant rounds to so many digits, but never drops a whole one.
func significant(x float64, digits int) string {
	if x <= 0 {
		return decimal(x, digits)
	}
	if x >= 1000 && x < 1e18 {
		return number(int64(math.Round(x)))
	}
	return decimal(x, max(0, digits-1-int(math.Floor(math.Log10(x)))))
}

// factor is a ratio of about 1 or more, with the digits that matter: 1.08, 2.4, 13.
func factor(x float64) string { return significant(x, 2+count(x < 2)) }

// floored is a lower bound cut to the digits that factor shows, so that
// rounding cannot overstate it.
func floored(x float64) float64 {
	scale := either(x < 2, 100.0, either(x < 10, 10.0, 1))
	return math.Floor(x*scale+1e-9) / scale
}

// times words a ratio so that its figure is never below 1: "13× faster".
func times(ratio float64, below, above string) string {
	if ratio < 1 {
		return factor(1/ratio) + "× " + below
	}
	return factor(ratio) + "× " + above
}

func score(got, most float64) string { return decimal(got, 2) + "/" + decimal(most, 2) }

// millis is a measured time. It rounds up, so that a time over a limit never
// looks as if it were within it.
func millis(m result.Millis) string {
	if tenths := math.Ceil(float64(m)*10 - 1e-6); tenths < 1000 {
		return strconv.FormatFloat(max(tenths, 0)/10, 'f', 1, 64) + " ms"
	}
	return number(int64(math.Ceil(float64(m)))) + " ms"
}

// duration is a time that somebody chose, in the unit that they would use.
func duration(m result.Millis) string {
	if m >= 1000 {
		return decimal(float64(m)/1000, 3) + " s"
	}
	return decimal(float64(m), 2) + " ms"
}

func mebibytes(k result.KiB) string {
	return strconv.FormatFloat(math.Ceil(float64(k)/102.4-1e-6)/10, 'f', 1, 64) + " MiB"
}

// counterNames lists the counters that occur in any of the items, in order.
func counterNames[T any](items []T, counts func(T) result.Counts) []string {
	all := result.Counts{}
	for _, item := range items {
		maps.Copy(all, counts(item))
	}
	return slices.Sorted(maps.Keys(all))
}

func counter(counts result.Counts, name string) string {
	n, ok := counts[name]
	return when(ok, number(n))
}

func namedCounter(counts result.Counts, name string) span {
	n := counter(counts, name)
	return faint.of(when(n != "", n+" "+name))
}

// verdictSpan keeps alarm for the failures that nobody expected.
func verdictSpan(v problem.Verdict, unexpected bool) span {
	t := warn
	switch {
	case v == problem.Skipped || v == problem.Unchecked && !unexpected:
		t = faint
	case unexpected || v == problem.JE:
		t = bad
	case v == problem.AC:
		t = good
	}
	return t.of(string(v))
}

func caseVerdict(c *result.Case) span { return verdictSpan(c.Verdict, c.Unexpected) }

func solutionVerdict(s *result.Solution) span { return verdictSpan(s.Verdict, !s.AsExpected) }

func ran(c *result.Case) bool { return c.Verdict != problem.Skipped && c.Verdict != "" }

func caseTime(c *result.Case) span {
	if !ran(c) {
		return span{}
	}
	return plain.of(millis(c.CPU))
}

func caseMemory(c *result.Case) span {
	if !ran(c) || c.Memory == 0 {
		return span{}
	}
	return faint.of(when(c.MemoryAtMost, "≤") + mebibytes(c.Memory))
}

// doubts names what makes a case's verdict less than firm.
func doubts(c *result.Case) string {
	return joined(", ", when(c.TimeLimit > 0 && c.Close(), "close"), when(c.Unstable, "unstable"))
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}

func fullName(s *result.Solution) string {
	if s.Student == "" || s.Name == s.Student || strings.HasPrefix(s.Name, s.Student+"/") {
		return s.Name
	}
	return joined("/", s.Student, s.Name)
}

// rest is the line that stands for what was left out, if anything was.
func rest(n int, noun, detail string) sentence {
	if n <= 0 {
		return nil
	}
	return sentence{faint.of(joined(": ", "… and "+plural(n, "more "+noun), detail))}
}

func bracketed(s string) string { return when(s != "", "("+s+")") }
