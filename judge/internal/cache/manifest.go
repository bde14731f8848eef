package cache

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"batchjudge/judge/internal/wire"
)

// An entry's manifest is these fields, after a checksum.
func (e *Entry) fields(c *wire.Codec) {
	wire.String(c, &e.Dir)
	wire.String(c, &e.ID)
	wire.String(c, &e.InputsID)
	wire.String(c, &e.record)
	for _, files := range []*[]file{&e.inputs, &e.outputs} {
		wire.List(c, files, func(c *wire.Codec, f *file) {
			wire.String(c, &f.kind)
			wire.String(c, &f.path)
			wire.String(c, &f.stamp)
			wire.String(c, &f.hash)
		})
	}
}

func (c *Cache) writeManifest(path string, e *Entry) error {
	data := seal(wire.Append(nil, e.fields))
	c.added.Add(int64(len(data)))
	temp := filepath.Join(c.dir, "tmp", "manifest-"+strconv.FormatUint(rand.Uint64(), 36))
	defer os.Remove(temp)
	if err := os.WriteFile(temp, data, 0o600); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// readManifest returns nil if the manifest is missing or damaged.
func readManifest(path string) (e *Entry, used time.Time) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, used
	}
	if e = new(Entry); !wire.Read(readSealed(path), e.fields) {
		return nil, used
	}
	return e, info.ModTime()
}

// seal adds a checksum, which guards against a crash at far less cost than a sync.
func seal(body []byte) []byte { return append([]byte(sumBytes(body)), body...) }

// readSealed returns nil if the file is missing or damaged.
func readSealed(path string) []byte {
	data, _ := os.ReadFile(path)
	if n := 2 * digestSize; len(data) >= n && sumBytes(data[n:]) == Digest(data[:n]) {
		return data[n:]
	}
	return nil
}
