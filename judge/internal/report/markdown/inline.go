package markdown

import (
	"strings"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/text"
)

// escape defuses markup, and also GitHub's mathematics, mentions, emoji and
// automatic links.
func escape(s string) string {
	s = text.Line(s)
	var b strings.Builder
	for i, r := range s {
		startsEmojiOrURL := r == ':' && i+1 < len(s) && s[i+1] != ' '
		startsHost := r == '.' && strings.HasSuffix(s[:i], "www")
		if startsEmojiOrURL || startsHost || strings.ContainsRune("\\`*_[]<>|&~$#@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// paragraph keeps a line from starting a list, a rule or a block of code.
func paragraph(s string) string {
	s = strings.TrimLeft(s, " ")
	rest := strings.TrimLeft(s, "0123456789")
	digits := s[:len(s)-len(rest)]
	markers := "-+="
	if digits != "" {
		markers = ".)"
	}
	if strings.IndexAny(rest, markers) == 0 {
		return digits + `\` + rest
	}
	return s
}

// fence is a run of at least n backticks that s does not hold.
func fence(s string, n int) string {
	run := 0
	for _, r := range s {
		if r == '`' {
			run++
		} else {
			run = 0
		}
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}

func inline(spans ...document.Span) string {
	var b strings.Builder
	for _, s := range spans {
		safe := escape(s.Text)
		// Emphasis must not begin or end with a space.
		trimmed := strings.Trim(safe, " ")
		switch {
		case s.Bar > 0:
			b.WriteString(s.BarText())
		case trimmed == "":
			b.WriteString(safe)
		case s.Tone == document.ToneLiteral:
			ticks := fence(s.Text, 1)
			padding := words.If(len(ticks) > 1, " ")
			b.WriteString(ticks + padding + text.Line(s.Text) + padding + ticks)
		case s.Tone == document.ToneStrong || s.Tone == document.ToneBad:
			b.WriteString(strings.Replace(safe, trimmed, "**"+trimmed+"**", 1))
		default:
			b.WriteString(safe)
		}
	}
	return b.String()
}
