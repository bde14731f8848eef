package regress

import (
	"cmp"
	"container/heap"
	"slices"
)

// deal returns the shard, from 1 to count, of each unit of work. The heaviest
// units go first, each to the lightest shard so far, which keeps the heaviest
// shard within 4/3 of the best possible (Graham, 1969).
func deal(weights []int, count int) []int {
	order := make([]int, len(weights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	shards := make(loads, max(1, min(count, len(weights))))
	for i := range shards {
		shards[i].index = i + 1
	}
	dealt := make([]int, len(weights))
	for _, unit := range order {
		dealt[unit] = shards[0].index
		shards[0].weight += max(1, weights[unit])
		heap.Fix(shards, 0)
	}
	return dealt
}

// loads is a heap of fixed size, with the lightest shard on top.
type loads []struct{ index, weight int }

func (l loads) Len() int      { return len(l) }
func (l loads) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (l loads) Push(any)      { panic("the number of shards is fixed") }
func (l loads) Pop() any      { panic("the number of shards is fixed") }
func (l loads) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(l[i].weight, l[j].weight), cmp.Compare(l[i].index, l[j].index)) < 0
}
