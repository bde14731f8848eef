// Package lock is the state space of a combination lock with forbidden settings.
package lock

import (
	"math"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
)

// Bounds from the statement.
const (
	Digits       = "0123456789"
	MaxDials     = 6
	MaxForbidden = 50_000
)

// Setting is the number that the dials show.
type Setting uint32

// Problem is the problem combination-lock.
var Problem = contest.Problem[Setting]{Read: read, Append: contest.AppendDistance[Setting]}

// lock says of every setting whether it is forbidden.
type lock []bool

func (l lock) Index(s Setting) int { return int(s) }

func (l lock) Next(buf []Setting, s Setting) []Setting {
	for unit, rest := Setting(1), s; int(unit) < len(l); unit, rest = unit*10, rest/10 {
		up, down := s+unit, s-unit
		switch rest % 10 {
		case 9:
			up = s - 9*unit
		case 0:
			down = s + 9*unit
		}
		if !l[up] {
			buf = append(buf, up)
		}
		if !l[down] {
			buf = append(buf, down)
		}
	}
	return buf
}

func (l lock) Previous(buf []Setting, s Setting) []Setting { return l.Next(buf, s) }

// Estimate is the number of turns between two settings if none is forbidden.
func Estimate(from, to Setting) int {
	turns := 0
	for ; from != to; from, to = from/10, to/10 {
		up := (10 + to%10 - from%10) % 10
		turns += int(min(up, 10-up))
	}
	return turns
}

func setting(digits string) Setting {
	var s Setting
	for _, digit := range digits {
		s = s*10 + Setting(digit-'0')
	}
	return s
}

func read(in *contest.Input) []search.Query[Setting] {
	count := in.Int("the number of forbidden settings", 0, MaxForbidden)
	start := in.Word("the start", Digits, 1, MaxDials)
	dials := len(start)
	l := make(lock, int(math.Pow10(dials)))
	q := search.Query[Setting]{Space: l, Start: setting(start), Goal: setting(in.Word("the goal", Digits, dials, dials))}
	for range count {
		l[setting(in.Word("a forbidden setting", Digits, dials, dials))] = true
		if l[q.Start] || l[q.Goal] {
			in.Reject("neither the start nor the goal may be forbidden")
		}
	}
	return []search.Query[Setting]{q}
}
