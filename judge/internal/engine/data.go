package engine

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// A datum is an input or an answer, ready to be read many times.
type datum struct {
	problem.Data
	// held is set when Text has the content, though there may be a Path too.
	held bool
	// raw is set when the bytes are to be used as they are.
	raw    bool
	size   problem.Size
	digest cache.Digest
}

const (
	// Files up to smallFile are read once and kept, up to heldAtMost in all.
	smallFile  = 64 * problem.KiB
	heldAtMost = 32 * problem.MiB
	chunk      = 64 << 10
)

func textDatum(s string) *datum {
	return &datum{Data: problem.Data{Text: s}, held: true, raw: true, size: problem.Size(len(s)), digest: cache.Sum(s)}
}

func (e *Engine) load(d problem.Data, raw bool) (*datum, error) {
	if d.Path == "" {
		if !raw && strings.Contains(d.Text, "\r\n") {
			d.Text = strings.ReplaceAll(d.Text, "\r\n", "\n")
		}
		return textDatum(d.Text), nil
	}
	content, size, err := readSmall(d.Path)
	if err != nil {
		return nil, err
	}
	loaded := &datum{Data: d, raw: raw, size: size}
	if size > smallFile {
		sum, err := e.cache.SumLarge(d.Path)
		loaded.digest = cache.Sum(string(sum), strconv.FormatBool(raw))
		return loaded, err
	}
	whole := string(content)
	if !raw {
		whole = text.LinesOf(content)
	}
	if loaded.digest = cache.Sum(whole); problem.Size(e.held.Add(int64(size))) <= heldAtMost {
		loaded.Text, loaded.held = whole, true
	}
	return loaded, nil
}

// readSmall returns a file's size and, if it is small, its content. It spares
// the five calls with which package os tries to poll each file that it opens.
func readSmall(path string) (content []byte, size problem.Size, err error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, 0, &os.PathError{Op: "open", Path: path, Err: err}
	}
	f := os.NewFile(uintptr(fd), path)
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, 0, err
	}
	if size = problem.Size(info.Size()); size <= smallFile {
		content = make([]byte, size)
		_, err = io.ReadFull(f, content)
	}
	return content, size, err
}

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, chunk) }}

// read passes the content to f, as a program should see it.
func (d *datum) read(f func(io.Reader) error) error {
	if d.held {
		return f(strings.NewReader(d.Text))
	}
	file, err := os.Open(d.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	if d.raw {
		return f(file)
	}
	buffered := readers.Get().(*bufio.Reader)
	defer readers.Put(buffered)
	buffered.Reset(file)
	return f(text.Lines(buffered))
}

func (d *datum) writeTo(w io.Writer) error {
	return d.read(func(r io.Reader) error {
		if d.held || d.raw {
			_, err := io.Copy(w, r)
			return err
		}
		// The decoder gives a few KiB at a time.
		buffered := bufio.NewWriterSize(struct{ io.Writer }{w}, chunk)
		_, err := buffered.ReadFrom(r)
		return errors.Join(err, buffered.Flush())
	})
}

// A source is a datum or an output.
type source interface {
	read(func(io.Reader) error) error
}

func (d *datum) save(path string) error { return save(path, d.writeTo) }

// save writes over what is there, which takes half as long as emptying it first.
func save(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = write(f)
	size, seekErr := f.Seek(0, io.SeekCurrent)
	return errors.Join(err, seekErr, f.Truncate(size), f.Close())
}

var nothing = textDatum("")

type output struct {
	sandbox.Output
	size problem.Size
}

func (s *slot) outputOf(f *os.File) (output, error) {
	size, err := f.Seek(0, io.SeekEnd)
	return output{sandbox.NewOutput(f, problem.Size(size), f), problem.Size(size)}, err
}

func (o output) reader() io.Reader { return o.Reader() }

func (o output) read(f func(io.Reader) error) error { return f(o.Reader()) }

func (o output) writeTo(w io.Writer) error {
	_, err := io.Copy(w, o.reader())
	return err
}

func (o *output) close() {
	o.Close()
	o.size = 0
}
