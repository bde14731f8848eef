package report

import (
	"encoding/csv"
	"encoding/xml"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"batchjudge/judge/internal/result"

	"batchjudge/judge/internal/report/words"
)

const poison = "=cmd|' /C x'!A0 \x1b[2J\x00\xff\u202e\ufffe</script></pre><img src=x onerror=alert(1)>]]>\"&\r\n::error::x ##[error]x\n```\n# [a](b) ../%0A"

// poisoned puts poison before each piece of free text in a sample or, with
// all, in each string whatever, as a damaged file might.
func poisoned(r *result.Run, all bool) *result.Run {
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			if s := v.String(); v.CanSet() && s != "" && !strings.HasPrefix(s, poison) && (all || v.Type() == reflect.TypeFor[string]()) {
				v.SetString(poison + s)
			}
		case reflect.Pointer:
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			for _, field := range v.Fields() {
				walk(field)
			}
		case reflect.Map:
			if !v.IsNil() {
				v.Interface().(result.Counts)[poison] = 7
			}
		}
	}
	command := r.Command
	walk(reflect.ValueOf(r))
	if !all {
		r.Command = command
	}
	return r
}

func eachPoisoned(t *testing.T, check func(*testing.T, *result.Run)) {
	for name, sample := range samples {
		if name != "crowd" {
			t.Run(name, func(t *testing.T) {
				check(t, poisoned(sample(), false))
				check(t, poisoned(sample(), true))
			})
		}
	}
}

func TestNoFormatHoldsControlCharacters(t *testing.T) {
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		outputs := map[string]string{"show": draw(t, showingAll, r)}
		for name, f := range formats {
			outputs[name] = strings.ReplaceAll(strings.TrimPrefix(draw(t, f, r), "\ufeff"), words.If(name == "csv", "\r"), "")
		}
		for name, out := range outputs {
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Errorf("%s: %q", name, out)
			}
		}
	})
}

func TestOnlyAnnotationsAreWorkflowCommands(t *testing.T) {
	command := regexp.MustCompile(`^::(error|warning) (file=[^:,]+,)?(line=\d+,)?title=[^:,]+::.+\n$`)
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		for line := range strings.Lines(draw(t, formats["annotations"], r)) {
			if !command.MatchString(line) || strings.Contains(line, "##[") {
				t.Errorf("malformed: %q", line)
			}
		}
	})
	r := runOf("run", problemOf("::error::p", solutionOf("::error::s ##[error]", 1)))
	for line := range strings.Lines(draw(t, formats["txt"], r)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			t.Errorf("a job's log would obey %q", line)
		}
	}
}

// wellFormed fails unless s is XML with only the given elements.
func wellFormed(t *testing.T, s, elements string) {
	t.Helper()
	for d := xml.NewDecoder(strings.NewReader(s)); ; {
		token, err := d.Token()
		if err == io.EOF {
			return
		} else if err != nil {
			t.Fatalf("%v in %s", err, s)
		}
		if e, ok := token.(xml.StartElement); ok && !strings.Contains(" "+elements+" ", " "+e.Name.Local+" ") {
			t.Fatalf("element %s in %s", e.Name.Local, s)
		}
	}
}

func TestJUnitAndPlotsAreWellFormed(t *testing.T) {
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		wellFormed(t, draw(t, formats["xml"], r), "testsuites testsuite testcase failure error skipped system-out")
		names := map[string]bool{}
		for _, p := range drawPlots(r) {
			wellFormed(t, p.SVG, "svg title style path circle text")
			if names[p.Name] || !filepath.IsLocal(p.Name) || !regexp.MustCompile(`^[\pL\d-]{1,150}\.svg$`).MatchString(p.Name) {
				t.Errorf("file name %q", p.Name)
			}
			names[p.Name] = true
		}
	})
}

func TestCSVIsRectangularAndHoldsNoFormula(t *testing.T) {
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		out, marked := strings.CutPrefix(draw(t, formats["csv"], r), "\ufeff")
		rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		if err != nil || !marked || len(rows) < 2 {
			t.Fatalf("%v in %q", err, out)
		}
		for _, row := range rows {
			for _, cell := range row {
				if strings.IndexAny(cell, "=+-@") == 0 {
					t.Errorf("formula %q", cell)
				}
			}
		}
	})
}

func TestMarkdownHoldsNoMarkupOfUsers(t *testing.T) {
	inert := regexp.MustCompile("```` .* ````$|<br>|\\\\.")
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		var open string
		pipes := 0
		for _, line := range linesOf(draw(t, formats["md"], r)) {
			if open != "" {
				if strings.HasPrefix(strings.TrimSpace(line), open) && line != open {
					t.Errorf("%q would close a fence", line)
				}
				open = words.If(line != open, open)
				continue
			}
			if strings.HasPrefix(line, "```") {
				open = strings.TrimSuffix(line, "text")
				continue
			}
			line = inert.ReplaceAllString(line, "")
			if strings.ContainsAny(line, "<>[]&") {
				t.Errorf("markup in %q", line)
			}
			n := strings.Count(line, "|")
			if n != pipes && n*pipes != 0 {
				t.Errorf("%d pipes after %d in %q", n, pipes, line)
			}
			pipes = n
		}
		if open != "" {
			t.Error("a fence is left open")
		}
	})
}
