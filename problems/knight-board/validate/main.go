// The validator of knight-board.
package main

import (
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(knight.AnyBoard)
}
