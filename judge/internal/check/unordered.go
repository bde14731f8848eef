package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// unordered compares two sequences of 64-bit integers in any order. It keeps
// the answer's numbers, and no more than as many of the output's.
func (c *comparer) unordered() (*Difference, error) {
	want := c.integers(c.ans, math.MaxInt)
	if c.ans.peek() != eof {
		at := c.ans.place()
		return nil, fmt.Errorf("line %d of the answer holds %s, which is not a 64-bit integer", at.line, c.quote(c.ans))
	}
	got := c.integers(c.out, len(want))
	switch {
	case len(got) == len(want) && c.out.peek() != eof:
		return differ(c.out.place(), c.ans.place(), "extra output "+c.quote(c.out)), nil
	case c.out.peek() != eof:
		return differ(c.out.place(), c.ans.place(), "expected a 64-bit integer, got "+c.quote(c.out)), nil
	case len(got) < len(want):
		what := fmt.Sprintf("the output ended after %d of %d numbers", len(got), len(want))
		return differ(c.out.place(), c.ans.place(), what), nil
	}
	slices.Sort(want)
	slices.Sort(got)
	for i := range want {
		if got[i] != want[i] {
			n := min(got[i], want[i])
			// The difference has no place, so the texts are shown from their start.
			d := differ(place{1, 1}, place{1, 1}, "")
			d.Message = fmt.Sprintf("the output has %d of the number %d, and the answer %d", count(got, n), n, count(want, n))
			return d, nil
		}
	}
	return nil, nil
}

// integers reads up to limit numbers, and stops before a token that is not one
// in its only spelling: no plus, no leading zero and no -0.
func (c *comparer) integers(s *stream, limit int) (numbers []int64) {
	const longest = len("-9223372036854775808")
	var spelling [longest]byte
	for s.skip(c.white); len(numbers) < limit && s.peek() != eof; s.skip(c.white) {
		token, _ := s.token(c.white, longest)
		n, err := strconv.ParseInt(string(token), 10, 64)
		if err != nil || string(strconv.AppendInt(spelling[:0], n, 10)) != string(token) {
			break
		}
		numbers = append(numbers, n)
		s.pos += len(token)
	}
	return numbers
}

func count(sorted []int64, n int64) int {
	first, _ := slices.BinarySearch(sorted, n)
	end := first
	for end < len(sorted) && sorted[end] == n {
		end++
	}
	return end - first
}
