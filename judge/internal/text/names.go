package text

import "strings"

// Names returns the words of some code that might name a file or a module.
func Names(code string) map[string]bool {
	names := map[string]bool{}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return strings.ContainsRune(" \t\r\n,;./()\"'`<>", r) }) {
		names[word] = true
	}
	return names
}
