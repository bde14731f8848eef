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

// A kind says what of a file is hashed, once its stamp has changed.
type kind string

const (
	byContent kind = "content"
	// byTime takes the size, the time and the place behind any link, so that the same
	// tool on a fresh machine is the same.
	byTime kind = "time"
)

func (k kind) sum(path string, info fs.FileInfo) Digest {
	if k == byTime {
		return Sum(fsys.Real(path), fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	}
	return sumPath(path, info)
}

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
	before, err := os.Stat(path)
	if err != nil {
		return f, nil
	}
	f.hash = k.sum(path, before)
	// Looking again after the read shows a write that raced with it.
	info, err := os.Stat(path)
	if err != nil {
		return f, nil
	}
	if stamp(info) == stamp(before) {
		f.stamp = stamp(info)
	}
	return f, info
}

// unchanged notes the new stamp of a file that had to be read, unless restamped
// is nil, so that it need not be read again.
func unchanged(files []file, restamped *bool) bool {
	for i, f := range files {
		info, err := os.Stat(f.path)
		if err != nil {
			if f.hash != "" {
				return false
			}
			continue
		}
		now := stamp(info)
		if now == f.stamp {
			continue
		}
		trusted := settled(fsys.ChangeTime(info), time.Now())
		if f.kind.sum(f.path, info) != f.hash {
			return false
		}
		if trusted && restamped != nil {
			files[i].stamp, *restamped = now, true
		}
	}
	return true
}

// tick is the longest step of the clock that gave a file its time. FAT's is two seconds.
func tick(changed time.Time) time.Duration {
	if changed.Nanosecond()%int(10*time.Millisecond) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// settled reports whether the file system's clock has moved on since a change,
// so that a further one would show in the stamp.
func settled(changed, now time.Time) bool { return now.Sub(changed) > tick(changed) }

// stamp includes the time of the last status change, which no program can set back,
// and the inode, which tells apart two files that were written in one tick.
func stamp(info fs.FileInfo) string {
	s := strconv.AppendInt(make([]byte, 0, 64), info.Size(), 36)
	s = strconv.AppendInt(append(s, '.'), info.ModTime().UnixNano(), 36)
	s = strconv.AppendInt(append(s, '.'), fsys.ChangeTime(info).UnixNano(), 36)
	return string(strconv.AppendUint(append(s, '.'), fsys.IDOf(info).Inode, 36))
}

// SumStamps identifies files that will be read in place, without reading them. No
// later edit leaves the sum as it is, or can bring it back, so whatever is kept under
// it from a run that saw such an edit is never found. A folder counts by its path.
func SumStamps(paths []string) Digest {
	parts := make([]string, 0, 2*len(paths))
	var newest time.Time
	for _, path := range paths {
		parts = append(parts, path)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			parts = append(parts, stamp(info))
			if changed := fsys.ChangeTime(info); changed.After(newest) {
				newest = changed
			}
		}
	}
	if !newest.IsZero() {
		time.Sleep(min(tick(newest), tick(newest)-time.Since(newest)))
	}
	return Sum(parts...)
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
