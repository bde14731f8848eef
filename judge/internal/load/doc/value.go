package doc

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/kballard/go-shellquote"
	"gopkg.in/yaml.v3"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// A Value is part of a YAML file, or a flag's argument. Each method that reads
// it records a fault if it is of the wrong kind, and returns the zero value.
// The zero Value is an absent one, which reads as zero without a fault.
type Value struct {
	file      *file
	key, node *yaml.Node
	// alias is set if node is written elsewhere; flow, if it is in brackets.
	alias, flow bool
}

// Flag makes a Value of a flag's argument.
func Flag(name, argument string, faults *diag.List) Value {
	return Value{file: &file{path: name, faults: faults}, node: &yaml.Node{Kind: yaml.ScalarNode, Value: argument}}
}

func (v Value) child(key, n *yaml.Node) Value {
	c := Value{file: v.file, key: key, node: n, flow: v.node.Style&yaml.FlowStyle != 0}
	if n.Kind == yaml.AliasNode {
		c.node, c.alias = n.Alias, true
	}
	return c
}

// Key is the key under which the value stands, if it does.
func (v Value) Key() string {
	if v.key == nil {
		return ""
	}
	return v.key.Value
}

// Place is where the value is written.
func (v Value) Place() diag.Place {
	if v.key != nil {
		return diag.Place{File: v.file.path, Line: v.key.Line}
	}
	return diag.Place{File: v.file.path, Line: v.node.Line}
}

// Fail records a fault in the value, unless it is the line's second.
func (v Value) Fail(cause, fix string) {
	if v.node == nil {
		return
	}
	if fs := *v.file.faults; !v.flow && len(fs) > 0 && fs[len(fs)-1].Place == v.Place() {
		return
	}
	v.file.faults.Add(v.Place(), cause, fix)
}

// Present reports whether the value is written at all, be it empty.
func (v Value) Present() bool { return v.node != nil }

// Empty reports whether the value is absent, or nothing follows its key.
func (v Value) Empty() bool {
	return v.node == nil || v.is(yaml.ScalarNode) && v.node.Value == "" && v.node.Style == 0
}

// IsList reports whether the value is a sequence.
func (v Value) IsList() bool { return v.is(yaml.SequenceNode) }

// IsMap reports whether the value is a mapping.
func (v Value) IsMap() bool { return v.is(yaml.MappingNode) }

func (v Value) is(kind yaml.Kind) bool { return v.node != nil && v.node.Kind == kind }

func (v Value) subject() string {
	if v.key == nil {
		return "this"
	}
	return diag.Quote(v.Key())
}

// Scalar returns a single value as it is written.
func (v Value) Scalar() string {
	switch {
	case v.node == nil:
	case !v.is(yaml.ScalarNode):
		v.Fail(v.subject()+" must be a single value, not a list or a mapping", `Quote text that starts with "[", "{" or "- ", or holds ": "`)
	case v.Empty():
		v.Fail(v.subject()+" has no value", `Give it one, or remove it. Quote text that starts with "#", and write "" for no text`)
	default:
		return v.node.Value
	}
	return ""
}

// List returns the items of a list. A single value is a list of one.
func (v Value) List() []Value {
	if v.Empty() || v.Hopeless() {
		return nil
	}
	if !v.IsList() {
		return []Value{v}
	}
	items := make([]Value, len(v.node.Content))
	for i, n := range v.node.Content {
		items[i] = v.child(nil, n)
	}
	return items
}

// Strings returns the items of a list of single values.
func (v Value) Strings() []string {
	var items []string
	for _, item := range v.List() {
		items = append(items, item.Scalar())
	}
	return items
}

// Words returns a list's items, or one string split as a shell would.
func (v Value) Words() []string {
	if v.IsList() || v.Empty() {
		return v.Strings()
	}
	words, err := shellquote.Split(v.Scalar())
	if err != nil {
		v.Fail(v.subject()+" has an unclosed quote", "Close it, or write the words as a list")
	}
	return words
}

// Entries returns the values of a mapping, those merged in by << last.
func (v Value) Entries() []Value {
	if v.Empty() || v.Hopeless() {
		return nil
	}
	if !v.IsMap() {
		fix := cmp.Or(slip(v.node.Value), `Write lines of the form "key: value", with a space after the colon`)
		v.Fail(v.subject()+" must be a mapping of keys to values", fix)
		return nil
	}
	entries := make([]Value, 0, len(v.node.Content)/2)
	var merged []Value
	lines := map[string]int{}
	for pair := range slices.Chunk(v.node.Content, 2) {
		e := v.child(pair[0], pair[1])
		if first, seen := lines[e.Key()]; seen {
			e.Fail(fmt.Sprintf("%s is already set on line %d", e.subject(), first), `Remove one of them, or start a new item of a list with "- "`)
		} else if strings.TrimLeft(e.Key(), "\u00a0\u3000\ufeff") != e.Key() {
			e.Fail("the line starts with a character that looks like a space, or like nothing", "Delete it, and indent with ordinary spaces")
		} else if e.key.Tag == "!!merge" {
			for _, m := range e.List() {
				merged = append(merged, m.Entries()...)
			}
		} else {
			lines[e.Key()], entries = e.key.Line, append(entries, e)
		}
	}
	for _, e := range merged {
		if _, seen := lines[e.Key()]; !seen {
			lines[e.Key()], entries = e.key.Line, append(entries, e)
		}
	}
	return entries
}

// Map returns the values of a mapping by key, without those that are null. It
// suits other tools' files, where unknown keys are no fault.
func (v Value) Map() map[string]Value {
	m := map[string]Value{}
	for _, e := range v.Entries() {
		if e.node.Tag != "!!null" {
			m[e.Key()] = e
		}
	}
	return m
}

// Unknown records that the value's key is none of the known ones.
func (v Value) Unknown(known []string) {
	if !v.Hopeless() {
		v.file.faults.Add(v.Place(), "unknown key "+v.subject(), diag.Suggest(v.Key(), known))
	}
}

// Hopeless reports whether so many faults are known that reading may stop.
func (v Value) Hopeless() bool {
	return v.node != nil && v.file.faults.Full()
}

// Choice returns the one of the choices that the value spells, in any case.
func (v Value) Choice(choices ...string) string {
	s := strings.TrimSpace(v.Scalar())
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, s) }); i >= 0 {
		return choices[i]
	}
	v.Fail(diag.Quote(s)+" is not allowed here", diag.Suggest(s, choices))
	return ""
}

// Bool reads true or false, and their older spellings.
func (v Value) Bool() bool {
	return slices.Contains([]string{"true", "yes", "on"}, v.Choice("true", "false", "yes", "no", "on", "off"))
}

// Number reads a number from least to most.
func (v Value) Number(least, most float64) float64 {
	s := strings.TrimSpace(v.Scalar())
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || !(least <= x && x <= most) {
		v.Fail(fmt.Sprintf("%s is not a number from %g to %g", diag.Quote(s), least, most), "Write it in digits, with a point for decimals, as in 2, 0.5 or 1e-6")
		return 0
	}
	return x
}

// Duration reads a time limit. A bare number counts in unit, unless that is zero.
func (v Value) Duration(unit time.Duration) time.Duration {
	const fix = "Write it as in 2s, 1.5s or 500ms"
	number, suffix := v.quantity()
	if suffix == "" && unit == 0 {
		v.Fail("the time "+diag.Quote(number)+" has no unit", fix)
		return 0
	}
	switch suffix {
	case "":
	case "s", "sec", "secs", "second", "seconds", "秒":
		unit = time.Second
	case "ms", "msec", "millisecond", "milliseconds", "毫秒":
		unit = time.Millisecond
	case "m", "min":
		unit = time.Minute
	default:
		unit = 0
	}
	x, _ := strconv.ParseFloat(number, 64)
	if x *= float64(unit); x < float64(time.Millisecond) || x > float64(24*time.Hour) {
		v.Fail(diag.Quote(v.Scalar())+" is not a time from 1ms to 24 hours", fix)
		return 0
	}
	return time.Duration(math.Round(x))
}

// Size reads a size, in powers of 1024. A bare number counts in unit, unless
// that is zero.
func (v Value) Size(unit problem.Size) problem.Size {
	const fix = "Write it as in 256MiB, 512MB or 1GiB"
	number, suffix := v.quantity()
	if suffix == "" && unit == 0 {
		v.Fail("the size "+diag.Quote(number)+" has no unit", fix)
		return 0
	}
	if suffix != "" {
		// A suffix that is no unit gives -1.
		n, _ := units.RAMInBytes("1" + strings.Replace(suffix, "megabytes", "mb", 1))
		if unit = problem.Size(n); strings.ContainsAny(suffix, "0123456789.") {
			unit = 0
		}
	}
	x, _ := strconv.ParseFloat(number, 64)
	if x *= float64(unit); x < 1 || x > float64(1024*problem.GiB) {
		v.Fail(diag.Quote(v.Scalar())+" is not a size from 1B to 1024GiB", fix)
		return 0
	}
	return problem.Size(x)
}

func (v Value) quantity() (number, suffix string) {
	s := strings.ToLower(strings.TrimSpace(v.Scalar()))
	suffix = strings.TrimLeft(s, "0123456789.")
	return s[:len(s)-len(suffix)], strings.TrimSpace(suffix)
}
