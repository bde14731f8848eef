// The generator of eight-puzzle-path: a board that needs exactly SIZE moves.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/setter"
)

const maxDepth = 31 // no board is farther from the goal

func main() { setter.Generate(0, maxDepth, write) }

func write(out io.Writer, random *rand.Rand, depth int) {
	board := setter.Pick(random, search.Layer(eightpuzzle.Space{}, eightpuzzle.Rows, depth))
	tiles := strings.Split(strings.ReplaceAll(board.String(), "0", "x"), "")
	fmt.Fprintln(out, strings.Join(tiles, " "))
}
