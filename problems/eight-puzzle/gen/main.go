// The generator of eight-puzzle: boards that need exactly SIZE moves.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/setter"
)

const (
	boards   = 1000
	maxDepth = 30 // no board is farther from the goal
)

func main() { setter.Generate(0, maxDepth, write) }

func write(out io.Writer, random *rand.Rand, depth int) {
	layer := search.Layer(eightpuzzle.Space{}, eightpuzzle.Ring, depth)
	for range boards {
		fmt.Fprintln(out, setter.Pick(random, layer))
	}
}
