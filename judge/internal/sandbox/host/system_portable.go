//go:build unix && (!linux || portable)

package host

import "batchjudge/judge/internal/sandbox/portable"

var system portable.System
