package fsys

import "os"

// HasRoom reports whether a file of the size can be written in the folder. Trying
// is the only way to learn of a quota, or of a disk that has become read-only.
func HasRoom(dir string, size int64) bool {
	f, err := os.CreateTemp(dir, "room")
	if err != nil {
		return false
	}
	defer os.Remove(f.Name())
	block := make([]byte, 256<<10)
	for ; size > 0 && err == nil; size -= int64(len(block)) {
		_, err = f.Write(block)
	}
	return f.Close() == nil && err == nil
}
