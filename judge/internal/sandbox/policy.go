package sandbox

// A Policy says what a process may touch, beside its runner's folder. It must
// not change once used; a runner knows it by its address.
type Policy struct {
	// Read and Write list files and whole folders. Paths that do not exist, or are
	// not absolute, are passed over.
	Read, Write []string
	// Hide takes files and folders out of those in Read. A path in Read that
	// is inside a hidden one, or is itself hidden, stays readable.
	Hide []string
	// Files lists single files to read, whatever is hidden. Their paths have no
	// links to resolve, so there may be thousands.
	Files []string
	// List names folders in and below which the names of files can be listed.
	List []string
	// Processes allows starting other processes.
	Processes bool
	// Tools suits compilers: folders can be listed, links can be made, and
	// changes of mode, owner and time seem to succeed but do nothing.
	Tools bool
	// WatchFiles fills in Usage.Openings, where the system can. It slows each open.
	WatchFiles bool
}

// SystemPaths lists what nearly any program must read in order to start.
func SystemPaths() []string {
	return []string{"/usr", "/lib", "/lib32", "/lib64", "/bin", "/nix/store", "/etc/ld.so.cache", "/etc/localtime",
		"/etc/ssl/openssl.cnf", "/proc", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
		"/dev/zero", "/dev/random", "/dev/urandom"}
}
