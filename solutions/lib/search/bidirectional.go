package search

// Bidirectional searches from both ends, each time expanding one level of the
// side with the smaller frontier.
func Bidirectional[S comparable](s *Searcher[S], q Query[S]) Result[S] {
	return s.Meet(q, func(_ int, queued [2]int) (Side, int) {
		if queued[Backward] < queued[Forward] {
			return Backward, queued[Backward]
		}
		return Forward, queued[Forward]
	})
}

// Alternating searches from both ends, which take turns to expand one level.
func Alternating[S comparable](s *Searcher[S], q Query[S]) Result[S] {
	return s.Meet(q, func(turn int, queued [2]int) (Side, int) {
		side := Side(turn % 2)
		return side, queued[side]
	})
}

// Schedule says which side moves on a turn, and how many of its queued nodes it
// expands: at least one.
type Schedule func(turn int, queued [2]int) (side Side, nodes int)

// Meet grows a tree from each end and stops where they first touch.
//
// The path is a shortest one if the schedule expands whole levels: trees that
// are complete to depths a and b and do not touch rule out every path of a+b
// moves or fewer, and the next level can only find paths of a+b+1.
func (s *Searcher[S]) Meet(q Query[S], schedule Schedule) Result[S] {
	s.forward.plant(q.Space, q.Start)
	s.backward.plant(q.Space, q.Goal)
	if q.Start == q.Goal {
		return s.found(root, root)
	}
	for turn := 0; ; turn++ {
		queued := [2]int{s.forward.queued(), s.backward.queued()}
		if min(queued[Forward], queued[Backward]) == 0 || !q.allowsMoreThan(s.forward.depth()+s.backward.depth()) {
			return Result[S]{Distance: Unreachable}
		}
		side, nodes := schedule(turn, queued)
		for range nodes {
			if index, met := s.advance(q.Space, side); met {
				return s.found(s.forward.find(index), s.backward.find(index))
			}
		}
	}
}

// advance expands one side's first queued node. If that reaches a state of the
// other side, it stops there and returns the state's index.
func (s *Searcher[S]) advance(space Space[S], side Side) (index int, met bool) {
	own, other := &s.forward, &s.backward
	if side == Backward {
		own, other = other, own
	}
	at, parent := own.pop()
	for _, state := range s.expand(space, side, parent.state) {
		index := space.Index(state)
		if own.find(index) != absent {
			continue
		}
		own.add(index, node[S]{state, at, parent.depth + 1})
		if other.find(index) != absent {
			return index, true
		}
	}
	return 0, false
}
