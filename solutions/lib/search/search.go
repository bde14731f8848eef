// Package search finds shortest paths in a state space whose moves all cost one.
//
// Every algorithm works on the same tables and counts its work the same way, so
// two of them can be compared fairly.
package search

import "slices"

// Space is a directed graph that need not be built in advance. S should be a
// small packed value, since states are copied freely.
type Space[S comparable] interface {
	// Index numbers the states, each differently. Tables grow to the largest index met.
	Index(state S) int
	// Next appends to buf the states one move after state.
	Next(buf []S, state S) []S
	// Previous appends to buf the states one move before state.
	Previous(buf []S, state S) []S
}

// Query asks for the fewest moves from Start to Goal.
type Query[S comparable] struct {
	Space       Space[S]
	Start, Goal S
	MaxMoves    int // longer paths do not count; 0 means no limit
}

// allowsMoreThan reports whether a path of that many moves may take another.
func (q Query[S]) allowsMoreThan(moves int) bool {
	return q.MaxMoves == 0 || moves < q.MaxMoves
}

// Algorithm answers a query in the searcher's memory.
type Algorithm[S comparable] func(*Searcher[S], Query[S]) Result[S]

// Searcher holds the queues and tables that successive queries reuse. The zero
// value is ready to use.
type Searcher[S comparable] struct {
	// Expanded counts the states whose neighbours were listed, over all queries.
	Expanded int

	forward, backward tree[S]
	open              heap
	neighbours        []S
}

// Unreachable is the distance of a goal to which no path leads.
const Unreachable = -1

// Result is the answer to a query.
type Result[S comparable] struct {
	Distance int // in moves, or Unreachable

	// The same state in the forward and backward trees; tail is absent after a one-way search.
	head, tail position
	searcher   *Searcher[S]
}

// Path lists the states from start to goal, both included, or nil if there is
// no path. It must be called before the searcher's next query.
func (r Result[S]) Path() []S {
	if r.Distance == Unreachable {
		return nil
	}
	path := r.searcher.forward.appendAncestry(make([]S, 0, r.Distance+1), r.head)
	slices.Reverse(path)
	if r.tail == absent {
		return path
	}
	return r.searcher.backward.appendAncestry(path[:len(path)-1], r.tail)
}

func (s *Searcher[S]) found(head, tail position) Result[S] {
	distance := s.forward.nodes[head].depth
	if tail != absent {
		distance += s.backward.nodes[tail].depth
	}
	return Result[S]{Distance: int(distance), head: head, tail: tail, searcher: s}
}

// Side is the end of the path from which a search tree grows.
type Side int

const (
	Forward Side = iota
	Backward
)

// expand lists a state's neighbours, in a slice that the next call overwrites.
func (s *Searcher[S]) expand(space Space[S], side Side, state S) []S {
	s.Expanded++
	if side == Forward {
		s.neighbours = space.Next(s.neighbours[:0], state)
	} else {
		s.neighbours = space.Previous(s.neighbours[:0], state)
	}
	return s.neighbours
}
