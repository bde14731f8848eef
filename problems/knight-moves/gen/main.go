// The generator of knight-moves: SIZE random pairs of squares.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/setter"
)

func main() { setter.Generate(1, knight.MaxPairs, write) }

func write(out io.Writer, random *rand.Rand, pairs int) {
	square := func() string { return setter.Word(random, "abcdefgh", 1) + setter.Word(random, "12345678", 1) }
	for range pairs {
		fmt.Fprintln(out, square(), square())
	}
}
