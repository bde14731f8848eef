// Package casedata holds the inputs and answers of cases, as programs should see
// them, ready to be read many times in bounded memory.
package casedata

import (
	"bufio"
	"io"
	"os"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// Data is an input or an answer. A nil *Data reads as empty.
type Data struct {
	// Digest identifies the content, and is the same on every machine.
	Digest cache.Digest
	Size   problem.Size
	// Origin is the file that it was loaded from, if any.
	Origin string
	// Raw is set when the origin's bytes are used as they are.
	Raw bool

	// The content is that of the file at path or, if that is empty, text.
	path, text string
	// convert is set when the file must pass through text.Lines.
	convert bool
}

// Of returns the data with just this content.
func Of(content string) *Data {
	return &Data{Digest: cache.Sum(content), Size: problem.Size(len(content)), text: content}
}

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

// Read passes the content to use.
func (d *Data) Read(use func(io.Reader) error) error {
	if d == nil {
		return use(strings.NewReader(""))
	}
	if d.path == "" {
		return use(strings.NewReader(d.text))
	}
	file, err := os.Open(d.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !d.convert {
		return use(file)
	}
	buffered := readers.Get().(*bufio.Reader)
	defer readers.Put(buffered)
	buffered.Reset(file)
	return use(text.Lines(buffered))
}

// Text returns the content of data that was not loaded from a file.
func (d *Data) Text() string {
	if d == nil {
		return ""
	}
	return d.text
}

// Save writes the content to a file.
func (d *Data) Save(path string) error {
	return d.Read(func(r io.Reader) error { return fsys.Save(path, r) })
}

// InPlace returns a file that holds just the content, if that is too large to
// copy for each run, and otherwise "".
func (d *Data) InPlace() string {
	if d == nil || d.Size <= largeFile || d.convert {
		return ""
	}
	return d.path
}
