package report

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/result"
)

// changeKinds is in the order of their importance.
var changeKinds = []result.ChangeKind{
	result.NewlyFailing, result.NewlySkipped, result.Gone, result.Fixed, result.CounterGrew, result.New,
}

func kindSpan(k result.ChangeKind) span {
	t := plain
	switch {
	case k.Regression():
		t = bad
	case k == result.Fixed:
		t = good
	case k == result.CounterGrew:
		t = warn
	}
	return t.of(strings.ReplaceAll(string(k), "_", " "))
}

func changeSubject(ch result.Change) string { return joined("/", ch.Problem, ch.Solution) }

func changeEffect(ch result.Change) string {
	if ch.Counter != "" {
		return ch.Counter + " " + number(ch.From) + " → " + number(ch.To)
	}
	if ch.After == "" {
		return when(ch.Before != "", "was "+string(ch.Before))
	}
	return joined(" → ", string(ch.Before), string(ch.After))
}

func (c *composer) changeSection(changes *result.Changes) block {
	if len(changes.List) == 0 {
		return nil
	}
	list := slices.Clone(changes.List)
	slices.SortStableFunc(list, func(a, b result.Change) int {
		return slices.Index(changeKinds, a.Kind) - slices.Index(changeKinds, b.Kind)
	})
	list = list[:min(len(list), c.solutions)]
	var t table
	t.add("where", columnOf(list, func(ch result.Change) span { return plain.of(changeSubject(ch)) }))
	t.add("case", columnOf(list, func(ch result.Change) span { return plain.of(ch.Case) }))
	t.add("change", columnOf(list, func(ch result.Change) span { return kindSpan(ch.Kind) }))
	t.add("", notesOf(list, func(ch result.Change) span { return plain.of(changeEffect(ch)) }))
	return section{title: sentence{strong.of("Changes"), faint.of("  since " + changes.Against)}, body: []block{
		t, rest(len(changes.List)-len(list), "change", ""),
		sentence{faint.of("Times from another run prove no slowdown; judge compare --rev measures one.")},
	}}
}

func changeSummary(changes *result.Changes) sentence {
	counts := map[result.ChangeKind]int{}
	lead := good.of("✓ No " + either(len(changes.List) == 0, "change", "regression"))
	for _, ch := range changes.List {
		counts[ch.Kind]++
		if ch.Kind.Regression() {
			lead = bad.of("✗ Worse")
		}
	}
	var parts string
	for _, k := range changeKinds {
		name := kindSpan(k).text
		if k == result.CounterGrew && counts[k] > 1 {
			name = "counters grew"
		}
		parts = joined(", ", parts, some(counts[k], name))
	}
	return sentence{lead, plain.of(either(lead.tone == bad, " than ", " since ") + changes.Against + when(parts != "", ": "+parts))}
}
