package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/wire"
)

// A Digest is the first 128 bits of a SHA-256 hash, in hexadecimal. A faster
// hash would save little, and its CPU detection would slow every start.
type Digest string

const digestSize = 16

func digest(sum []byte) Digest { return Digest(hex.EncodeToString(sum[:digestSize])) }

func sumBytes(data []byte) Digest {
	sum := sha256.Sum256(data)
	return digest(sum[:])
}

// Sum hashes a list of strings.
func Sum(parts ...string) Digest {
	data := make([]byte, 0, 256)
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return sumBytes(data)
}

// SumRecord hashes the fields of a record.
func SumRecord(fields func(*wire.Codec)) Digest {
	return sumBytes(wire.Append(make([]byte, 0, 512), fields))
}

// SumFile hashes a file's content.
func SumFile(path string) (Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return digest(h.Sum(nil)), err
}

// SumLarge is SumFile, remembered for as long as the file is untouched.
func (c *Cache) SumLarge(path string) (Digest, error) {
	e, err := c.Make(Sum("sum", path), func(d *Draft) error {
		d.Depend(path)
		if sum := d.inputs[0].hash; sum != "" && sum != unreadable {
			return nil
		}
		return fmt.Errorf("cannot read %s", path)
	})
	if err != nil {
		return "", err
	}
	return e.inputs[0].hash, nil
}

const unreadable Digest = "unreadable"

// A kind says how a file is known to be unchanged.
type kind string

const (
	// byContent trusts an equal stamp, and otherwise compares the hash.
	byContent kind = "content"
	byStamp   kind = "stamp"
)

// A file is the state of a path at one time. If nothing was there, stamp and
// hash are empty.
type file struct {
	kind  kind
	path  string
	stamp string
	hash  Digest
}

func describe(path string, k kind) (file, fs.FileInfo) {
	f := file{kind: k, path: path}
	info, err := os.Stat(path)
	if err != nil {
		return f, nil
	}
	if k == byContent {
		f.hash = sumPath(path, info)
		// Looking again after the read shows a write that raced with it.
		if info, err = os.Stat(path); err != nil {
			return f, nil
		}
	}
	f.stamp = stamp(info, k)
	return f, info
}

func (f file) identity() string {
	if f.kind == byStamp {
		return f.stamp
	}
	return string(f.hash)
}

// unchanged notes the new stamp of a file that had to be read, unless restamped
// is nil, so that it need not be read again.
func unchanged(files []file, restamped *bool) bool {
	for i, f := range files {
		info, err := os.Stat(f.path)
		if err != nil {
			if f.identity() != "" {
				return false
			}
			continue
		}
		now := stamp(info, f.kind)
		if now == f.stamp {
			continue
		}
		trusted := settled(fsys.ChangeTime(info), time.Now())
		if f.kind == byStamp || sumPath(f.path, info) != f.hash {
			return false
		}
		if trusted && restamped != nil {
			files[i].stamp, *restamped = now, true
		}
	}
	return true
}

// settled reports whether the file system's clock has moved on since a change,
// so that a further one would show in the stamp. FAT's ticks are two seconds.
func settled(changed, now time.Time) bool {
	tick := 20 * time.Millisecond
	if changed.Nanosecond()%int(10*time.Millisecond) == 0 {
		tick = 2 * time.Second
	}
	return now.Sub(changed) > tick
}

// stamp includes the time of the last status change, which no program can set
// back. A tool's does not, so that the same tool on a fresh machine is the same.
func stamp(info fs.FileInfo, k kind) string {
	s := strconv.AppendInt(make([]byte, 0, 48), info.Size(), 36)
	s = strconv.AppendInt(append(s, '.'), info.ModTime().UnixNano(), 36)
	if k == byContent {
		s = strconv.AppendInt(append(s, '.'), fsys.ChangeTime(info).UnixNano(), 36)
	}
	return string(s)
}

func sumPath(path string, info fs.FileInfo) Digest {
	if info.IsDir() {
		entries, _ := os.ReadDir(path)
		var names []string
		for _, e := range entries {
			// Editors' swap and backup files come and go.
			if name := e.Name(); !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "~") && name != "__pycache__" {
				names = append(names, name)
			}
		}
		return Sum(names...)
	}
	if info.Mode().IsRegular() {
		if sum, err := SumFile(path); err == nil {
			return sum
		}
	}
	return unreadable
}
