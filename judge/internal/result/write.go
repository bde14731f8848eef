package result

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
)

// WriteJSON writes the run with one case to a line. It encodes a case at a
// time, so its memory does not grow with the run.
func (r *Run) WriteJSON(w io.Writer) error {
	j := &jsonWriter{out: bufio.NewWriterSize(w, 64<<10)}
	j.encoder = json.NewEncoder(&j.value)
	j.encoder.SetEscapeHTML(false)

	// The outer field hides the embedded list, which then follows piece by piece.
	head := struct {
		Run
		Problems []Problem `json:"problems,omitempty"`
	}{Run: r.withKeys()}
	j.object(head, "problems", len(r.Problems), "", func(i int) { j.problem(&r.Problems[i]) })
	j.out.WriteByte('\n')
	if j.err != nil {
		return j.err
	}
	return j.out.Flush()
}

// withKeys returns a copy in which scripts find the command's own key, and no
// list that is null.
func (r *Run) withKeys() Run {
	run := *r
	run.Version = cmp.Or(run.Version, Version)
	switch run.Command {
	case "compare":
		run.Comparisons = notNil(run.Comparisons)
	case "scale":
		run.Growth = notNil(run.Growth)
	case "profile":
		run.Profile = notNil(run.Profile)
	case "limits":
		run.Limits = cmp.Or(run.Limits, &Limits{})
	case "stress":
		run.Stress = cmp.Or(run.Stress, &Stress{})
	}
	if run.Limits != nil {
		limits := *run.Limits
		limits.Needs, limits.Sweep = notNil(limits.Needs), notNil(limits.Sweep)
		run.Limits = &limits
	}
	if run.Changes != nil {
		changes := *run.Changes
		changes.List = notNil(changes.List)
		run.Changes = &changes
	}
	return run
}

func notNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// A jsonWriter keeps its first error, as its bufio.Writer does.
type jsonWriter struct {
	out     *bufio.Writer
	value   bytes.Buffer
	encoder *json.Encoder
	err     error
}

func (j *jsonWriter) problem(p *Problem) {
	head := struct {
		*Problem
		Solutions []Solution `json:"solutions,omitempty"`
	}{Problem: p}
	j.object(head, "solutions", len(p.Solutions), " ", func(i int) { j.solution(&p.Solutions[i]) })
}

func (j *jsonWriter) solution(s *Solution) {
	head := struct {
		*Solution
		Cases []Case `json:"cases,omitempty"`
	}{Solution: s}
	j.object(head, "cases", len(s.Cases), "  ", func(i int) { j.encode(&s.Cases[i], "\n") })
}

// object writes the fields of head, and then a list of n items under the key.
func (j *jsonWriter) object(head any, key string, n int, indent string, item func(int)) {
	j.encode(head, "}\n")
	j.out.WriteString(`,"` + key + `":[`)
	for i := range n {
		if i > 0 {
			j.out.WriteByte(',')
		}
		j.out.WriteString("\n ")
		j.out.WriteString(indent)
		item(i)
	}
	j.out.WriteString("]}")
}

// encode writes a value without the given end.
func (j *jsonWriter) encode(v any, end string) {
	j.value.Reset()
	j.err = cmp.Or(j.err, j.encoder.Encode(v))
	j.out.Write(bytes.TrimSuffix(j.value.Bytes(), []byte(end)))
}
