package scaffold

import (
	"strconv"
	"strings"
	"unicode"
)

// scalar spells a value on one line. The text must be UTF-8, for which Go's
// escapes are also YAML's.
func scalar(s string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" ._-", r)
	}
	if s == "" || s == "-" || s != strings.TrimSpace(s) || strings.HasPrefix(s, "- ") || strings.ContainsFunc(s, odd) {
		return strconv.Quote(s)
	}
	return s
}

// textValue spells an input or an answer, in the most readable form that loses
// nothing. Its further lines are indented for a key in the first column.
func textValue(s string) string {
	body := strings.TrimSuffix(s, "\n")
	hidden := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }
	switch {
	case scalar(body) == body:
		return body
	case strings.TrimSpace(body) == "" || strings.HasSuffix(body, "\n") || body[0] == '\n',
		strings.ContainsFunc(body, hidden):
		return strconv.Quote(s)
	case body[0] == ' ' || body[0] == '\t':
		return "|2\n" + indent(body, 2)
	}
	return "|\n" + indent(body, 2)
}

func indent(s string, columns int) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			b.WriteString(strings.Repeat(" ", columns))
		}
		b.WriteString(line)
	}
	return b.String()
}

// item spells an item of a list, given its "key: value" entries.
func item(entries ...string) string { return "- " + indent(strings.Join(entries, "\n"), 2)[2:] + "\n" }
