// The generator of combination-lock: SIZE dials, with up to a quarter of the
// settings forbidden.
package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/setter"
)

func main() { setter.Generate(1, lock.MaxDials, write) }

func write(out io.Writer, random *rand.Rand, dials int) {
	draw := func() string { return setter.Word(random, lock.Digits, dials) }
	count := min(int(math.Pow10(dials))/4, lock.MaxForbidden)
	start, goal := draw(), draw()
	fmt.Fprintln(out, count)
	fmt.Fprintln(out, start, goal)
	for count > 0 {
		if setting := draw(); setting != start && setting != goal {
			fmt.Fprintln(out, setting)
			count--
		}
	}
}
