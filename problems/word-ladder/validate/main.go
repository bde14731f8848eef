// The validator of word-ladder.
package main

import (
	"batchjudge/solutions/lib/setter"
	"batchjudge/solutions/lib/wordladder"
)

func main() {
	setter.Validate(wordladder.Problem)
}
