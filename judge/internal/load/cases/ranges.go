package cases

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"batchjudge/judge/internal/problem"
)

const (
	// maxRanged bounds the cases that a problem's ranges make, so that a slip is refused at once.
	maxRanged = 100_000
	// mostRanges is for one case, and mostDigits keeps a range's length within an int64.
	mostRanges, mostDigits = 8, 18
)

var rangePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(-?\d+)\.\.(-?\d+)\}`) })

// expanded yields a case for each choice of numbers from the ranges in its
// generator's arguments. Each name ends in the numbers chosen.
func (c *Collector) expanded(kase yamlCase) iter.Seq[problem.Case] {
	return func(yield func(problem.Case) bool) {
		if cause, fix := c.countRanges(kase.Case); cause != "" {
			c.files.Faults.Add(kase.at, cause, fix)
		} else {
			expand(kase.Case, yield)
		}
	}
}

// bounds are those of a match of rangePattern.
func bounds(match []string) (first, last int64) {
	first, _ = strconv.ParseInt(match[1], 10, 64)
	last, _ = strconv.ParseInt(match[2], 10, 64)
	return first, last
}

// countRanges adds to the cases that ranges have made, or says why it cannot.
func (c *Collector) countRanges(kase problem.Case) (cause, fix string) {
	count, ranges := 1.0, 0
	for _, arg := range kase.Generate {
		for _, match := range rangePattern().FindAllStringSubmatch(arg, -1) {
			first, last := bounds(match)
			switch ranges++; {
			case max(len(match[1]), len(match[2])) > mostDigits:
				return "the numbers in " + match[0] + " are too large", fmt.Sprintf("Keep them to %d digits", mostDigits)
			case first > last:
				return "the range " + match[0] + " is empty", "Put the smaller number first"
			case ranges > mostRanges:
				return fmt.Sprintf("the case has more than %d ranges", mostRanges), "Split it into several"
			}
			count *= float64(last - first + 1)
		}
	}
	switch {
	case ranges == 0:
	case kase.Answer != nil:
		return "a range of cases cannot share one answer", "Leave out the output: the reference gives each its own"
	case count > float64(maxRanged-c.ranged):
		return fmt.Sprintf("the ranges make more than %d cases", maxRanged), "Shorten them; to try many seeds, use judge stress"
	default:
		c.ranged += int(count)
	}
	return "", ""
}

// expand fills in the first range, and then the rest. It returns false once yield has.
func expand(kase problem.Case, yield func(problem.Case) bool) bool {
	for i, arg := range kase.Generate {
		at := rangePattern().FindStringIndex(arg)
		if at == nil {
			continue
		}
		for n, last := bounds(rangePattern().FindStringSubmatch(arg)); n <= last; n++ {
			one, number := kase, strconv.FormatInt(n, 10)
			one.Name, one.Generate = kase.Name+"-"+number, slices.Clone(kase.Generate)
			if one.Generate[i] = arg[:at[0]] + number + arg[at[1]:]; !expand(one, yield) {
				return false
			}
		}
		return true
	}
	return yield(kase)
}
