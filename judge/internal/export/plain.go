package export

import (
	"strings"
	"unicode"
)

// writePlain writes the cases alone, under their own names.
func writePlain(s *source, out *pack) {
	for _, c := range s.cases {
		parts := strings.Split(c.Name, "/")
		for i := range parts {
			parts[i] = fileName(parts[i], unicode.MaxRune)
		}
		stem := out.unique(strings.Join(parts, "/"), "")
		if out.add(stem+".in", c.input); c.answer != nil {
			out.add(stem+".ans", c.answer)
		} else if s.Interactor == nil {
			out.notice("some cases have no answer, and so no .ans file")
		}
	}
}

// fileName makes of a user's text a name that any system takes. It keeps the
// letters and digits up to a last one.
func fileName(text string, last rune) string {
	const longest = 60
	var name []rune
	for _, r := range text {
		if r > last || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' {
			r = '_'
		}
		name = append(name, r)
	}
	if trimmed := strings.Trim(string(name[:min(len(name), longest)]), "_-"); trimmed != "" {
		return trimmed
	}
	return "unnamed"
}
