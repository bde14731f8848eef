// The generator of word-ladder: SIZE distinct words besides the start and goal.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"batchjudge/solutions/lib/setter"
	"batchjudge/solutions/lib/wordladder"
)

func main() { setter.Generate(1, wordladder.MaxWords, write) }

func write(out io.Writer, random *rand.Rand, count int) {
	// Three letters and the shortest words that leave over half of all spellings
	// unused: ladders are then common, and often need detours.
	length := 3
	for spellings := 27; spellings <= 2*(count+2); spellings *= 3 {
		length++
	}
	start := setter.Word(random, "abc", length)
	goal := strings.NewReplacer("a", "b", "b", "c", "c", "a").Replace(start) // no letter is in place yet
	fmt.Fprintln(out, count)
	fmt.Fprintln(out, start, goal)
	for seen := map[string]bool{start: true, goal: true}; len(seen) < count+2; {
		if word := setter.Word(random, "abc", length); !seen[word] {
			seen[word] = true
			fmt.Fprintln(out, word)
		}
	}
}
