package search

// AStar is A* search. It finds a shortest path if estimate never exceeds the
// true number of moves from state to goal.
func AStar[S comparable](estimate func(state, goal S) int) Algorithm[S] {
	return BestFirst(func(moves int, state, goal S) int { return moves + estimate(state, goal) })
}

// BestFirst always expands the state of lowest cost, which must fit a uint32.
// A state that is reached again in fewer moves is queued again.
func BestFirst[S comparable](cost func(moves int, state, goal S) int) Algorithm[S] {
	return func(s *Searcher[S], q Query[S]) Result[S] {
		t := &s.forward
		t.plant(q.Space, q.Start)
		s.open = s.open[:0]
		s.open.push(0, root)
		for len(s.open) > 0 {
			at := s.open.pop()
			parent := t.nodes[at]
			if parent.state == q.Goal {
				return s.found(at, absent)
			}
			superseded := t.find(q.Space.Index(parent.state)) != at
			if superseded || !q.allowsMoreThan(int(parent.depth)) {
				continue
			}
			depth := parent.depth + 1
			for _, state := range s.expand(q.Space, Forward, parent.state) {
				index := q.Space.Index(state)
				if old := t.find(index); old == absent || depth < t.nodes[old].depth {
					s.open.push(cost(int(depth), state, q.Goal), t.add(index, node[S]{state, at, depth}))
				}
			}
		}
		return Result[S]{Distance: Unreachable}
	}
}

// heap is a binary min-heap of nodes; container/heap would allocate for each
// one. An entry is the cost above the complement of the position, so that among
// equal costs the newest node, usually the nearest to the goal, comes first.
type heap []uint64

func (h *heap) push(cost int, at position) {
	entry := uint64(cost)<<32 | uint64(^uint32(at))
	*h = append(*h, entry)
	entries, i := *h, len(*h)-1
	for ; i > 0 && entries[(i-1)/2] > entry; i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = entry
}

func (h *heap) pop() position {
	entries, size := *h, len(*h)-1
	top, last := entries[0], entries[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && entries[child+1] < entries[child] {
			child++
		}
		if last <= entries[child] {
			break
		}
		entries[i], i = entries[child], child
	}
	entries[i] = last
	*h = entries[:size]
	return position(^uint32(top))
}
