package result

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// largestFile holds some four million cases.
const largestFile = problem.GiB

const giveResults = "Give a file that judge wrote with --json"

// ReadJSON reads a saved run. Errors call the file by name.
func ReadJSON(r io.Reader, name string) (*Run, error) {
	refuse := func(cause, fix string) error {
		return diag.Diagnostic{Kind: diag.BadInput, File: name, Cause: cause, Fix: fix}
	}
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), int64(largestFile)+1))
	switch {
	case err != nil:
		return nil, diag.FileError(name, err, giveResults)
	case len(data) > int(largestFile):
		return nil, refuse(fmt.Sprint("the file is larger than ", largestFile), "Split the run with --shard")
	case len(bytes.TrimSpace(data)) == 0:
		return nil, refuse("the file is empty", giveResults)
	}
	// Unmarshal goes on after a value of the wrong type, so the version is known
	// even if a later one has changed the format.
	var run Run
	err = json.Unmarshal(data, &run)
	switch {
	case run.Version > Version:
		const cause = "the results are in format version %d, and this judge reads up to version %d"
		return nil, refuse(fmt.Sprintf(cause, run.Version, Version), "Upgrade judge")
	case err != nil:
		return nil, explain(err, data, name)
	case run.Version < 1:
		return nil, refuse(`there is no "version" of 1 or more`, giveResults)
	case run.Problems == nil:
		return nil, refuse(`there is no list of "problems"`, giveResults)
	}
	if slices.ContainsFunc(run.Parts, func(part *Run) bool { return part == nil || len(part.Problems) != 1 || len(part.Parts) > 0 }) ||
		run.Revision != nil && run.Timing == nil || len(run.Parts) > 0 && len(run.Problems) == 0 {
		return nil, refuse("some of the results are missing", giveResults)
	}
	if run.Command == "" {
		run.complete()
	} else {
		run.upgrade()
	}
	return &run, nil
}

// explain places an error of package json in the file.
func explain(err error, data []byte, name string) error {
	refuse := func(offset int64, cause, fix string) error {
		line := 1 + bytes.Count(data[:max(0, min(int(offset), len(data))-1)], []byte{'\n'})
		return diag.Diagnostic{Kind: diag.BadInput, File: name, Line: line, Cause: cause, Fix: fix}
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if isCutShort(data) {
			return refuse(e.Offset, "the file is cut short", "Save the results again")
		}
		return refuse(e.Offset, fmt.Sprintf("not JSON (%v)", e), giveResults)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return refuse(e.Offset, cmp.Or(e.Field, "the results")+" cannot be a JSON "+e.Value, giveResults)
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok {
		offset := bytes.Index(data, []byte(`"started"`)) + 1
		return refuse(int64(offset), fmt.Sprintf("started is %.40q", e.Value), "Write a time like 2006-01-02T15:04:05Z")
	}
	return diag.FileError(name, err, giveResults)
}

// isCutShort asks a Decoder, which unlike Unmarshal has an error value for that.
func isCutShort(data []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(struct{})), io.ErrUnexpectedEOF)
}

// IsJSON reports whether r holds a saved run. Of a file that is as WriteJSON
// left it, only the start is read.
func IsJSON(r io.Reader) bool {
	const sniffed = 256
	file := bufio.NewReader(text.Decode(r))
	start, _ := file.Peek(sniffed)
	for _, command := range Commands {
		if bytes.HasPrefix(start, fmt.Appendf(nil, `{"version":%d,"command":%q,"judge":"`, Version, command)) {
			return true
		}
	}
	if !bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		return false
	}
	_, err := ReadJSON(file, "")
	return err == nil
}

// upgrade sets the keys that earlier releases did not write.
func (r *Run) upgrade() {
	for _, p := range r.Problems {
		for _, s := range p.Solutions {
			for _, c := range s.Cases {
				// The judge has always begun a comparison's message with its place.
				if c.Detail != nil && c.Detail.Line > 0 {
					c.Detail.PlaceInMessage = true
				}
			}
		}
	}
}

// complete infers, for a file that has only the format's fixed keys, what the
// reports rely on.
func (r *Run) complete() {
	switch {
	case r.Comparisons != nil:
		r.Command = "compare"
	case r.Limits != nil:
		r.Command = "limits"
	case r.Growth != nil:
		r.Command = "scale"
	case r.Stress != nil:
		r.Command = "stress"
	default:
		r.Command = "run"
	}
	for _, p := range r.Problems {
		for i := range p.Solutions {
			p.Solutions[i].complete(p.TimeLimit)
		}
	}
}

func (s *Solution) complete(limit Millis) {
	s.TimeLimit = cmp.Or(s.TimeLimit, limit)
	s.MaxScore = cmp.Or(s.MaxScore, max(100, s.Score))
	if s.Expected == "" {
		s.Expected = string(problem.AC)
		if s.AsExpected && s.Verdict.Failed() {
			s.Expected = string(s.Verdict)
		}
	}
	for i := range s.Cases {
		c := &s.Cases[i]
		c.TimeLimit = cmp.Or(c.TimeLimit, s.TimeLimit)
		c.Unexpected = c.Unexpected || !s.AsExpected && c.Verdict.Failed()
	}
}
