// Judge compiles solutions, runs them on cases under time and memory limits,
// and compares them.
package main

import (
	"os"

	"batchjudge/judge/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
