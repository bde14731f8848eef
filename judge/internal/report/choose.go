package report

import (
	"cmp"
	"slices"
)

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// when is s if the condition holds, and otherwise empty.
func when(condition bool, s string) string { return either(condition, s, "") }

func count(condition bool) int { return either(condition, 1, 0) }

func pointers[T any](items []T) []*T {
	list := make([]*T, len(items))
	for i := range items {
		list[i] = &items[i]
	}
	return list
}

func indices(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

// pick keeps at most n items, in their order, preferring those of higher rank.
func pick[T any](items []T, n int, rank func(T) int) []T {
	if len(items) <= n {
		return items
	}
	ranks, order := make([]int, len(items)), indices(len(items))
	for i, item := range items {
		ranks[i] = rank(item)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(ranks[b]-ranks[a], a-b) })
	slices.Sort(order[:n])
	kept := make([]T, n)
	for i := range kept {
		kept[i] = items[order[i]]
	}
	return kept
}
