package doc

import (
	"strings"
	"unicode"

	"batchjudge/judge/internal/diag"

	"gopkg.in/yaml.v3"
)

// Text returns the input or answer of a case exactly as typed, with a final
// newline unless it is empty. It refuses the forms in which YAML would silently
// drop or join part of it.
func (v Value) Text() string {
	s := v.Scalar()
	if v.is(yaml.ScalarNode) && !v.Empty() && !v.alias {
		v.checkText()
	}
	return Terminate(s)
}

// Terminate ends a text with a newline, unless it is empty.
func Terminate(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}

func (v Value) checkText() {
	blockFix := "Write " + diag.Quote(v.Key()+": |") + ", and the text on the lines below it, indented"
	joined := func() { v.Fail("YAML would join the lines of "+v.subject()+" with spaces", blockFix) }
	dropped := func(fix string) { v.Fail("YAML would drop part of "+v.subject()+` as a "#" comment`, fix) }
	style, value := v.node.Style&^yaml.TaggedStyle, v.node.Value
	content, comments := v.below()
	switch {
	case style != v.node.Style && v.node.Tag != "!!str":
		v.Fail("YAML would drop "+diag.Quote(v.node.Tag)+" as a tag", "Put the text in quotes")
	case style == 0 && v.node.Anchor != "" && !v.file.aliased[v.node]:
		v.Fail("YAML would drop "+diag.Quote("&"+v.node.Anchor)+" as an anchor", "Put the text in quotes")
	case style == 0 && !v.flow && strings.Contains(v.file.line(v.key.Line), ": ! "+value):
		v.Fail(`YAML would drop "!" as a tag`, "Put the text in quotes")
	case style == yaml.FoldedStyle && content > 1:
		joined()
	case style == yaml.LiteralStyle || style == yaml.FoldedStyle:
		if len(comments) > 0 {
			dropped("Its first line is indented more than a later one. Write " + diag.Quote(v.Key()+": |2") + ", and count the indentation from two spaces past the key")
		}
	case style != 0:
		if content > 0 && !strings.Contains(strings.TrimSuffix(value, "\n"), "\n") && !strings.HasSuffix(v.file.line(v.node.Line), `\`) {
			joined()
		}
	default:
		line := v.file.line(v.node.Line)
		if v.flow && len(line) > 1000 {
			return // searching it once for each of its values would be quadratic
		}
		if content > 0 || !strings.Contains(line, value) {
			joined()
			return
		}
		for _, s := range append(comments, line, v.file.line(v.key.Line)) {
			if !v.flow && endsInDrawing(s) {
				dropped(blockFix)
			}
		}
	}
}

// below looks at the lines that are indented under the key. It counts those
// that hold text, after the value's first, and returns those that are comments.
func (v Value) below() (content int, comments []string) {
	block := v.node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	// A block's lines are all in its value; what is left over is not part of it.
	kept := countLines(v.node.Value)
	for n := v.key.Line + 1; n <= len(v.file.lines) && !v.flow; n++ {
		line := v.file.line(n)
		rest := strings.TrimLeft(line, " \t")
		switch {
		case rest == "":
		case len(line)-len(rest) < v.key.Column:
			return content, comments
		case rest[0] == '#' && (!block || content >= kept && v.node.Style&yaml.FoldedStyle == 0):
			comments = append(comments, line)
		case n > v.node.Line:
			content++
		}
	}
	return content, comments
}

// countLines counts the lines that are not blank.
func countLines(s string) (n int) {
	for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\n' || r == '\u2028' || r == '\u2029' }) {
		if strings.TrimLeft(line, " \t") != "" {
			n++
		}
	}
	return n
}

// endsInDrawing reports whether the line ends in a comment without a letter or
// digit, which is more likely a row of a maze.
func endsInDrawing(line string) bool {
	_, comment, found := strings.Cut(strings.ReplaceAll(line, "\t#", " #"), " #")
	return found && !strings.ContainsFunc(comment, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
