package sandbox

import (
	"io"
	"strings"

	"batchjudge/judge/internal/problem"
)

// An Output is what a process wrote. The zero Output is empty.
type Output struct {
	Size problem.Size

	content io.ReaderAt
	closer  io.Closer
}

// NewOutput returns the first size bytes of content. The closer may be nil.
func NewOutput(content io.ReaderAt, size problem.Size, closer io.Closer) Output {
	return Output{Size: size, content: content, closer: closer}
}

// Reader starts from the beginning. Any number may be in use at once.
func (o Output) Reader() io.Reader {
	if o.content == nil {
		return strings.NewReader("")
	}
	return io.NewSectionReader(o.content, 0, int64(o.Size))
}

// Close frees the content, and leaves the output empty.
func (o *Output) Close() {
	if o.closer != nil {
		o.closer.Close()
	}
	*o = Output{}
}
