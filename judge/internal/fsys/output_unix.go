//go:build unix

package fsys

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// IsClosedPipe reports whether a write failed because nobody reads any more.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// IsDescriptor reports whether the path names one of this process's open files
// by its number, as /dev/fd/3 does.
func IsDescriptor(path string) bool { return Real(filepath.Dir(path)) == Real("/dev/fd") }

// Destination returns, without links, the path that a write to this one would
// reach. Unlike Real, it follows a link to a file that does not exist yet.
func Destination(path string) string {
	const mostLinks = 40
	for range mostLinks {
		// Join would drop "link/..", which does not lead back to where it began.
		dir, name := filepath.Split(path)
		dir = Real(dir)
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = dir + "/" + target
		}
	}
	return path
}
