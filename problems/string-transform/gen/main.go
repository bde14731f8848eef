// The generator of string-transform: a start of SIZE letters, and a goal that a
// random walk reaches, sometimes in more steps than are allowed.
//
// With two letters and no rule that lengthens a string, fewer than 2^(SIZE+1)
// strings can be reached. Arbitrary rules could reach more than any search can hold.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"batchjudge/solutions/lib/rewrite"
	"batchjudge/solutions/lib/setter"
)

const (
	alphabet  = "ab"
	maxLength = 16
)

type rule struct{ from, to string }

func main() { setter.Generate(1, maxLength, write) }

func write(out io.Writer, random *rand.Rand, length int) {
	rules := make([]rule, rewrite.MaxRules)
	for i := range rules {
		from := 2 + random.IntN(2)
		to := from
		if i == 0 {
			to-- // more than one shortening rule would leave little of the string
		}
		rules[i] = rule{setter.Word(random, alphabet, from), setter.Word(random, alphabet, to)}
	}
	start := setter.Word(random, alphabet, length)
	goal := start
	for range 2 * rewrite.MaxSteps {
		goal = step(random, goal, rules)
	}
	fmt.Fprintln(out, start, goal)
	for _, r := range rules {
		fmt.Fprintln(out, r.from, r.to)
	}
}

// step applies one rule at one place, or leaves the text as it is.
func step(random *rand.Rand, text string, rules []rule) string {
	results := []string{text}
	for _, r := range rules {
		for at := range text {
			if rest, ok := strings.CutPrefix(text[at:], r.from); ok {
				results = append(results, text[:at]+r.to+rest)
			}
		}
	}
	return setter.Pick(random, results)
}
