package hydro

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/problem"
)

// languageIDs returns Hydro's names for a language, the closest to how it is
// built here first. Those of a user's own language are its name and extensions.
func languageIDs(l *problem.Language) []string {
	switch l.Name {
	case "cpp":
		return strings.Fields("cc.cc20o2 cc.cc17o2 cc.cc14o2 cc.cc11o2 cc.cc98o2 cc " +
			"cc.cc20 cc.cc17 cc.cc14 cc.cc11 cc.cc98")
	case "python":
		return []string{"py.py3", "py3", "py"}
	case "pypy":
		return []string{"py.pypy3"}
	}
	ids := []string{l.Name}
	for _, extension := range l.Extensions {
		ids = append(ids, strings.TrimPrefix(extension, "."))
	}
	if slices.Contains(ids, "kt") {
		ids = slices.Insert(ids, 0, "kt.jvm")
	}
	return ids
}

// languageRules holds what a problem says of each language, by Hydro's names.
type languageRules struct {
	timeRates, memoryRates map[string]float64
	// allowed is empty if all are.
	allowed   []string
	allowedAt diag.Place
}

func readLanguageRules(config keys) languageRules {
	rules := languageRules{
		timeRates:   readRates(config["time_limit_rate"]),
		memoryRates: readRates(config["memory_limit_rate"]),
		allowed:     config["langs"].Strings(),
	}
	if len(rules.allowed) > 0 {
		rules.allowedAt = config["langs"].Place()
	}
	return rules
}

func readRates(v doc.Value) map[string]float64 {
	rates := map[string]float64{}
	for id, rate := range v.Map() {
		rates[id] = rate.Number(0, 1000)
	}
	return rates
}

func (rules languageRules) complete(s problem.Solution) (problem.Solution, diag.List) {
	ids := languageIDs(s.Language)
	if !rules.allows(ids) {
		return format.Disallow(s, rules.allowedAt, "langs does not allow "+s.Language.Name)
	}
	s.MemoryFactor = rateOf(rules.memoryRates, ids)
	// As on Hydro, the problem's rate replaces the language's own, which for the
	// JVM is 2 unless the user has set another.
	if rate := rateOf(rules.timeRates, ids); rate > 0 {
		s.TimeFactor = rate / cmp.Or(s.Language.TimeFactor, 1)
	} else if s.Language.TimeFactor == 0 && (slices.Contains(ids, "java") || slices.Contains(ids, "kt")) {
		s.TimeFactor = 2
	}
	return s, nil
}

// allows takes any dialect of a language, such as cc.cc11, to allow all of it.
func (rules languageRules) allows(ids []string) bool {
	family := func(id string) string {
		family, _, _ := strings.Cut(id, ".")
		return family
	}
	return len(rules.allowed) == 0 || slices.ContainsFunc(rules.allowed, func(allowed string) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return family(id) == family(allowed) })
	})
}

// rateOf returns 0 if no rate is stated.
func rateOf(rates map[string]float64, ids []string) float64 {
	for _, id := range ids {
		if rates[id] > 0 {
			return rates[id]
		}
	}
	return 0
}
