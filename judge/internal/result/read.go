package result

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// largestFile holds some four million cases.
const largestFile = problem.GiB

const notResults = "give a file that judge wrote with --json"

// ReadJSON reads a saved run. Its errors do not name the file.
func ReadJSON(r io.Reader) (*Run, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), int64(largestFile)+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > int(largestFile):
		return nil, fmt.Errorf("the file is larger than %v; split the run with --shard", largestFile)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("the file is empty; " + notResults)
	}
	// Unmarshal goes on after a value of the wrong type, so the version is known
	// even if a later one has changed the format.
	var run Run
	err = json.Unmarshal(data, &run)
	switch {
	case run.Version > Version:
		return nil, fmt.Errorf("the results are in format version %d, and this judge reads up to version %d; upgrade judge", run.Version, Version)
	case err != nil:
		return nil, explain(err, data)
	case run.Version < 1:
		return nil, errors.New(`there is no "version" of 1 or more; ` + notResults)
	case run.Problems == nil:
		return nil, errors.New(`there is no list of "problems"; ` + notResults)
	}
	if run.Command == "" {
		run.complete()
	}
	return &run, nil
}

func explain(err error, data []byte) error {
	line := func(offset int64) int {
		return 1 + bytes.Count(data[:max(0, min(int(offset), len(data))-1)], []byte{'\n'})
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(e.Offset) >= len(data) && e.Error() == "unexpected end of JSON input" {
			return fmt.Errorf("line %d: the file is cut short; save the results again", line(e.Offset))
		}
		return fmt.Errorf("line %d: not JSON (%v); %s", line(e.Offset), e, notResults)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be a JSON %s; %s", line(e.Offset), text.Line(cmp.Or(e.Field, "the results")), e.Value, notResults)
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok {
		offset := bytes.Index(data, []byte(`"started"`)) + 1
		return fmt.Errorf("line %d: started is %.40q, not a time like 2006-01-02T15:04:05Z", line(int64(offset)), e.Value)
	}
	return err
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
