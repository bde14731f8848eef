package fsys

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
)

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

// Copy writes all that a reader gives to a file, in large pieces however small
// the reader's own are.
func Copy(to *os.File, from io.Reader) (int64, error) {
	switch from.(type) {
	case *strings.Reader, *os.File: // these need no buffer
		return io.Copy(to, from)
	}
	buffered := writers.Get().(*bufio.Writer)
	defer writers.Put(buffered)
	buffered.Reset(struct{ io.Writer }{to}) // the file's own ReadFrom would bypass the buffer
	n, err := buffered.ReadFrom(from)
	return n, errors.Join(err, buffered.Flush())
}

// Save makes a private file hold what a reader gives. It writes over what is
// there, which takes half as long as emptying it first.
func Save(path string, content io.Reader) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	size, err := Copy(f, content)
	if end, _ := f.Seek(0, io.SeekEnd); end != size {
		err = errors.Join(err, f.Truncate(size))
	}
	return errors.Join(err, f.Close())
}
