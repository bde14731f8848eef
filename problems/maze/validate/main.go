// The validator of maze.
package main

import (
	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(maze.Problem)
}
