package casedata

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

const (
	// Files up to smallFile are read once and kept, up to heldAtMost in all.
	smallFile  = 64 * problem.KiB
	heldAtMost = 32 * problem.MiB
	// An input above largeFile is never copied into memory.
	largeFile = 4 * problem.MiB
)

// A Loader is safe for use by many goroutines.
type Loader struct {
	Cache *cache.Cache
	// held counts the bytes of the small files that are kept in memory.
	held atomic.Int64
}

// Load takes the bytes as they are if raw is set. Otherwise it gives LF line ends,
// a final newline and no byte order mark.
func (l *Loader) Load(source problem.Data, raw bool) (*Data, error) {
	if source.Path == "" {
		if !raw {
			source.Text = strings.ReplaceAll(source.Text, "\r\n", "\n")
		}
		return Of(source.Text), nil
	}
	content, size, err := readIfSmall(source.Path)
	if err != nil {
		return nil, err
	}
	d := &Data{Size: size, Origin: source.Path, Raw: raw, path: source.Path, convert: !raw}
	if size > smallFile {
		sum, err := l.Cache.SumLarge(source.Path)
		d.Digest = cache.Sum(string(sum), strconv.FormatBool(raw))
		return d, err
	}
	whole := Clean(content, raw)
	d.Digest = cache.Sum(whole)
	if problem.Size(l.held.Add(int64(size))) <= heldAtMost {
		d.path, d.text = "", whole
	}
	return d, nil
}

// Clean does to a text in memory what Load does to a file.
func Clean(content []byte, raw bool) string {
	if raw {
		return string(content)
	}
	return text.LinesOf(content)
}

// LoadInput is Load, which also sees to it that a large input can be read in place.
func (l *Loader) LoadInput(source problem.Data, raw bool) (*Data, error) {
	d, err := l.Load(source, raw)
	if err != nil || d.Size <= largeFile || !d.convert {
		return d, err
	}
	const copyName = "input.txt"
	entry, err := l.Cache.Make(cache.Sum("converted", string(d.Digest)), func(draft *cache.Draft) error {
		if same, err := d.needsNoConversion(); same || err != nil {
			return err
		}
		return d.Save(filepath.Join(draft.Dir, copyName))
	})
	if err != nil {
		return nil, err
	}
	if converted := filepath.Join(entry.Dir, copyName); fsys.IsFile(converted) {
		d.path = converted
	}
	d.convert = false
	return d, nil
}

func (d *Data) needsNoConversion() (same bool, err error) {
	file, err := os.Open(d.path)
	if err != nil {
		return false, err
	}
	err = d.Read(func(converted io.Reader) error {
		difference, err := check.Compare(converted, file, problem.Comparison{Mode: problem.Exact})
		same = difference == nil
		return err
	})
	return same, errors.Join(err, file.Close())
}

// readIfSmall returns a file's size and, if it is small, its content.
func readIfSmall(path string) (content []byte, size problem.Size, err error) {
	f, err := fsys.Open(path)
	if err != nil {
		return nil, 0, err
	}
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
