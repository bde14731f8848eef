package words

import (
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width counts the columns that a text takes. As for Cut and Abridge, the text
// must have been through text.Line.
func Width(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// Cut shortens a text to at most n columns, and marks the cut.
func Cut(s string, n int) string {
	if len(s) <= n || Width(s) <= n {
		return s
	}
	if n <= 0 {
		return ""
	}
	for g := uniseg.NewGraphemes(s); g.Next(); {
		if n -= g.Width(); n < 1 {
			from, _ := g.Positions()
			return s[:from] + "…"
		}
	}
	return s
}

// Abridge cuts out the middle of a name, since names often differ only at their ends.
func Abridge(s string, n int) string {
	if Width(s) <= n {
		return s
	}
	head := Cut(s, n/2)
	room := n - Width(head)
	for from := len(s); ; {
		_, size := utf8.DecodeLastRuneInString(s[:from])
		if Width(s[from-size:]) > room {
			return head + s[from:]
		}
		from -= size
	}
}
