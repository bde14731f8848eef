// Package plot draws a document's charts as SVG, which can stand alone as a file
// or sit in a page.
package plot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/text"
)

// SVG draws a chart.
func SVG(chart document.Chart) string {
	switch c := chart.(type) {
	case document.TimesChart:
		return times(c)
	case document.RatioChart:
		return ratios(c)
	case document.LimitsChart:
		return limits(c)
	case document.GrowthChart:
		return growth(c)
	}
	panic(fmt.Sprintf("no plot for a %T", chart))
}

// A File is a plot with a safe file name.
type File struct{ Name, SVG string }

const extension = ".svg"

// Files draws the document's charts, each under a name of its own.
func Files(d document.Document) []File {
	var files []File
	taken := map[string]bool{}
	for _, chart := range document.Charts(d.Body) {
		kind, subject := chart.Name()
		stem := fileStem(string(kind) + " " + subject)
		name := stem
		for n := len(files) + 1; taken[name]; n++ {
			name = stem + "-" + strconv.Itoa(n)
		}
		taken[name] = true
		files = append(files, File{name + extension, SVG(chart)})
	}
	return files
}

// fileStem keeps letters and digits, in one case since some disks ignore it.
func fileStem(s string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text.Clip(s, 120)), separates), "-")
}

// CouldName reports whether Files gives this name to a plot of some document.
func CouldName(name string) bool {
	stem, isSVG := strings.CutSuffix(name, extension)
	kind, _, _ := strings.Cut(stem, "-")
	return isSVG && stem == fileStem(stem) && slices.Contains(document.ChartKinds, document.ChartKind(kind))
}

// Recognize reports whether a file that starts so is a plot that SVG drew.
func Recognize(start string) bool {
	return strings.HasPrefix(start, opening) && strings.Contains(start, "</title><style>"+standaloneStyle)
}
