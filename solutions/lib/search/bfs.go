package search

// BFS is breadth-first search from the start. It stops on first seeing the goal.
func BFS[S comparable](s *Searcher[S], q Query[S]) Result[S] {
	t := &s.forward
	t.plant(q.Space, q.Start)
	if q.Start == q.Goal {
		return s.found(root, absent)
	}
	for t.queued() > 0 && q.allowsMoreThan(t.depth()) {
		at, parent := t.pop()
		for _, state := range s.expand(q.Space, Forward, parent.state) {
			index := q.Space.Index(state)
			if t.find(index) != absent {
				continue
			}
			child := t.add(index, node[S]{state, at, parent.depth + 1})
			if state == q.Goal {
				return s.found(child, absent)
			}
		}
	}
	return Result[S]{Distance: Unreachable}
}

// Layer lists the states that are exactly depth moves from start.
func Layer[S comparable](space Space[S], start S, depth int) []S {
	var s Searcher[S]
	s.forward.plant(space, start)
	for s.forward.queued() > 0 && s.forward.depth() < depth {
		s.advance(space, Forward) // the backward tree is empty, so nothing is met
	}
	var layer []S
	for _, n := range s.forward.nodes[s.forward.popped:] {
		layer = append(layer, n.state)
	}
	return layer
}
