//go:build linux

package linux

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A filter is a run of classic BPF. The body of a condition must end in a
// return; if the condition fails, the loaded word is still there for the next.
type filter []unix.SockFilter

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	offsetCall = 0
	offsetArch = 4
	offsetArgs = 16
)

func word(offset uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

// low and high load the halves of an argument.
func low(arg uint32) filter  { return word(offsetArgs + 8*arg) }
func high(arg uint32) filter { return word(offsetArgs + 8*arg + 4) }

func mask(bits uint32) filter {
	return filter{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: bits}}
}
func ret(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

func fail(errno unix.Errno) filter { return ret(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

func jump(test uint16, k uint32, yes, no int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: k, Jt: uint8(yes), Jf: uint8(no)}
}

func ifAny(body filter, values ...uint32) filter {
	if len(values) == 0 {
		return nil
	}
	var f filter
	for i, v := range values {
		f = append(f, jump(unix.BPF_JEQ, v, len(values)-1-i, 0))
	}
	f[len(f)-1].Jf = uint8(len(body))
	return append(f, body...)
}

func unless(body filter, value uint32) filter {
	return append(filter{jump(unix.BPF_JEQ, value, len(body), 0)}, body...)
}

func ifAbove(body filter, value uint32) filter {
	return append(filter{jump(unix.BPF_JGT, value, 0, len(body))}, body...)
}

func ifBits(body filter, bits uint32) filter {
	return append(filter{jump(unix.BPF_JSET, bits, 0, len(body))}, body...)
}

// load applies the filter to the calling thread.
func (f filter) load(flags uintptr) (listener int, err error) {
	program := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return -1, errno
	}
	return int(fd), nil
}
