// The generator of p1379: a board that needs exactly SIZE moves.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/setter"
)

const maxDepth = 30 // no board is farther from the goal

func main() { setter.Generate(0, maxDepth, write) }

func write(out io.Writer, random *rand.Rand, depth int) {
	fmt.Fprintln(out, setter.Pick(random, search.Layer(eightpuzzle.Space{}, eightpuzzle.Ring, depth)))
}
