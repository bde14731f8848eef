package engine

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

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
		loaded := textDatum(d.Text)
		if !raw && strings.Contains(d.Text, "\r\n") {
			loaded = textDatum(strings.ReplaceAll(d.Text, "\r\n", "\n"))
		}
		return loaded, nil
	}
	info, err := os.Stat(d.Path)
	if err != nil {
		return nil, err
	}
	loaded := &datum{Data: d, raw: raw, size: problem.Size(info.Size())}
	if loaded.size > smallFile {
		sum, err := e.cache.SumLarge(d.Path)
		loaded.digest = cache.Sum(string(sum), map[bool]string{true: "raw"}[raw])
		return loaded, err
	}
	var content strings.Builder
	if err := loaded.writeTo(&content); err != nil {
		return nil, err
	}
	if problem.Size(e.held.Add(int64(content.Len()))) > heldAtMost {
		loaded.digest = cache.Sum(content.String())
		return loaded, nil
	}
	loaded = textDatum(content.String())
	loaded.Path = d.Path
	return loaded, nil
}

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, chunk) }}

// read passes the content to f. Line ends are left as they are: comparisons
// allow for them.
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
	return f(text.Decode(buffered))
}

var chunks = sync.Pool{New: func() any { return new([chunk]byte) }}

// writeTo copies the content as a program should see it: unless it is raw,
// with LF line ends, the last line included.
func (d *datum) writeTo(w io.Writer) error {
	return d.read(func(r io.Reader) error {
		if d.raw {
			_, err := io.Copy(w, r)
			return err
		}
		buf := chunks.Get().(*[chunk]byte)
		defer chunks.Put(buf)
		last := byte('\n')
		for carried := 0; ; {
			n, err := io.ReadFull(r, buf[carried:])
			data, end := buf[:carried+n], err == io.EOF || err == io.ErrUnexpectedEOF
			if err != nil && !end {
				return err
			}
			// A CR at the end of a chunk waits to see whether LF follows.
			if carried = 0; !end && data[len(data)-1] == '\r' {
				data, carried = data[:len(data)-1], 1
			}
			if bytes.IndexByte(data, '\r') >= 0 {
				data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
			}
			if len(data) > 0 {
				last = data[len(data)-1]
			}
			if end && last != '\n' {
				data = append(data, '\n')
			}
			if _, err := w.Write(data); err != nil || end {
				return err
			}
			buf[0] = '\r'
		}
	})
}

// stdin returns a copy that a program cannot change.
func (d *datum) stdin() (*os.File, error) {
	f, err := sandbox.NewFile()
	if err != nil {
		return nil, err
	}
	err = d.writeTo(f)
	_, seekErr := f.Seek(0, io.SeekStart)
	if err = errors.Join(err, seekErr, sandbox.Seal(f)); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (d *datum) save(path string) error { return save(path, d.writeTo) }

func save(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

var nothing = textDatum("")

// An output is what a program wrote.
type output struct {
	file *os.File
	size problem.Size
}

func outputOf(f *os.File) (output, error) {
	size, err := f.Seek(0, io.SeekEnd)
	return output{f, problem.Size(size)}, err
}

func (o output) reader() io.Reader {
	if o.file == nil {
		return strings.NewReader("")
	}
	return io.NewSectionReader(o.file, 0, int64(o.size))
}

func (o output) writeTo(w io.Writer) error {
	_, err := io.Copy(w, o.reader())
	return err
}

func (o output) close() {
	if o.file != nil {
		o.file.Close()
	}
}
