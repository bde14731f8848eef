package sandbox

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/wire"
)

// A Policy, sent to the worker with a socket, opens a lane on that socket.
func (p *Policy) fields(c *wire.Codec) {
	wire.Strings(c, &p.Read)
	wire.Strings(c, &p.Write)
	wire.Strings(c, &p.Hide)
	wire.Bool(c, &p.Processes)
	wire.Bool(c, &p.Tools)
}

// A request to a lane comes with descriptors: stdin, stdout and perhaps stop.
type request struct {
	Args, Env []string
	Dir       string
	Limits    Limits

	fds []int
}

func (r *request) fields(c *wire.Codec) {
	wire.Strings(c, &r.Args)
	wire.Strings(c, &r.Env)
	wire.String(c, &r.Dir)
	wire.Int(c, &r.Limits.CPU)
	wire.Int(c, &r.Limits.Wall)
	wire.Int(c, &r.Limits.Memory)
	wire.Int(c, &r.Limits.Output)
	wire.Int(c, &r.Limits.Disk)
}

type reply struct {
	Usage
	Error string
}

func (r *reply) fields(c *wire.Codec) {
	wire.Int(c, &r.CPU)
	wire.Int(c, &r.Wall)
	wire.Int(c, &r.Memory)
	wire.Bool(c, &r.MemoryAtMost)
	wire.Int(c, &r.Exit)
	wire.Int(c, &r.Signal)
	wire.Int(c, &r.Exceeded)
	wire.Bool(c, &r.StackOverflow)
	wire.String(c, &r.Denied)
	wire.String(c, &r.Stderr)
	wire.Counts(c, &r.Counts)
	wire.Strings(c, &r.Missing)
	wire.String(c, &r.Error)
}

// A conn carries messages, each after its length, and descriptors over a stream
// socket. A message is answered before the next is sent.
type conn struct {
	fd      int
	buf     []byte
	control []byte
}

const lengthSize = 4

func newConn(fd int) *conn {
	return &conn{fd: fd, buf: make([]byte, 0, 4<<10), control: make([]byte, unix.CmsgSpace(4*4))}
}

func (c *conn) close() { unix.Close(c.fd) }

func (c *conn) send(fields func(*wire.Codec), fds ...int) error {
	c.buf = wire.Append(c.buf[:lengthSize], fields)
	binary.LittleEndian.PutUint32(c.buf, uint32(len(c.buf)))
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for data := c.buf; len(data) > 0; {
		n, err := unix.SendmsgN(c.fd, data, rights, nil, 0)
		if err == unix.EINTR {
			continue
		}
		if err != nil {
			return err
		}
		data, rights = data[n:], nil
	}
	return nil
}

func (c *conn) receive(fields func(*wire.Codec)) (fds []int, err error) {
	// A thread asleep in recvmsg is also woken, in vain, when its last message is read.
	for ready := []unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLIN}}; ; {
		if _, err := unix.Poll(ready, -1); err != unix.EINTR {
			break
		}
	}
	c.buf = c.buf[:0]
	for size := lengthSize; len(c.buf) < size; {
		c.buf = slices.Grow(c.buf, size-len(c.buf))
		n, controlLen, _, _, err := unix.Recvmsg(c.fd, c.buf[len(c.buf):cap(c.buf)], c.control, 0)
		switch {
		case err == unix.EINTR:
			continue
		case err != nil:
			return nil, err
		case n == 0:
			return nil, io.EOF
		}
		if c.buf = c.buf[:len(c.buf)+n]; len(c.buf) >= lengthSize {
			size = int(binary.LittleEndian.Uint32(c.buf))
		}
		messages, _ := unix.ParseSocketControlMessage(c.control[:controlLen])
		for i := range messages {
			more, _ := unix.ParseUnixRights(&messages[i])
			fds = append(fds, more...)
		}
	}
	for _, fd := range fds {
		unix.CloseOnExec(fd)
	}
	if !wire.Read(c.buf[lengthSize:], fields) {
		return nil, errors.New("a damaged message")
	}
	return fds, nil
}
