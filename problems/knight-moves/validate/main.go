// The validator of knight-moves.
package main

import (
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(knight.Chessboard)
}
