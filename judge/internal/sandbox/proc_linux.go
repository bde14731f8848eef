//go:build !portable

package sandbox

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
)

// The formats read here are those of proc(5). A process may vanish at any
// moment, so a failed read counts as nothing used.

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// readProc is os.ReadFile in three system calls, for files of up to 4 KiB.
func readProc(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	return readOpenProc(fd)
}

func readOpenProc(fd int) string {
	var buf [4096]byte
	n, _ := unix.Pread(fd, buf[:], 0)
	return string(buf[:max(n, 0)])
}

func listDir(path string) []string {
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	return names
}

// statusSize reads a line such as "VmHWM:  680 kB".
func statusSize(status, key string) problem.Size {
	_, rest, _ := strings.Cut(status, "\n"+key+":")
	value, _, _ := strings.Cut(rest, "kB")
	return problem.Size(atoi(strings.TrimSpace(value))) * problem.KiB
}

// A stat holds the fields of /proc/PID/stat, by their numbers in proc(5).
type stat []string

const (
	statState      = 3
	statChildUser  = 16
	statChildSys   = 17
	statThreads    = 20
	statPages      = 24
	statStackStart = 28
	// clockTick is the unit of the times in stat, fixed by the ABI.
	clockTick = 10 * time.Millisecond
)

func readStat(path string) stat {
	s := readProc(path)
	return strings.Fields(s[strings.LastIndexByte(s, ')')+1:])
}

func (s stat) field(n int) string {
	if n-statState >= len(s) {
		return ""
	}
	return s[n-statState]
}

func (s stat) number(n int) int64 { return atoi(s.field(n)) }

// members lists the processes of a worker's group, apart from the worker.
func members(group int) []int {
	var pids []int
	for _, name := range listDir("/proc") {
		if pid := int(atoi(name)); pid > 0 && pid != group {
			if g, err := unix.Getpgid(pid); err == nil && g == group {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// groupAlive reports whether any member is more than a zombie.
func groupAlive(group int) bool {
	for _, pid := range members(group) {
		if state := readStat(procPath(pid, "stat")).field(statState); state != "" && state != "Z" {
			return true
		}
	}
	return false
}

func measure(pid int, tree bool) sample {
	if !tree {
		return measureOne(pid)
	}
	// Parents come first, so a child that is reaped meanwhile is missed for one
	// poll rather than counted twice.
	var total sample
	for _, pid := range members(unix.Getpid()) {
		total = total.plus(measureOne(pid))
	}
	return total
}

func measureOne(pid int) sample {
	st := readStat(procPath(pid, "stat"))
	pages := st.number(statPages)
	if pages == 0 { // the main thread has left, and others may run on
		for _, tid := range listDir(procPath(pid, "task")) {
			if pages = readStat(procPath(pid, "task/"+tid+"/stat")).number(statPages); pages > 0 {
				break
			}
		}
	}
	// This is the clock that clock_getcpuclockid(3) returns.
	var ts unix.Timespec
	unix.ClockGettime(int32(^pid<<3|2), &ts)
	return sample{
		cpu:    time.Duration(ts.Nano()) + time.Duration(st.number(statChildUser)+st.number(statChildSys))*clockTick,
		memory: problem.Size(pages) * problem.Size(os.Getpagesize()),
		tasks:  int(st.number(statThreads)),
	}
}

// noteQueued records how long each thread has waited for a core.
func noteQueued(pid int, byThread map[string]time.Duration) {
	for _, tid := range listDir(procPath(pid, "task")) {
		if fields := strings.Fields(readProc(procPath(pid, "task/"+tid+"/schedstat"))); len(fields) > 1 {
			byThread[tid] = time.Duration(atoi(fields[1]))
		}
	}
}

// deletedFiles sums the open files that have no name, beyond the standard
// streams, which the judge made.
func deletedFiles(pid int) (total problem.Size) {
	type inode struct{ dev, ino uint64 }
	seen := map[inode]bool{}
	for _, name := range listDir(procPath(pid, "fd")) {
		var st unix.Stat_t
		path := procPath(pid, "fd/"+name)
		if unix.Stat(path, &st) != nil || st.Nlink > 0 || st.Mode&unix.S_IFMT != unix.S_IFREG {
			continue
		}
		id := inode{uint64(st.Dev), st.Ino}
		if !seen[id] && atoi(name) > 2 {
			total += problem.Size(st.Size)
		}
		seen[id] = true
	}
	return total
}

// workerPeak is the worker's own peak when last read, which only grows.
var workerPeak problem.Size

// aboveWorker allows for the kernel's per-CPU counters, by which two readings
// of one size can differ.
func aboveWorker(size problem.Size) bool {
	const slack = 2 * problem.MiB
	if size > workerPeak+slack {
		workerPeak = statusSize(readProc("/proc/self/status"), "VmHWM")
	}
	return size > workerPeak+slack
}

// waiting reports whether a group has emptied its input and all of its threads
// sleep, and whether one of them does so in a read of standard input.
func waiting(group int, input *os.File) (asleep, reading bool) {
	if unread, _ := unix.IoctlGetInt(int(input.Fd()), unix.TIOCINQ); unread > 0 {
		return false, false
	}
	for _, pid := range members(group) {
		for _, tid := range listDir(procPath(pid, "task")) {
			switch readStat(procPath(pid, "task/"+tid+"/stat")).field(statState) {
			case "S":
				asleep = true
			case "Z":
			default:
				return false, false
			}
			call := readProc(procPath(pid, "task/"+tid+"/syscall"))
			reading = reading || strings.HasPrefix(call, strconv.Itoa(unix.SYS_READ)+" 0x0 ")
		}
	}
	return asleep, reading
}

// ProcessorName is empty if the system does not say.
func ProcessorName() string {
	_, rest, _ := strings.Cut(readProc("/proc/cpuinfo"), "model name\t: ")
	name, _, _ := strings.Cut(rest, "\n")
	return name
}
