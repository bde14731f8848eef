// The validator of p1379.
package main

import (
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(eightpuzzle.OneBoard)
}
