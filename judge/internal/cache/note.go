package cache

import (
	"os"
	"path/filepath"

	"batchjudge/judge/internal/wire"
)

// A note is a small value that is rewritten often and may be lost. It is
// written in place, which costs a tenth of an entry; a checksum shows a torn one.

// ReadNote decodes the record that was last saved under the key, and reports
// whether there was a whole one. If not, the fields may hold anything.
func (c *Cache) ReadNote(key Digest, fields func(*wire.Codec)) bool {
	data := readSealed(c.notePath(key))
	return data != nil && wire.Read(data, fields)
}

// WriteNote replaces the record under the key, if it can.
func (c *Cache) WriteNote(key Digest, fields func(*wire.Codec)) {
	f, err := os.OpenFile(c.notePath(key), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return
	}
	n, _ := f.Write(seal(wire.Append(nil, fields)))
	if info.Size() > int64(n) {
		f.Truncate(int64(n))
	}
	blocks := func(size int64) int64 { return (size + blockSize - 1) / blockSize }
	c.added.Add(blockSize * (blocks(int64(n)) - blocks(info.Size())))
}

func (c *Cache) notePath(key Digest) string {
	return filepath.Join(c.dir, "loose", "note-"+string(key))
}
