package view

import (
	"maps"
	"slices"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// problemHeading starts a problem's section, with its error if it has one.
func problemHeading(r *result.Run, p *result.Problem) doc.Section {
	s := doc.Section{Title: doc.Sentence{doc.Strong(p.ID)}}
	if title := problemTitle(p); title != "" {
		s.Title = append(s.Title, doc.Plain("  "+title))
	}
	if p.Error != "" {
		s.Title = append(s.Title, doc.Bad("  not judged"))
		s.Body = []doc.Block{messageListing(p.Error, inFull)}
		return s
	}
	// These commands make or choose their own inputs, so no case was left out.
	generated := r.Stress != nil || len(r.Scaling) > 0 || len(r.Profile) > 0
	partial := words.If(p.Partial && !generated, "some cases only")
	s.Title = append(s.Title, doc.Faint("  "+words.Join(words.Dot, limitsInForce(p), p.Check, partial)))
	return s
}

// problemTitle is empty if the title only repeats the id.
func problemTitle(p *result.Problem) string {
	if strings.EqualFold(strings.ReplaceAll(p.Title, " ", "-"), p.ID) {
		return ""
	}
	return p.Title
}

// limitsInForce gives the problem's limits and each departure from them.
func limitsInForce(p *result.Problem) string {
	byLanguage := map[string]bool{}
	casesDiffer := false
	for _, s := range pointers(p.Solutions) {
		if s.TimeLimit > 0 && s.TimeLimit != p.TimeLimit {
			byLanguage[words.Join(" ", s.Language, words.Limit(s.TimeLimit))] = true
		}
		for i := 0; i < len(s.Cases) && !casesDiffer; i++ {
			casesDiffer = ownLimits(p, s, &s.Cases[i]) != ""
		}
	}
	remarks := slices.Sorted(maps.Keys(byLanguage))
	if p.TimeInferred {
		remarks = slices.Insert(remarks, 0, words.Join(" from ", "inferred", p.TimeLimitFrom))
	}
	time := words.Join(" ", words.Limit(p.TimeLimit), words.Brackets(strings.Join(remarks, ", ")))
	return words.Join(words.Dot, time, p.MemoryLimit.Size().String(), words.If(casesDiffer, "some cases differ"))
}

// ownLimits gives those limits of a run that are not its solution's.
func ownLimits(p *result.Problem, s *result.Solution, c *result.Case) string {
	var time, memory string
	if c.TimeLimit > 0 && c.TimeLimit != s.TimeLimit {
		time = words.Limit(c.TimeLimit)
	}
	if c.MemoryLimit > 0 && c.MemoryLimit != p.MemoryLimit {
		memory = c.MemoryLimit.Size().String()
	}
	return words.Join(", ", time, memory)
}
