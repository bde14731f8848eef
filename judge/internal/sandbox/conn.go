package sandbox

import (
	"encoding/gob"
	"io"

	"golang.org/x/sys/unix"
)

// A request comes with descriptors: stdin, stdout and perhaps stop.
type request struct {
	Args, Env []string
	Dir       string
	Limits    Limits
	Lane      int
	// Policy, if set, replaces the lane with a new one.
	Policy *Policy

	fds []int
}

type reply struct {
	Usage Usage
	Error string
}

type message interface{ *request | *reply }

// A conn carries values and descriptors over a stream socket, one message at
// a time. It uses gob since JSON would damage paths that are not UTF-8.
type conn struct {
	fd      int
	enc     *gob.Encoder
	dec     *gob.Decoder
	pending []byte
	fds     []int
	control []byte
}

func newConn(fd int) *conn {
	c := &conn{fd: fd, control: make([]byte, unix.CmsgSpace(4*4))}
	c.enc, c.dec = gob.NewEncoder(c), gob.NewDecoder(c)
	return c
}

func send[M message](c *conn, m M, fds ...int) error {
	c.pending = c.pending[:0]
	if err := c.enc.Encode(m); err != nil {
		return err
	}
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for data := c.pending; len(data) > 0; {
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

func receive[M message](c *conn, m M) (fds []int, err error) {
	c.fds = nil
	err = c.dec.Decode(m)
	return c.fds, err
}

// Write gathers the encoder's output, so that a message is one system call.
func (c *conn) Write(p []byte) (int, error) {
	c.pending = append(c.pending, p...)
	return len(p), nil
}

func (c *conn) Read(p []byte) (int, error) {
	n, controlLen, _, _, err := unix.Recvmsg(c.fd, p, c.control, 0)
	switch {
	case err == unix.EINTR:
		return c.Read(p)
	case err != nil:
		return 0, err
	case n == 0:
		return 0, io.EOF
	}
	messages, err := unix.ParseSocketControlMessage(c.control[:controlLen])
	for i := range messages {
		fds, _ := unix.ParseUnixRights(&messages[i])
		for _, fd := range fds {
			unix.CloseOnExec(fd)
		}
		c.fds = append(c.fds, fds...)
	}
	return n, err
}
