package report

import (
	"bufio"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"batchjudge/judge/internal/result"
)

//go:embed page.css
var pageStyle string

// pageHead forbids scripts and the network, as a second line of defence.
const pageHead = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<header>
<h1>%[1]s</h1>
`

// HTML writes one page that needs no other file.
func HTML(w io.Writer, r *result.Run) error {
	d := compose(r, pageScope)
	p := page{bufio.NewWriter(w)}
	fmt.Fprintf(p, pageHead, escapeMarkup(titleOf(r)), pageStyle)
	p.blocks(d.findings)
	p.WriteString("</header>\n<main>\n")
	p.blocks(d.body)
	p.WriteString("</main>\n<footer>\n")
	p.blocks([]block{provenance(r)})
	p.WriteString("</footer>\n</body>\n</html>\n")
	return p.Flush()
}

func titleOf(r *result.Run) string {
	title := joined(" ", "judge", r.Command)
	if len(r.Problems) == 1 {
		title += " " + r.Problems[0].ID
	}
	return title
}

// provenance records what the figures depend on.
func provenance(r *result.Run) (f facts) {
	m := r.Machine
	f.add("machine", plain.of(joined(dot, m.CPU, when(m.Cores > 0, plural(m.Cores, "core")), joined("/", m.OS, m.Arch))))
	tools := map[[2]string]bool{}
	for _, p := range r.Problems {
		for _, s := range pointers(p.Solutions) {
			tools[[2]string{s.Language, s.Toolchain}] = true
		}
	}
	for _, t := range slices.SortedFunc(maps.Keys(tools), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		f.add(cmp.Or(t[0], "toolchain"), literal.of(t[1]))
	}
	f.add("judge", plain.of(r.Judge))
	f.add("started", plain.of(when(!r.Started.IsZero(), r.Started.Format("2006-01-02 15:04:05 -07:00"))))
	return f
}

type page struct{ *bufio.Writer }

var toneClass = [...]string{strong: "strong", faint: "faint", good: "good", warn: "warn", bad: "bad", literal: "literal"}

func inline(parts ...span) string {
	var b strings.Builder
	for _, s := range parts {
		safe := escapeMarkup(s.text)
		switch {
		case s.share > 0:
			fmt.Fprintf(&b, `<span class="bar"><span style="width:%.1f%%"></span></span>`, 100*min(s.share, 1))
		case s.link != "":
			fmt.Fprintf(&b, `<a class="%s" href="#%s">%s</a>`, toneClass[s.tone], s.link, safe)
		case s.tone != plain && safe != "":
			fmt.Fprintf(&b, `<span class="%s">%s</span>`, toneClass[s.tone], safe)
		default:
			b.WriteString(safe)
		}
	}
	return b.String()
}

func (p page) blocks(list []block) {
	for _, b := range list {
		if isEmpty(b) {
			continue
		}
		switch b := b.(type) {
		case section:
			p.section(b)
		case sentence:
			fmt.Fprintf(p, "<p>%s</p>\n", inline(b...))
		case table:
			p.table(b)
		case listing:
			p.WriteString("<figure>" + when(b.label != "", "<figcaption>"+escapeMarkup(b.label)+"</figcaption>") + "<pre>\n")
			for _, line := range b.lines {
				p.WriteString(inline(line...) + "\n")
			}
			p.WriteString("</pre></figure>\n")
		case facts:
			p.WriteString("<dl>\n")
			for _, f := range b {
				fmt.Fprintf(p, "<dt>%s</dt><dd>%s</dd>\n", escapeMarkup(f.label), inline(f.value))
			}
			p.WriteString("</dl>\n")
		case Plot:
			p.WriteString(b.SVG)
		}
	}
}

func (p page) section(s section) {
	element := either(s.closed, "details", "section")
	title := fmt.Sprintf("<h%d>%s</h%[1]d>", 2+count(s.minor), inline(s.title...))
	fmt.Fprintf(p, "<%s%s%s>%s\n", element, when(s.minor, ` class="minor"`), when(s.anchor != "", ` id="`+s.anchor+`"`),
		either(s.closed, "<summary>"+title+"</summary>", title))
	p.blocks(s.body)
	fmt.Fprintf(p, "</%s>\n", element)
}

func (p page) table(t table) {
	p.WriteString("<div class=\"scroll\"><table>\n<thead><tr>")
	for _, f := range t {
		fmt.Fprintf(p, `<th colspan="%d"%s>%s</th>`, len(f.columns), when(f.right(), ` class="right"`), escapeMarkup(f.title))
	}
	p.WriteString("</tr></thead>\n<tbody>\n")
	for i := range t.rows() {
		p.WriteString("<tr>")
		for _, f := range t {
			if slices.ContainsFunc(f.columns, func(c column) bool { return c.below }) {
				above, below := f.stacked(i)
				fmt.Fprintf(p, `<td colspan="%d">%s<small>%s</small></td>`, len(f.columns), each(above, inline, " "), each(below, inline, "<br>"))
				continue
			}
			for j, c := range f.columns {
				class := joined(" ", when(c.right, "right"), when(j > 0, "joined"), when(c.elastic, "note"))
				p.WriteString("<td" + when(class != "", ` class="`+class+`"`) + ">" + inline(c.cells[i]) + "</td>")
			}
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</tbody></table></div>\n")
}
