package build

import (
	"time"

	"batchjudge/judge/internal/problem"
)

// What a compiler may use. Go's first build compiles its standard library.
const (
	CompileTime   = 2 * time.Minute
	CompileMemory = 2 * problem.GiB
)
