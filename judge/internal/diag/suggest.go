package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"batchjudge/judge/internal/text"
)

// Quote marks off a user's text within a message.
func Quote(s string) string { return `"` + text.Clip(s, 120) + `"` }

// Suggest offers the known word nearest to a wrong one or, if none is near, the
// first few of them.
func Suggest(word string, known []string) string {
	word = strings.ToLower(text.Clip(word, 120))
	best, least := "", len(word)/3+2
	for _, k := range known {
		lower := strings.ToLower(k)
		d := levenshtein.ComputeDistance(word, lower)
		if len(word) > 2 && strings.HasPrefix(lower, word) {
			d = min(d, 2)
		}
		if d < least && d < len(word) {
			best, least = k, d
		}
	}
	const most = 20
	switch {
	case best != "":
		return "Did you mean " + Quote(best) + "?"
	case len(known) == 0:
		return "There are none to choose from"
	case len(known) > most:
		known = append(known[:most:most], "...")
	}
	return "Use one of: " + strings.Join(known, ", ")
}
