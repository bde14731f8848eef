// The generator of maze: SIZE rows and columns with walls on a quarter of the
// cells, the start towards the top left and the goal towards the bottom right.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/setter"
)

func main() { setter.Generate(2, maze.MaxSide, write) }

func write(out io.Writer, random *rand.Rand, side int) {
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = []byte(setter.Word(random, "...#", side))
	}
	half := side / 2
	rows[random.IntN(half)][random.IntN(half)] = 'S'
	rows[side-1-random.IntN(half)][side-1-random.IntN(half)] = 'G'
	fmt.Fprintln(out, side, side)
	for _, row := range rows {
		fmt.Fprintf(out, "%s\n", row)
	}
}
