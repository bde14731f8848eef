package check

import (
	"bufio"
	"bytes"
	"io"
)

// unixLines reads CRLF as LF.
type unixLines struct{ r *bufio.Reader }

func (u unixLines) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if err == nil && n > 0 && p[n-1] == '\r' {
		var next []byte
		if next, err = u.r.Peek(1); err == nil && next[0] == '\n' {
			n--
		}
	}
	if crlf := []byte("\r\n"); bytes.Contains(p[:n], crlf) {
		n = copy(p, bytes.ReplaceAll(p[:n], crlf, crlf[1:]))
	}
	return n, err
}

// endedLines reads every line, the last too, as ending in one LF with no CRs before it.
type endedLines struct {
	r *bufio.Reader
	// inLine is set once the current line has a byte.
	inLine bool
	// returns counts the CRs that were read, found not to end a line, and not yet given out.
	returns int
}

func (e *endedLines) Read(p []byte) (n int, err error) {
	for ; n < len(p) && err == nil; n++ {
		p[n], err = e.next()
	}
	if err != nil {
		n--
	}
	return n, err
}

func (e *endedLines) next() (byte, error) {
	if e.returns > 0 {
		e.returns--
		return '\r', nil
	}
	b, err := e.r.ReadByte()
	returns := 0
	for ; err == nil && b == '\r'; returns++ {
		e.inLine = true
		b, err = e.r.ReadByte()
	}
	switch {
	case err == io.EOF && e.inLine:
		b = '\n'
	case err != nil:
		return 0, err
	case returns > 0 && b != '\n':
		e.returns = returns - 1
		return '\r', e.r.UnreadByte()
	}
	e.inLine = b != '\n'
	return b, nil
}
