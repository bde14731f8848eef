package load

import (
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/format/hydro"
	"batchjudge/judge/internal/load/format/icpc"
	"batchjudge/judge/internal/load/format/lemon"
	"batchjudge/judge/internal/load/format/polygon"
)

// packages registers the formats of other tools, in the order in which they are
// tried. A folder that is none of them may be a plain one.
func packages() format.List {
	return format.List{
		icpc.Format{},
		polygon.Format{},
		lemon.Format{},
		hydro.Format{},
	}
}
