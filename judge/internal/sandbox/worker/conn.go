//go:build unix

package worker

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"golang.org/x/sys/unix"

	"batchjudge/judge/internal/wire"
)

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
