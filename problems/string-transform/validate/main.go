// The validator of string-transform.
package main

import (
	"batchjudge/solutions/lib/rewrite"
	"batchjudge/solutions/lib/setter"
)

func main() {
	setter.Validate(rewrite.Problem)
}
