package report

import (
	"io"
	"slices"
	"strings"

	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// maxMarkdownBytes stays well within the 1 MiB that GitHub allows a job summary.
const maxMarkdownBytes = 512 << 10

// Markdown writes a report for a CI job's summary, or for a write-up.
func Markdown(w io.Writer, r *result.Run) error {
	room := screenScope
	room.topDown = true
	d := compose(r, room)
	var m markdown
	m.put("## " + escapeMarkdown(titleOf(r)) + "\n\n")
	m.blocks(slices.Concat(d.findings, d.body))
	if isExperiment(r) {
		m.blocks([]block{section{title: sentence{plain.of("Measured on")}, body: []block{provenance(r)}}})
	}
	if m.full {
		m.WriteString("\n*The rest is left out for its length; `--html` writes it all.*\n")
	}
	_, err := io.WriteString(w, strings.TrimRight(m.String(), "\n")+"\n")
	return err
}

type markdown struct {
	strings.Builder
	full bool
}

// put writes a piece whole or not at all, and nothing after one that did not fit.
func (m *markdown) put(piece string) {
	if m.full = m.full || m.Len()+len(piece) > maxMarkdownBytes; !m.full {
		m.WriteString(piece)
	}
}

// escapeMarkdown defuses markup, GitHub's mathematics, mentions, emoji and
// automatic links included.
func escapeMarkdown(s string) string {
	s = text.Line(s)
	var b strings.Builder
	for i, r := range s {
		if strings.ContainsRune("\\`*_[]<>|&~$#@", r) ||
			r == ':' && i+1 < len(s) && s[i+1] != ' ' || r == '.' && strings.HasSuffix(s[:i], "www") {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// paragraph keeps a line from starting a list, a rule or a block of code.
func paragraph(s string) string {
	s = strings.TrimLeft(s, " ")
	after := strings.TrimLeft(s, "0123456789")
	if after != "" && strings.Contains(either(after == s, "-+=", ".)"), after[:1]) {
		return s[:len(s)-len(after)] + `\` + after
	}
	return s
}

// fence is a run of at least n backticks that s does not hold.
func fence(s string, n int) string {
	run := 0
	for _, r := range s {
		run = either(r == '`', run+1, 0)
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}

func emphasized(parts ...span) (s string) {
	for _, part := range parts {
		safe := escapeMarkdown(part.text)
		core := strings.Trim(safe, " ")
		switch {
		case part.share > 0:
			safe = bar(part.share)
		case core == "":
		case part.tone == literal:
			ticks := fence(part.text, 1)
			pad := when(len(ticks) > 1, " ")
			safe = ticks + pad + text.Line(part.text) + pad + ticks
		case part.tone == strong || part.tone == bad:
			safe = strings.Replace(safe, core, "**"+core+"**", 1)
		}
		s += safe
	}
	return s
}

func (m *markdown) blocks(list []block) {
	for _, b := range list {
		if isEmpty(b) || m.full {
			continue
		}
		switch b := b.(type) {
		case section:
			title := strings.ReplaceAll(b.title.String(), "  ", dot)
			m.put(either(b.minor, "#### ", "### ") + escapeMarkdown(title) + "\n\n")
			m.blocks(b.body)
			continue
		case sentence:
			m.put(paragraph(emphasized(b...)) + "\n")
		case table:
			m.table(b)
		case listing:
			var code strings.Builder
			for _, line := range b.lines {
				code.WriteString(text.Line(line.String()) + "\n")
			}
			ticks := fence(code.String(), 3)
			m.put(when(b.label != "", escapeMarkdown(b.label)+"\n\n") + ticks + "text\n" + code.String() + ticks + "\n")
		case facts:
			for _, f := range b {
				m.put("- " + paragraph(escapeMarkdown(f.label)) + ": " + emphasized(f.value) + "\n")
			}
		}
		m.put("\n")
	}
}

// table gives each field one column, since Markdown's cannot span.
func (m *markdown) table(t table) {
	head, rule := "|", "|"
	for _, f := range t {
		head += " " + escapeMarkdown(f.title) + " |"
		rule += either(f.right(), "--:|", "---|")
	}
	m.put(head + "\n" + rule + "\n")
	for i := range t.rows() {
		var row strings.Builder
		for _, f := range t {
			above, below := f.stacked(i)
			first := strings.ReplaceAll(each(above, emphasized, dot), dot+"(", " (")
			row.WriteString("| " + joined("<br>", first, each(below, emphasized, "<br>")) + " ")
		}
		m.put(row.String() + "|\n")
	}
}
