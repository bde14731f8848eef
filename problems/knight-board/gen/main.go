// The generator of knight-board: random journeys on a board of side SIZE.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/setter"
)

const scenarios = 10

func main() { setter.Generate(knight.MinSide, knight.MaxSide, write) }

func write(out io.Writer, random *rand.Rand, side int) {
	fmt.Fprintln(out, scenarios)
	for range scenarios {
		fmt.Fprintln(out, side)
		fmt.Fprintln(out, random.IntN(side), random.IntN(side))
		fmt.Fprintln(out, random.IntN(side), random.IntN(side))
	}
}
