// Package rewrite is the state space of strings under replacement rules.
package rewrite

import (
	"strings"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
)

// Bounds from the statement.
const (
	MaxRules  = 6
	MaxSteps  = 10
	maxLength = 20
)

// Text is a string's number, given when the string is first met.
type Text int32

// Problem is the problem string-transform.
var Problem = contest.Problem[Text]{Read: read, Append: appendSteps}

type rule struct{ from, to string }

type system struct {
	// A rule works one way only, so the way back needs each rule turned round.
	rules, reversed []rule

	numbers map[string]Text
	texts   []string
	arena   strings.Builder // backs texts, to save an allocation for each
	scratch []byte
}

func (s *system) number(text []byte) Text {
	t, known := s.numbers[string(text)]
	if !known {
		s.arena.Grow(len(text))
		s.arena.Write(text)
		kept := s.arena.String()[s.arena.Len()-len(text):]
		t = Text(len(s.texts))
		s.numbers[kept] = t
		s.texts = append(s.texts, kept)
	}
	return t
}

func (s *system) Index(t Text) int { return int(t) }

func (s *system) Next(buf []Text, t Text) []Text { return s.apply(buf, s.texts[t], s.rules) }

func (s *system) Previous(buf []Text, t Text) []Text { return s.apply(buf, s.texts[t], s.reversed) }

// apply tries every rule at every place, overlapping occurrences included.
func (s *system) apply(buf []Text, text string, rules []rule) []Text {
	for _, r := range rules {
		for at := range len(text) {
			if text[at] != r.from[0] {
				continue
			}
			if rest, ok := strings.CutPrefix(text[at:], r.from); ok {
				s.scratch = append(append(append(s.scratch[:0], text[:at]...), r.to...), rest...)
				buf = append(buf, s.number(s.scratch))
			}
		}
	}
	return buf
}

func readPair(in *contest.Input) rule {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return rule{in.Word("a string", letters, 1, maxLength), in.Word("the string it becomes", letters, 1, maxLength)}
}

func read(in *contest.Input) []search.Query[Text] {
	ends := readPair(in)
	s := &system{numbers: map[string]Text{}}
	if in.More() {
		s.rules = contest.UntilEnd(in, "rules", MaxRules, func() rule { return readPair(in) })
	}
	for _, r := range s.rules {
		s.reversed = append(s.reversed, rule{r.to, r.from})
	}
	start, goal := s.number([]byte(ends.from)), s.number([]byte(ends.to))
	return []search.Query[Text]{{Space: s, Start: start, Goal: goal, MaxMoves: MaxSteps}}
}

func appendSteps(out []byte, q search.Query[Text], r search.Result[Text]) []byte {
	if r.Distance == search.Unreachable {
		return append(out, "NO ANSWER!"...)
	}
	return contest.AppendDistance(out, q, r)
}
