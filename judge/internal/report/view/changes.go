package view

import (
	"slices"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// changeKinds is in the order of their importance.
var changeKinds = []result.ChangeKind{
	result.NewlyFailing, result.NewlySkipped, result.Gone, result.Fixed, result.CounterGrew, result.New,
}

// ChangeName gives a kind of change in words: "newly failing".
func ChangeName(k result.ChangeKind) string { return strings.ReplaceAll(string(k), "_", " ") }

// ChangeSubject names the problem or the solution that changed.
func ChangeSubject(c result.Change) string { return words.Join("/", c.Problem, c.Solution) }

// ChangeEffect says what was, and what is: "AC → WA".
func ChangeEffect(c result.Change) string {
	switch {
	case c.Counter != "":
		return c.Counter + " " + words.Number(c.From) + " → " + words.Number(c.To)
	case c.After == "" && c.Before != "":
		return "was " + string(c.Before)
	}
	return words.Join(" → ", string(c.Before), string(c.After))
}

func changeKind(c result.Change) doc.Span {
	switch name := ChangeName(c.Kind); {
	case c.Kind.Regression():
		return doc.Bad(name)
	case c.Kind == result.Fixed:
		return doc.Good(name)
	case c.Kind == result.CounterGrew:
		return doc.Warn(name)
	default:
		return doc.Plain(name)
	}
}

func changeSection(changes *result.Changes, room Room) doc.Block {
	if len(changes.List) == 0 {
		return nil
	}
	list := slices.Clone(changes.List)
	slices.SortStableFunc(list, func(a, b result.Change) int {
		return slices.Index(changeKinds, a.Kind) - slices.Index(changeKinds, b.Kind)
	})
	list = list[:min(len(list), room.Solutions)]
	var t doc.Table
	t.Add("where", doc.Texts(list, func(c result.Change) doc.Span { return doc.Plain(ChangeSubject(c)) }))
	t.Add("case", doc.Texts(list, func(c result.Change) doc.Span { return doc.Plain(c.Case) }))
	t.Add("change", doc.Texts(list, changeKind))
	t.Add("", doc.Notes(list, func(c result.Change) doc.Span { return doc.Plain(ChangeEffect(c)) }))
	return doc.Section{
		Title: doc.Sentence{doc.Strong("Changes"), doc.Faint("  since " + changes.Against)},
		Body: []doc.Block{
			t,
			andMore(len(changes.List)-len(list), "change", ""),
			doc.Sentence{doc.Faint("Times from another run prove no slowdown; judge compare --rev measures one.")},
		},
	}
}

func changeSummary(r *result.Run) doc.Sentence {
	counts := map[result.ChangeKind]int{}
	worse := false
	for _, c := range r.Changes.List {
		counts[c.Kind]++
		worse = worse || c.Kind.Regression()
	}
	var parts []string
	for _, kind := range changeKinds {
		name := ChangeName(kind)
		if kind == result.CounterGrew && counts[kind] > 1 {
			name = "counters grew"
		}
		parts = append(parts, words.Some(counts[kind], name))
	}
	against := words.Join(": ", r.Changes.Against, words.Join(", ", parts...))
	switch {
	case worse:
		return doc.Sentence{doc.Bad("✗ Worse"), doc.Plain(" than " + against)}
	case r.Interrupted:
		return doc.Sentence{doc.Warn("In what had run, no regression"), doc.Plain(" since " + against)}
	case len(counts) == 0:
		return doc.Sentence{doc.Good("✓ No change"), doc.Plain(" since " + against)}
	}
	return doc.Sentence{doc.Good("✓ No regression"), doc.Plain(" since " + against)}
}
