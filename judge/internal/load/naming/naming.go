// Package naming says what people mean by the names of their files and folders.
// It looks at names alone.
package naming

import (
	"slices"
	"strings"
)

const (
	digits     = "0123456789"
	separators = "-_. "
)

// Family is a name without its number, in lower case: "road" for Road-12.
func Family(name string) string { return strings.ToLower(strings.TrimRight(name, digits+separators)) }

// IsGeneric reports whether a family says nothing of the problem, as "sample" does.
func IsGeneric(family string) bool {
	switch strings.TrimSuffix(family, "s") {
	case "", "in", "input", "sample", "example", "ex", "test", "case", "testcase", "data", "testdata",
		"random", "down", "样例":
		return family != "s"
	}
	return false
}

// IsPart reports whether a folder of this name holds some of one problem's cases,
// and is not a problem itself.
func IsPart(name string) bool {
	switch word := Family(name); word {
	case "":
		return false
	case "subtask", "secret", "output", "out", "answer", "ans":
		return true
	case "sub", "group":
		return len(name) > len(word)
	default:
		return IsGeneric(word)
	}
}

// IsLabel reports whether the name is that of a contest's problem: a, B2, p1001.
func IsLabel(name string) bool {
	word := strings.ToLower(strings.Trim(name, digits))
	return len(word) == 1 && 'a' <= word[0] && word[0] <= 'z'
}

// After reports whether a case is called a, a1, a-1, a_big or ex_a1, for the name
// a. A name that ends in a digit needs a separator: a12 is not after a1.
func After(kase, name string) bool {
	kase, name = strings.ToLower(kase), strings.ToLower(name)
	rest, ok := strings.CutPrefix(kase, name)
	if !ok {
		rest, ok = strings.CutPrefix(kase, "ex_"+name)
	}
	if !ok || rest == "" {
		return ok
	}
	return strings.ContainsAny(rest[:1], separators) || Family(rest) == "" && strings.TrimRight(name, digits) == name
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// among reports whether a word, without its number, is in a list apart by spaces.
func among(word, list string) bool {
	return Family(word) != "" && strings.Contains(" "+list+" ", " "+Family(word)+" ")
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return among(word, list) })
}

const (
	checkerWords    = "check checker chk spj"
	interactorWords = "interactor"
	helperWords     = checkerWords + " " + interactorWords +
		" gen generator generate maker valid validator validate stress duipai template"
	variantWords = "main sol solution solve code std brute bruteforce bf force naive slow fast wrong wa tle ac " +
		"correct ref reference old new my baoli test tmp debug copy"
)

// IsHelper reports whether the name is that of a generator, checker or the like.
func IsHelper(name string) bool { return hasWord(name, helperWords) }

// IsChecker reports whether the name is that of a checker.
func IsChecker(name string) bool { return hasWord(name, checkerWords) }

// IsInteractor reports whether the name is that of an interactor.
func IsInteractor(name string) bool { return hasWord(name, interactorWords) }

// Subject returns the part of a source's stem that may be a problem's name: "road"
// for road_slow and road_v2, and "" for brute.
func Subject(stem string) string {
	all := words(stem)
	several := len(all) > 1
	return strings.Join(slices.DeleteFunc(all, func(word string) bool {
		return among(word, helperWords) || among(word, variantWords) || several && Family(word) == "v"
	}), "_")
}
