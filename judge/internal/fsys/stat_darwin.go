package fsys

import (
	"io/fs"
	"syscall"
	"time"
)

// ChangeTime is when the file's content or status last changed. No program can
// set it back.
func ChangeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
