//go:build linux

package linux

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/worker"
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

func (System) Members(group int) []int {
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

func (s System) GroupAlive(group int) bool {
	for _, pid := range s.Members(group) {
		if state := readStat(procPath(pid, "stat")).field(statState); state != "" && state != "Z" {
			return true
		}
	}
	return false
}

func (s System) Measure(pid int, tree bool) worker.Sample {
	if !tree {
		return measureOne(pid)
	}
	// Parents come first, so a child that is reaped meanwhile is missed for one
	// poll rather than counted twice.
	var total worker.Sample
	for _, pid := range s.Members(unix.Getpid()) {
		total = total.Plus(measureOne(pid))
	}
	return total
}

func measureOne(pid int) worker.Sample {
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
	return worker.Sample{
		CPU:    time.Duration(ts.Nano()) + time.Duration(st.number(statChildUser)+st.number(statChildSys))*clockTick,
		Memory: problem.Size(pages) * problem.Size(os.Getpagesize()),
		Tasks:  int(st.number(statThreads)),
	}
}

func (System) NoteQueued(pid int, byThread map[string]time.Duration) {
	for _, tid := range listDir(procPath(pid, "task")) {
		if fields := strings.Fields(readProc(procPath(pid, "task/"+tid+"/schedstat"))); len(fields) > 1 {
			byThread[tid] = time.Duration(atoi(fields[1]))
		}
	}
}

func (System) DeletedFiles(pid int) (total problem.Size) {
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

// AboveWorker allows for the kernel's per-CPU counters, by which two readings
// of one size can differ.
func (System) AboveWorker(size problem.Size) bool {
	const slack = 2 * problem.MiB
	if size > workerPeak+slack {
		workerPeak = statusSize(readProc("/proc/self/status"), "VmHWM")
	}
	return size > workerPeak+slack
}

func (s System) Waiting(group int, input *os.File) (asleep, reading bool) {
	if unread, _ := unix.IoctlGetInt(int(input.Fd()), unix.TIOCINQ); unread > 0 {
		return false, false
	}
	for _, pid := range s.Members(group) {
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

func (System) NearTaskLimit(limit uint64) bool {
	// The fourth field ends in the number of all threads, which spares most counts.
	_, all, _ := strings.Cut(readProc("/proc/loadavg"), "/")
	all, _, _ = strings.Cut(all, " ")
	if unix.Getuid() == 0 || uint64(atoi(all))+sandbox.MaxTasks < limit {
		return false
	}
	own := int64(0)
	for _, name := range listDir("/proc") {
		var st unix.Stat_t
		if pid := int(atoi(name)); pid > 0 && unix.Stat(procPath(pid, ""), &st) == nil && int(st.Uid) == unix.Getuid() {
			own += readStat(procPath(pid, "stat")).number(statThreads)
		}
	}
	return uint64(own)+sandbox.MaxTasks >= limit
}

func atoi(s string) int64 {
	n, _ := strconv.ParseInt(s, 10, 64)
	return n
}

// ProcessorName is empty if the system does not say.
func (System) ProcessorName() string {
	_, rest, _ := strings.Cut(readProc("/proc/cpuinfo"), "model name\t: ")
	name, _, _ := strings.Cut(rest, "\n")
	return name
}
