package search

import (
	"math"
	"slices"
)

// position is a node's place in its tree.
type position int32

const (
	absent position = -1
	root   position = 0
)

type node[S comparable] struct {
	state  S
	parent position
	depth  int32
}

// tree holds the states reached from one root. Nodes lie in order of discovery,
// so those not yet popped are the breadth-first queue.
type tree[S comparable] struct {
	nodes  []node[S]
	popped position

	// slots maps a state's index to base + position + 1. Raising base empties
	// the table at no cost, which matters when there are many short queries.
	slots []uint32
	base  uint32
}

// plant empties the tree and gives it a new root.
func (t *tree[S]) plant(space Space[S], state S) {
	t.base += uint32(len(t.nodes))
	if t.base > math.MaxInt32 {
		clear(t.slots)
		t.base = 0
	}
	t.nodes, t.popped = t.nodes[:0], 0
	t.add(space.Index(state), node[S]{state: state, parent: absent})
}

// find returns the newest node of the state with that index, or absent.
func (t *tree[S]) find(index int) position {
	if index >= len(t.slots) || t.slots[index] <= t.base {
		return absent
	}
	return position(t.slots[index] - t.base - 1)
}

func (t *tree[S]) add(index int, n node[S]) position {
	if index >= len(t.slots) {
		// Unlike append, make leaves fresh pages untouched until they are needed.
		slots := make([]uint32, 2*index+1)
		copy(slots, t.slots)
		t.slots = slots
	}
	if len(t.nodes) == cap(t.nodes) {
		// Doubling copies a large queue far less often than append's own growth.
		t.nodes = slices.Grow(t.nodes, len(t.nodes))
	}
	t.nodes = append(t.nodes, n)
	t.slots[index] = t.base + uint32(len(t.nodes))
	return position(len(t.nodes) - 1)
}

// queued is the number of nodes that wait to be popped.
func (t *tree[S]) queued() int { return len(t.nodes) - int(t.popped) }

// depth is that of the first queued node, which must exist.
func (t *tree[S]) depth() int { return int(t.nodes[t.popped].depth) }

func (t *tree[S]) pop() (position, node[S]) {
	t.popped++
	return t.popped - 1, t.nodes[t.popped-1]
}

// appendAncestry appends the states from a node up to the root.
func (t *tree[S]) appendAncestry(path []S, at position) []S {
	for ; at != absent; at = t.nodes[at].parent {
		path = append(path, t.nodes[at].state)
	}
	return path
}
