//go:build unix

package fsys

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// A FileID tells apart the files that exist on a machine at one time.
type FileID struct{ Device, Inode uint64 }

// IDOf returns the identity of the file that info describes.
func IDOf(info fs.FileInfo) FileID {
	stat := info.Sys().(*syscall.Stat_t)
	return FileID{Device: uint64(stat.Dev), Inode: stat.Ino}
}

// Open is os.Open for a file on disk, without the five calls with which package
// os tries to poll each file that it opens.
func Open(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}

// OpenDir refuses anything but a folder, and so cannot block on a pipe.
func OpenDir(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
}

// OpenPlain opens a file that a program left. Anything but an ordinary, readable
// file gives fs.ErrNotExist: a link would be followed with the judge's rights,
// and a pipe would block.
func OpenPlain(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if errors.Is(err, syscall.ELOOP) || errors.Is(err, fs.ErrPermission) {
		return nil, fs.ErrNotExist
	}
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		f.Close()
		return nil, fs.ErrNotExist
	}
	return f, nil
}

// WriteExecutable writes a file that may be started as soon as it returns.
func WriteExecutable(path string, content io.Reader) error {
	// A fork in another goroutine would hold the file open for writing, and a
	// script cannot be started until that ends.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// IsFull reports whether the disk that holds dir has next to no room left.
func IsFull(dir string) bool {
	const leastRoom = 64 << 10
	var disk syscall.Statfs_t
	return syscall.Statfs(dir, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < leastRoom
}

// IsOutOfWatches reports whether the system refused to watch one more folder.
func IsOutOfWatches(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE)
}
