// Package doc reads YAML files as people write them, and records what is wrong
// with them as data.
package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// The limits on one YAML file.
const (
	MaxSize  = 16 * problem.MiB
	MaxDepth = 64
	// MaxAliased bounds the text that aliases repeat, in which each value counts
	// for valueCost more than its length.
	MaxAliased = 128 * problem.MiB
	valueCost  = 64
)

type file struct {
	path   string
	lines  []string
	faults *diag.List
	// aliased holds the values that some alias repeats.
	aliased map[*yaml.Node]bool
}

// ReadFile returns a small file's text as UTF-8, or records why it cannot.
func ReadFile(path string, faults *diag.List) []byte {
	var data []byte
	f, err := os.Open(path)
	if err == nil {
		defer f.Close()
		data, err = io.ReadAll(io.LimitReader(text.Decode(f), int64(MaxSize)+1))
	}
	switch {
	case err != nil:
		Unreadable(faults, path, err)
	case len(data) > int(MaxSize):
		faults.Add(diag.Place{File: path}, "the file is larger than "+MaxSize.String(), "Keep large cases in .in and .ans files")
	default:
		return data
	}
	return nil
}

// Unreadable records the failure of a call on a file.
func Unreadable(faults *diag.List, path string, err error) {
	faults.Add(diag.Place{File: path}, "cannot be read: "+reason(err), "Check its name and permissions, and where it leads if it is a link")
}

func reason(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return err.Error()
}

// Parse returns the documents of a YAML file that are not empty.
func Parse(path string, data []byte, faults *diag.List) []Value {
	f := &file{path: path, faults: faults, aliased: map[*yaml.Node]bool{}}
	// These are the line breaks that the parser counts.
	f.lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n").Replace(string(data)), "\n")
	var docs []Value
	m := meter{anchored: map[*yaml.Node]extent{}, used: f.aliased}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var n yaml.Node
		if err := decoder.Decode(&n); err == io.EOF {
			return docs
		} else if err != nil {
			f.syntaxFault(err)
			return nil
		}
		root := Value{file: f, node: n.Content[0]}
		switch {
		case m.measure(root.node).depth > MaxDepth:
			root.Fail(fmt.Sprintf("values are nested more than %d deep", MaxDepth), "Flatten them, and see that no alias stands inside its own anchor")
			return nil
		case m.aliased > MaxAliased:
			root.Fail("aliases expand to more than "+MaxAliased.String(), "Keep repeated text in a file, and name it with input_file")
			return nil
		case !root.Empty():
			docs = append(docs, root.child(nil, root.node))
		}
	}
}

func (f *file) syntaxFault(err error) {
	for i, line := range f.lines {
		at := diag.Place{File: f.path, Line: i + 1}
		if !utf8.ValidString(line) {
			f.faults.Add(at, "the text is not UTF-8", "Save the file as UTF-8")
			return
		}
		if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
			f.faults.Add(at, "the line holds a control character", "Remove it, or save the file as UTF-8")
			return
		}
	}
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		number, rest, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		cause = rest
	} else if _, name, ok := strings.Cut(cause, "unknown anchor '"); ok {
		name, _, _ = strings.Cut(name, "'")
		for line < len(f.lines) && !strings.Contains(f.line(line), "*"+name) {
			line++
		}
	}
	at, fix := diag.Place{File: f.path, Line: line}, `Check the indentation from here on, and quote text that holds ": " or starts with a symbol`
	// The parser often notices a slip a line before or after it.
	for _, n := range []int{line - 1, line + 1, line} {
		if s := slip(f.line(n)); s != "" {
			at.Line, fix = n, s
		}
	}
	f.faults.Add(at, "not valid YAML: "+text.Clip(cause, 200), fix)
}

// slip returns the fix for a common mistake in a line, or "".
func slip(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "Indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		return "Remove the lines of ``` that were copied with the text"
	case strings.Contains(line, "："):
		return `After a key write ":" and a space, not the full-width "："`
	case strings.ContainsAny(line, "\u00a0\u3000"):
		return "Replace the no-break or full-width spaces with ordinary ones"
	}
	return ""
}

func (f *file) line(n int) string {
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

// An extent is how large a value is once its aliases are expanded.
type extent struct {
	size  problem.Size
	depth int
}

// A meter measures values without expanding their aliases.
type meter struct {
	anchored map[*yaml.Node]extent
	used     map[*yaml.Node]bool
	aliased  problem.Size
}

func (m *meter) measure(n *yaml.Node) extent {
	if n.Kind == yaml.AliasNode {
		e, finished := m.anchored[n.Alias]
		if !finished {
			return extent{depth: MaxDepth + 1}
		}
		m.aliased += e.size
		m.used[n.Alias] = true
		return e
	}
	e := extent{size: problem.Size(valueCost + len(n.Value))}
	for _, child := range n.Content {
		c := m.measure(child)
		e = extent{min(e.size+c.size, MaxAliased+1), max(e.depth, c.depth+1)}
	}
	if n.Anchor != "" {
		m.anchored[n] = e
	}
	return e
}
