package view

import (
	"path"
	"slices"
	"strconv"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A sharedCause is told once for all the solutions that have it.
type sharedCause struct {
	result.Cause
	solutions []string
}

// causeBlocks lists the causes of a whole run.
func causeBlocks(r *result.Run, room Room) (blocks []doc.Block) {
	var list []sharedCause
	index := map[result.Cause]int{}
	solutions := 0
	for _, p := range r.Problems {
		for _, s := range p.Solutions {
			solutions++
			name := words.If(len(r.Problems) > 1, p.ID+"/") + s.FullName()
			for _, cause := range s.Causes {
				key := cause
				if key.Case = ""; index[key] == 0 {
					list = append(list, sharedCause{Cause: cause})
					index[key] = len(list)
				}
				shared := &list[index[key]-1]
				shared.solutions = append(shared.solutions, name)
			}
		}
	}
	shown := len(list)
	if !room.Show {
		shown = min(shown, 3*room.Failures)
	}
	for _, c := range list[:shown] {
		// The path says whose it is, if that is the solution's own file.
		if solutions == 1 || len(c.solutions) == 1 && strings.HasSuffix("/"+c.Path, "/"+path.Base(c.solutions[0])) {
			c.solutions = nil
		}
		blocks = append(blocks, cause(c.Cause, slices.Compact(c.solutions))...)
	}
	if more := andMore(len(list)-shown, "cause", ""); more != "" {
		blocks = append(blocks, more)
	}
	return blocks
}

// cause leads with the place, as a compiler does, so that an editor can jump there.
func cause(c result.Cause, solutions []string) []doc.Block {
	var s doc.Sentence
	if len(solutions) > 0 {
		s = append(s, doc.Strong(enumerate(solutions)+": "))
	}
	switch {
	case c.Path != "":
		s = append(s, doc.Strong(c.Path+":"+strconv.Itoa(c.Line)+": "))
	case len(solutions) == 0:
		s = append(s, doc.Strong("cause: "))
	}
	if c.Kind == result.WarningCause {
		s = append(s, doc.Warn("warning: "))
	}
	var quoted doc.Listing
	if c.Source != "" {
		quoted.Add(doc.Plain(c.Source))
	}
	return []doc.Block{append(s, doc.Plain(c.Text)), quoted}
}
