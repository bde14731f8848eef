// The validator of combination-lock.
package main

import (
	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(lock.Problem)
}
