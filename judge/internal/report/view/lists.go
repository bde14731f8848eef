package view

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
)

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

// andMore stands for the n items that were left out, if any were.
func andMore(n int, noun, detail string) doc.Omission {
	if n <= 0 {
		return ""
	}
	return doc.Omission(words.Join(": ", "… and "+words.Plural(n, "more "+noun), detail))
}

// verdictCounts lists how often each verdict occurs, the commonest first: "980 AC, 5 WA".
func verdictCounts(counts map[problem.Verdict]int) string {
	var verdicts []problem.Verdict
	for v, n := range counts {
		if n > 0 {
			verdicts = append(verdicts, v)
		}
	}
	if len(verdicts) == 1 {
		return "all " + string(verdicts[0])
	}
	slices.SortFunc(verdicts, func(a, b problem.Verdict) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	parts := make([]string, len(verdicts))
	for i, v := range verdicts {
		parts[i] = words.Some(counts[v], string(v))
	}
	return strings.Join(parts, ", ")
}

// enumerate lists the first few names, and counts the rest.
func enumerate(names []string) string {
	const most = 5
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + words.Number(len(names)-most) + " more"
}
