package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

const (
	topFunctions = 6
	// Where there is no room for a whole source, a line needs notableShare to be shown.
	notableShare = 0.02
	// wholeSource is the length of a source that is always shown whole.
	wholeSource = 25
)

// profile has a section for each solution, and sums up each in a line.
func profile(r *result.Run, room Room) (d doc.Document) {
	for _, s := range tally.Solutions(&r.Problems[0]) {
		lines := slices.DeleteFunc(slices.Clone(r.Profile), func(l result.HotLine) bool { return l.Solution != s.Name })
		if len(lines) == 0 || len(s.Cases) == 0 {
			continue
		}
		samples := 0
		for _, l := range lines {
			samples += l.Samples
		}
		c := &s.Cases[0]
		title := doc.Sentence{doc.Plain("on " + c.Name), trailer(words.Plural(samples, "sample"))}
		body := slices.Concat([]doc.Block{functionTable(lines)}, annotatedSources(r, lines, room))
		d.Body = append(d.Body, solutionSection(s, title, body))
		d.Findings = append(d.Findings, profileFinding(s, c, lines[0]))
	}
	return d
}

func percent(share float64) string {
	if share < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// profileFinding gives the time for one unit of each counter, which is what tells
// why fewer steps can take longer.
func profileFinding(s *tally.Solution, c *result.Case, hottest result.HotLine) doc.Sentence {
	finding := doc.Sentence{doc.Strong(s.Name + ": "), cappedTime(c.Verdict, c.CPU)}
	for _, name := range caseCounters([]*result.Case{c}) {
		if n := c.Counts[name]; n > 0 {
			finding = append(finding, doc.Plain(", "+counter(c.Counts, name, false)+" "+name+" at "+words.Each(c.CPU, n)+" each"))
		}
	}
	where := "outside its own lines"
	if hottest.Path != "" {
		where = "on " + hottest.Path + ":" + strconv.Itoa(hottest.Line)
	}
	return append(finding, doc.Plain("; "+percent(hottest.Share)+" "+where+words.If(hottest.Calls != "", ", in "+hottest.Calls)))
}

// A hotFunction is the sum of one function's lines.
type hotFunction struct {
	name  string
	share float64
	// calls holds the shares of those lines by the library's function that they are mostly in.
	calls map[string]float64
}

func functionTable(lines []result.HotLine) doc.Table {
	byName := map[string]*hotFunction{}
	for _, l := range lines {
		name := cmp.Or(l.Function, "(the runtime)")
		if byName[name] == nil {
			byName[name] = &hotFunction{name: name, calls: map[string]float64{}}
		}
		byName[name].share += l.Share
		byName[name].calls[l.Calls] += l.Share
	}
	list := slices.SortedFunc(maps.Values(byName), func(a, b *hotFunction) int {
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(a.name, b.name))
	})
	list = list[:min(len(list), topFunctions)]
	var t doc.Table
	t.Add("function", doc.Texts(list, func(f *hotFunction) doc.Span { return doc.Plain(f.name) }))
	t.Add("time",
		doc.Numbers(list, func(f *hotFunction) doc.Span { return doc.Plain(percent(f.share)) }),
		doc.Texts(list, func(f *hotFunction) doc.Span { return doc.Span{Tone: doc.ToneLiteral, Bar: f.share} }).As(doc.Useful))
	t.Add("mostly in", doc.Notes(list, func(f *hotFunction) doc.Span {
		for callee, share := range f.calls {
			if share > f.share/2 {
				return doc.Faint(callee)
			}
		}
		return doc.Span{}
	}))
	return t
}

// annotatedSources has a listing for each file, the one with the hottest line first.
func annotatedSources(r *result.Run, lines []result.HotLine, room Room) (listings []doc.Block) {
	var paths []string
	byPath := map[string]map[int]result.HotLine{}
	for _, l := range lines {
		if byPath[l.Path] == nil {
			paths, byPath[l.Path] = append(paths, l.Path), map[int]result.HotLine{}
		}
		// A line may be in several functions, as a lambda's or a template's is.
		sum := cmp.Or(byPath[l.Path][l.Line], result.HotLine{Calls: l.Calls})
		sum.Share += l.Share
		byPath[l.Path][l.Line] = sum
	}
	for _, path := range paths {
		if source, held := r.Sources[path]; held {
			listings = append(listings, annotatedSource(path, readableLines(source), byPath[path], room.Page))
		}
	}
	return listings
}

func annotatedSource(path string, source []string, hot map[int]result.HotLine, whole bool) doc.Listing {
	listing := doc.Listing{Label: path}
	notable := func(number int) bool { return hot[number].Share >= notableShare }
	whole = whole || len(source) <= wholeSource
	digits, last := len(strconv.Itoa(len(source))), 0
	for i, line := range source {
		number := i + 1
		if !whole && !notable(number-1) && !notable(number) && !notable(number+1) {
			continue
		}
		if last > 0 && last < i {
			listing.Add(doc.Faint(words.Spaces(6+digits) + "…"))
		}
		last = number
		share, code, calls := doc.Plain(""), doc.Faint(strings.TrimRight(line, " ")), ""
		if l, sampled := hot[number]; sampled {
			share.Text, code.Tone = percent(l.Share), doc.TonePlain
		}
		if notable(number) {
			share.Tone, calls = doc.ToneWarn, words.If(hot[number].Calls != "", "  ← "+hot[number].Calls)
		}
		share.Text = fmt.Sprintf("%4s", share.Text)
		listing.Add(share, doc.Faint(fmt.Sprintf(" %*d  ", digits, number)), code, doc.Faint(calls))
	}
	return listing
}
