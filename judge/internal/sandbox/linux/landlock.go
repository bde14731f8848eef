//go:build linux

package linux

import (
	"os"
	"path/filepath"
	"unsafe"

	"batchjudge/judge/internal/sandbox"

	"golang.org/x/sys/unix"
)

// Rights, as in landlock(7).
const (
	rightsRead = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	// No links, pipes or devices: the judge opens what a solution leaves.
	rightsWrite = rightsRead | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE |
		unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_REMOVE_FILE | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR
	// rightsOfFiles are those that a rule on a file, not a folder, may give.
	rightsOfFiles = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE

	abiRefer    = 2
	abiTruncate = 3
	abiScopes   = 6
)

// landlockABI is zero where there is no Landlock.
func landlockABI() int {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(abi)
}

func restrictFiles(abi int, p *sandbox.Policy, dir string) error {
	if abi == 0 {
		return nil
	}
	attr := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1}
	if abi >= abiRefer {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if abi >= abiTruncate {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if abi >= abiScopes {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(fd))
	rules := ruleset{fd: fd, handled: attr.Handled_access_fs}
	rules.addPolicy(p, dir)
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, fd, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

type ruleset struct {
	fd      uintptr
	handled uint64
	// hidden holds the hidden paths, and above the folders that lead to them.
	hidden, above map[string]bool
}

func (r *ruleset) addPolicy(p *sandbox.Policy, dir string) {
	r.hidden, r.above = map[string]bool{}, map[string]bool{}
	for _, path := range p.Hide {
		if path, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(path) {
			r.hidden[path] = true
			for path != "/" {
				path = filepath.Dir(path)
				r.above[path] = true
			}
		}
	}
	for _, path := range p.Read {
		if path, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(path) {
			r.allowReading(path)
		}
	}
	for _, path := range p.Files {
		r.allowFile(path)
	}
	for _, path := range p.List {
		r.allow(path, unix.LANDLOCK_ACCESS_FS_READ_DIR)
	}
	write := uint64(rightsWrite)
	if p.Tools {
		write |= unix.LANDLOCK_ACCESS_FS_MAKE_SYM | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO
		r.allow("/", unix.LANDLOCK_ACCESS_FS_READ_DIR)
	}
	for _, path := range append([]string{dir, os.DevNull}, p.Write...) {
		r.allow(path, write)
	}
}

// allowReading allows a tree less what is hidden in it. Landlock cannot deny,
// so the way to a hidden path is opened up entry by entry. Links are passed
// over: their targets are judged where they really are.
func (r *ruleset) allowReading(path string) {
	if !r.above[path] {
		r.allow(path, rightsRead)
		return
	}
	entries, _ := os.ReadDir(path)
	for _, e := range entries {
		if child := filepath.Join(path, e.Name()); !r.hidden[child] && (e.IsDir() || e.Type().IsRegular()) {
			r.allowReading(child)
		}
	}
}

// allowFile passes over a folder or a link that has taken the file's place.
func (r *ruleset) allowFile(path string) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		r.allow(path, rightsRead&rightsOfFiles)
	}
}

// allow passes over what it cannot open, which then stays out of reach.
func (r *ruleset) allow(path string, rights uint64) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	// The kernel refuses a folder's rights on a file.
	for _, rights := range [...]uint64{rights, rights & rightsOfFiles} {
		rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
		_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.fd, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		if errno != unix.EINVAL {
			return
		}
	}
}
