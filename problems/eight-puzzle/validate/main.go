// The validator of eight-puzzle.
package main

import (
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(eightpuzzle.Distance)
}
