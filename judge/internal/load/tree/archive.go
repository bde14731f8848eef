package tree

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// The limits on one archive.
const (
	MaxUnpacked = 8 * problem.GiB
	MaxEntries  = 500_000
)

// Unpack returns a folder in the cache that holds the content of a zip file, or
// else "" and records a fault.
func (r *Reader) Unpack(c *cache.Cache, archive string) string {
	if !r.Usable(archive) {
		return ""
	}
	entry, err := c.Make(cache.Sum("unzipped", archive), func(d *cache.Draft) error {
		defer d.Depend(archive)
		return unzip(archive, d.Dir)
	})
	if err != nil {
		r.Fail(archive, "cannot be unpacked: "+err.Error(), "Download it again or, if you trust it, unpack it yourself and name the folder")
		return ""
	}
	return entry.Dir
}

func unzip(archive, dir string) error {
	z, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer z.Close()
	if len(z.File) > MaxEntries {
		return fmt.Errorf("it has more than %d entries", MaxEntries)
	}
	// The reader fails on a file that is longer than it claims.
	left := uint64(MaxUnpacked)
	for _, f := range z.File {
		if f.UncompressedSize64 > left {
			return fmt.Errorf("it holds more than %s", MaxUnpacked)
		}
		left -= f.UncompressedSize64
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// A short name in GB18030 can be valid UTF-8 by chance, so all go one way.
	legacy := slices.ContainsFunc(z.File, func(f *zip.File) bool { return !utf8.ValidString(f.Name) })
	var links []string
	for _, f := range z.File {
		name := f.Name
		if legacy && f.NonUTF8 {
			name, _ = simplifiedchinese.GB18030.NewDecoder().String(name) // it replaces what it cannot decode
		}
		name = strings.ReplaceAll(name, `\`, "/")
		if err := extract(root, name, f); err != nil {
			return fmt.Errorf("%s: %w", diag.Quote(name), err)
		}
		if f.Mode()&fs.ModeSymlink != 0 {
			links = append(links, name)
		}
	}
	// Only now, since a later entry can change where an earlier link leads.
	for _, name := range links {
		if _, err := root.Stat(name); err != nil {
			return fmt.Errorf("the link %s leads to nothing inside the archive", diag.Quote(name))
		}
	}
	return nil
}

func extract(root *os.Root, name string, f *zip.File) error {
	switch {
	case strings.HasSuffix(name, "/"):
		return nil
	case !filepath.IsLocal(name):
		return errors.New("it lies outside the archive")
	case strings.Count(name, "/") > MaxDepth:
		return fmt.Errorf("folders are nested more than %d deep", MaxDepth)
	case f.Flags&1 != 0:
		return errors.New("it needs a password")
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	if f.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(in, 4096))
		if err != nil {
			return err
		}
		return root.Symlink(string(target), name)
	}
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644|f.Mode()&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
