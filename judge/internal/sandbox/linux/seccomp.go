//go:build linux

package linux

import (
	"slices"
	"unsafe"

	"batchjudge/judge/internal/sandbox"

	"golang.org/x/sys/unix"
)

// The filter allows by default, since runtimes differ so widely, and closes
// what Landlock leaves open. Calls newer than those reviewed fail with ENOSYS.
const newestCall = unix.SYS_MSEAL

var (
	// forbidden calls reach other processes or the kernel's own state, or leave
	// something behind for a later run.
	forbidden = []uint32{
		unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_CONNECT, unix.SYS_BIND,
		unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PROCESS_MADVISE, unix.SYS_KCMP,
		unix.SYS_PIDFD_GETFD, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES,
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL,
		unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
		unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN,
		unix.SYS_USERFAULTFD, unix.SYS_SYSLOG, unix.SYS_FANOTIFY_INIT, unix.SYS_TRUNCATE,
	}
	// absent calls have older ones to which libraries fall back. The arguments
	// of clone3 and openat2 are in memory, where a filter cannot see them.
	absent = []uint32{
		unix.SYS_CLONE3, unix.SYS_OPENAT2, unix.SYS_IO_URING_SETUP, unix.SYS_PIDFD_OPEN, unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_MEMFD_SECRET,
	}
	// metadata calls change files without opening them, unseen by Landlock.
	metadata = []uint32{
		unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR,
	}
	// Runtimes tune their own threads by id, which a filter cannot tell from a
	// stranger's. So these calls work on id 0, oneself, and otherwise only seem to.
	scheduling = []uint32{unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR}
	// priorities always only seem to work: id 0 may also mean all of a user's processes.
	priorities = []uint32{unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET}
	// signalling calls take the id of a process or a thread first.
	signalling = []uint32{unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO}
)

func (j *jail) filterCalls(p *sandbox.Policy) error {
	// Without SPEC_ALLOW, kernels before 5.16 slow every filtered process.
	notify, open := ret(unix.SECCOMP_RET_USER_NOTIF), ret(unix.SECCOMP_RET_ALLOW)
	watched := open
	// A kernel with Landlock is new enough to let a call go on after a notification.
	if p.WatchFiles && landlockABI() > 0 {
		watched = notify
	}
	listener, err := j.program(p, notify, watched).load(unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW | unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	if err == nil {
		j.listener = listener
		return nil
	}
	// There can be only one listener, and a container's runtime may have it.
	_, err = j.program(p, fail(unix.EPERM), open).load(unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW)
	if err == unix.EINVAL || err == unix.ENOSYS || err == unix.EPERM {
		j.missing = append(j.missing, sandbox.Calls)
		return nil
	}
	return err
}

// program takes the action for the denials that are worth explaining, and that for opening a file.
func (j *jail) program(p *sandbox.Policy, explain, open filter) filter {
	allow, deny, kill := ret(unix.SECCOMP_RET_ALLOW), fail(unix.EPERM), ret(unix.SECCOMP_RET_KILL_PROCESS)
	worker, lane := uint32(unix.Getpid()), uint32(unix.Gettid())
	selfOrLane := slices.Concat(
		low(0), ifAny(allow, 0),
		low(4), ifAny(slices.Concat(high(4), ifAny(allow, uint32(j.callKey>>32)), deny), uint32(j.callKey)), deny)
	fork, clone := explain, slices.Concat(high(0), ifAny(allow, j.cloneKey), ifAny(explain, 0), kill)
	if p.Processes {
		fork, clone = allow, slices.Concat(ifBits(deny, unix.CLONE_NEWUSER), allow)
	}
	// Before Linux 6.2, Landlock lets a file be emptied by an open that does not
	// ask to write.
	truncation := slices.Concat(mask(unix.O_ACCMODE|unix.O_TRUNC), ifAny(deny, unix.O_TRUNC, unix.O_TRUNC|unix.O_ACCMODE), open)
	pretend := fail(0)
	change := deny
	if p.Tools {
		change = pretend
	}
	return slices.Concat(
		word(offsetArch), unless(kill, auditArch),
		word(offsetCall), ifAbove(fail(unix.ENOSYS), newestCall),
		ifAny(deny, forbidden...),
		ifAny(fail(unix.ENOSYS), absent...),
		ifAny(change, slices.Concat(metadata, oldMetadata)...),
		ifAny(fail(unix.EOPNOTSUPP), unix.SYS_FALLOCATE), // takes disk faster than it can be watched
		ifAny(fork, oldForks...),
		ifAny(slices.Concat(low(0), ifBits(allow, unix.CLONE_THREAD), clone), unix.SYS_CLONE),
		// The C library tries a Unix socket of its own accord, to look up names.
		ifAny(slices.Concat(low(0), ifAny(deny, unix.AF_UNIX, unix.AF_NETLINK), explain), unix.SYS_SOCKET),
		// A datagram socket can send to any address, even as one of a pair.
		ifAny(slices.Concat(low(1), mask(0xf), ifAny(allow, unix.SOCK_STREAM, unix.SOCK_SEQPACKET), deny), unix.SYS_SOCKETPAIR),
		// Landlock scopes signals to the lane's processes, and the lane itself.
		ifAny(slices.Concat(low(0), ifAny(deny, 0, worker, lane), ifBits(deny, 1<<31), allow), signalling...),
		ifAny(slices.Concat(low(1), ifAny(deny, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE), allow), unix.SYS_FCNTL),
		// Terminal requests only, less those that type or signal: others set the
		// attributes of any file that can be read.
		ifAny(slices.Concat(low(1), ifAny(deny, unix.TIOCSTI, unix.TIOCLINUX), ifBits(fail(unix.ENOTTY), ^uint32(0x54ff)), allow), unix.SYS_IOCTL),
		ifAny(slices.Concat(low(0), ifAny(allow, 0), pretend), scheduling...),
		ifAny(pretend, priorities...),
		ifAny(slices.Concat(low(2), truncation), unix.SYS_OPENAT),
		ifAny(slices.Concat(low(1), truncation), oldOpens...),
		// 0 is oneself to prlimit, and PTRACE_TRACEME to ptrace.
		ifAny(selfOrLane, unix.SYS_PRLIMIT64, unix.SYS_PTRACE),
		allow,
	)
}

// These are struct seccomp_notif and struct seccomp_notif_resp.
type notification struct {
	id        uint64
	thread, _ uint32
	call      int32
	_         [3]uint32
	args      [6]uint64
}

type response struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// receive fails if the caller was interrupted.
func receive(listener int) (n notification, ok bool) {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&n)))
	return n, errno == 0
}

func respond(listener int, r response) {
	unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&r)))
}

func (j *jail) Denials() int { return j.listener }

// Deny fails the call that the listener holds, and says what it was.
func (j *jail) Deny() sandbox.Action {
	n, ok := receive(j.listener)
	if !ok {
		return ""
	}
	respond(j.listener, response{id: n.id, errno: -int32(unix.EPERM)})
	if n.call == unix.SYS_SOCKET {
		return sandbox.OpenSocket
	}
	return sandbox.StartProcess
}
