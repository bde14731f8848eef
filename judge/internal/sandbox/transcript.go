package sandbox

import (
	"bytes"
	"io"
	"sync"
)

const transcriptKept = 4 << 10

// A Transcript keeps the end of a dialogue.
type Transcript struct {
	mu   sync.Mutex
	text []byte
	// open is the prefix of the last line, if that is unfinished.
	open string
}

// Speaker returns the writer for one side, whose lines get the prefix.
func (t *Transcript) Speaker(prefix string) io.Writer { return speaker{t, prefix} }

type speaker struct {
	log    *Transcript
	prefix string
}

func (s speaker) Write(p []byte) (int, error) {
	t := s.log
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range bytes.Lines(p) {
		if t.open != s.prefix {
			if t.open != "" {
				t.text = append(t.text, '\n')
			}
			t.text = append(t.text, s.prefix...)
		}
		t.text, t.open = append(t.text, line...), s.prefix
		if line[len(line)-1] == '\n' {
			t.open = ""
		}
	}
	if len(t.text) > 2*transcriptKept {
		t.text = append(t.text[:0], lastBytes(t.text, transcriptKept+1)...)
	}
	return len(p), nil
}

func (t *Transcript) String() string {
	text := lastBytes(t.text, transcriptKept)
	if len(text) < len(t.text) {
		text = text[bytes.IndexByte(text[:len(text)-1], '\n')+1:]
	}
	return string(text)
}
