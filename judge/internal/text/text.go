// Package text turns users' bytes into text that is safe to store and show.
package text

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads r without its byte order mark, as UTF-8 if the mark was that of
// UTF-16. Other bytes pass unchanged.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

func decoder() transform.Transformer { return xunicode.BOMOverride(transform.Nop) }

// Valid spells each byte that is not UTF-8 as \xNN, which JSON would lose.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return escape(s, func(rune) bool { return false })
}

// Visible spells out all that a terminal would obey or not show, apart from
// newlines and spaces.
func Visible(s string) string {
	return escape(s, func(r rune) bool { return r != '\n' && hidden(r) })
}

// Line is Visible for text that must stay on one line.
func Line(s string) string { return escape(s, hidden) }

func hidden(r rune) bool { return !unicode.IsPrint(r) }

func escape(s string, spell func(rune) bool) string {
	var b strings.Builder
	done := 0
	for i := 0; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		var spelled string
		switch {
		case r == utf8.RuneError && n == 1:
			spelled = fmt.Sprintf(`\x%02x`, s[i])
		case spell(r):
			quoted := fmt.Sprintf("%+q", r)
			spelled = quoted[1 : len(quoted)-1]
		}
		if spelled != "" {
			b.WriteString(s[done:i])
			b.WriteString(spelled)
			done = i + n
		}
		i += n
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}

// Clip cuts s to at most n bytes, between characters, and marks the cut.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for back := 1; back < utf8.UTFMax && n > 0 && !utf8.RuneStart(s[n]); back++ {
		n--
	}
	return s[:n] + "…"
}
