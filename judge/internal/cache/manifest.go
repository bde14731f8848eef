package cache

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A manifest is a checksum and then fields, each ended by NUL: the folder, the
// ID, three counts, the values (quoted), and four fields for each file. JSON
// would damage paths that are not UTF-8, and costs more than all the checks.

func (c *Cache) writeManifest(path string, e *Entry) error {
	fields := []string{e.Dir, string(e.ID), strconv.Itoa(len(e.Values)), strconv.Itoa(len(e.inputs)), strconv.Itoa(len(e.outputs))}
	for _, v := range e.Values {
		fields = append(fields, strconv.Quote(v))
	}
	for _, files := range [][]file{e.inputs, e.outputs} {
		for _, f := range files {
			fields = append(fields, string(f.kind), f.path, f.stamp, string(f.hash))
		}
	}
	body := strings.Join(fields, "\x00")
	c.added.Add(int64(len(body)))
	// The checksum, not a sync, guards against a crash, and costs far less.
	temp := filepath.Join(c.dir, "tmp", "manifest-"+filepath.Base(e.Dir))
	defer os.Remove(temp)
	if err := os.WriteFile(temp, []byte(string(Sum(body))+"\x00"+body), 0o600); err != nil {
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
	data, _ := os.ReadFile(path)
	sum, body, _ := strings.Cut(string(data), "\x00")
	if Sum(body) != Digest(sum) {
		return nil, used
	}
	fields := strings.Split(body, "\x00")
	next := func() string {
		field := fields[0]
		fields = fields[1:]
		return field
	}
	count := func() int {
		n, _ := strconv.Atoi(next())
		return n
	}
	e = &Entry{Dir: next(), ID: Digest(next())}
	e.Values, e.inputs, e.outputs = make([]string, count()), make([]file, count()), make([]file, count())
	for i := range e.Values {
		e.Values[i], _ = strconv.Unquote(next())
	}
	for _, files := range [][]file{e.inputs, e.outputs} {
		for i := range files {
			files[i] = file{kind(next()), next(), next(), Digest(next())}
		}
	}
	return e, info.ModTime()
}
