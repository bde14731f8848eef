// The validator of eight-puzzle-path.
package main

import (
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(eightpuzzle.Path)
}
