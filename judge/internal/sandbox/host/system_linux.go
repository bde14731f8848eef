//go:build !portable

package host

import "batchjudge/judge/internal/sandbox/linux"

var system linux.System
