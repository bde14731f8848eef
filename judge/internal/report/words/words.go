// Package words spells numbers, times and lists, the same way in every report.
package words

import (
	"slices"
	"strings"
)

// Dot separates the parts of a line.
const Dot = " · "

// Join puts sep between those parts that are not empty.
func Join(sep string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), sep)
}

// If gives an optional part of a phrase: s if the condition holds, or nothing.
func If(condition bool, s string) string {
	if condition {
		return s
	}
	return ""
}

// Brackets puts s in round brackets, unless it is empty.
func Brackets(s string) string { return If(s != "", "("+s+")") }

// Plural gives "1 case" or "2 cases".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Some gives "3 skipped", or nothing for none.
func Some(n int, what string) string { return If(n > 0, Number(n)+" "+what) }

// FirstLine returns the first line that is not blank.
func FirstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
