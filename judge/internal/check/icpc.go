package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/problem"
)

const (
	icpcAccepted = 42
	icpcWrong    = 43
	// feedbackLimit is how many bytes of a feedback file are read.
	feedbackLimit = 4096
)

// icpcVerdict reads all but the score.
func icpcVerdict(c Call, e Ending) Judgement {
	code, stderr := e.Exit, e.Stderr
	message := icpcMessage(c.Feedback, stderr)
	if code != icpcAccepted && code != icpcWrong {
		if e.Crash != "" {
			return fault("crashed", e.Crash)
		}
		return fault(fmt.Sprintf("exit code %d is not an ICPC verdict (42 or 43)", code), message)
	}
	if _, err := os.Lstat(filepath.Join(c.Feedback, "nextpass.in")); err == nil {
		return fault("wrote nextpass.in, but multi-pass problems are not supported", "")
	}
	if code == icpcWrong {
		return Judgement{Verdict: problem.WA, Message: message}
	}
	return Judgement{Verdict: problem.AC, Message: message}
}

func judgeICPC(c Call, e Ending) Judgement {
	j := icpcVerdict(c, e)
	if j.Verdict == problem.JE {
		return j
	}
	points, err := readScore(c.Feedback, "score.txt")
	if err != nil {
		return fault(err.Error(), "")
	}
	fraction, err := readScore(c.Feedback, "score_multiplier.txt")
	switch {
	case err != nil:
		return fault(err.Error(), "")
	case points != nil && fraction != nil:
		return fault("wrote both score.txt and score_multiplier.txt", "")
	case fraction != nil && (*fraction < 0 || *fraction > 1):
		return fault(fmt.Sprintf("score_multiplier.txt holds %g, which is not between 0 and 1", *fraction), "")
	case e.Exit == icpcAccepted:
		j.Points, j.Fraction = points, fraction
	case points != nil && *points != 0 || fraction != nil && *fraction != 0:
		// The format forbids a score of zero too, but that contradicts nothing.
		return fault("gave a score to an output that it rejected", j.Message)
	}
	return j
}

func icpcMessage(feedback, stderr string) string {
	for _, name := range []string{"judgemessage.txt", "teammessage.txt"} {
		// A message that cannot be read does not change the verdict.
		if message, _ := readFeedback(feedback, name); strings.TrimSpace(string(message)) != "" {
			return string(message)
		}
	}
	return stderr
}

// readScore returns nil if the file does not exist.
func readScore(feedback, name string) (*float64, error) {
	data, err := readFeedback(feedback, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	score, form := parseNumber(bytes.TrimSpace(data))
	if form == notNumber || len(data) == feedbackLimit {
		return nil, fmt.Errorf("%s does not hold one number: %.40q", name, data)
	}
	return &score, nil
}

// readFeedback refuses links, which would be followed with the judge's rights,
// and pipes, which would block.
func readFeedback(feedback, name string) ([]byte, error) {
	path := filepath.Join(feedback, name)
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, feedbackLimit))
}
