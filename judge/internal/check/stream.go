package check

import (
	"bytes"
	"io"
	"sync"
)

const (
	// longestNumber bounds the tokens that are read as numbers, and so the
	// memory of a comparison. Longer ones are text.
	longestNumber = 32 << 10
	// blockSize keeps the buffers of both streams within a core's cache.
	blockSize = 128 << 10
	// eof is what peek gives at the end.
	eof = -1
)

// A stream is a window that slides over a text. Lines are counted only on
// request and as the window moves, a block at a time.
type stream struct {
	r io.Reader
	// err is io.EOF once all is read.
	err error
	// buf[pos:] is unread. More than reach bytes before pos stay in buf, and
	// as many after it fit.
	buf        []byte
	pos, reach int
	// buf[counted] is on the given line, which starts at buf[lineStart]. That
	// index is negative once the start has left the window.
	counted, line, lineStart int
}

var streams = sync.Pool{New: func() any { return newStream(longestNumber, blockSize) }}

// newStream wants a block that is larger than reach.
func newStream(reach, block int) *stream {
	return &stream{buf: make([]byte, 0, reach+1+block), reach: reach}
}

func open(r io.Reader) *stream { return streams.Get().(*stream).reset(r) }

func (s *stream) reset(r io.Reader) *stream {
	*s = stream{r: r, buf: s.buf[:0], reach: s.reach, line: 1}
	return s
}

func (s *stream) close() { streams.Put(s.reset(nil)) }

// failure is the error, if any, that cut the text short.
func (s *stream) failure() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// ahead returns the unread bytes: at least n, unless the text ends first.
func (s *stream) ahead(n int) []byte {
	if len(s.buf)-s.pos < n {
		s.fill(n)
	}
	return s.buf[s.pos:]
}

func (s *stream) fill(n int) {
	for len(s.buf)-s.pos < n && s.err == nil {
		if len(s.buf) == cap(s.buf) {
			s.drop(s.pos - s.reach - 1)
		}
		var got int
		got, s.err = s.r.Read(s.buf[len(s.buf):cap(s.buf)])
		s.buf = s.buf[:len(s.buf)+got]
	}
}

// drop forgets the first n bytes of the window, which have been read.
func (s *stream) drop(n int) {
	s.place()
	s.buf = s.buf[:copy(s.buf, s.buf[n:])]
	s.pos -= n
	s.counted -= n
	s.lineStart -= n
}

func (s *stream) peek() int {
	if rest := s.ahead(1); len(rest) > 0 {
		return int(rest[0])
	}
	return eof
}

// A place is a line and a column in bytes, both from 1.
type place struct{ line, column int }

func (s *stream) place() place {
	passed := s.buf[s.counted:s.pos]
	if n := bytes.Count(passed, []byte{'\n'}); n > 0 {
		s.line += n
		s.lineStart = s.counted + bytes.LastIndexByte(passed, '\n') + 1
	}
	s.counted = s.pos
	return place{s.line, s.pos - s.lineStart + 1}
}

// skip passes the bytes that are in the set, and reports whether there were any.
func (s *stream) skip(set byteSet) (skipped bool) {
	for {
		n := set.span(s.ahead(1), 0)
		if n == 0 {
			return skipped
		}
		s.pos += n
		skipped = true
	}
}

func (s *stream) skipBOM() {
	const bom = "\uFEFF"
	if bytes.HasPrefix(s.ahead(len(bom)), []byte(bom)) {
		s.pos += len(bom)
		s.drop(len(bom))
	}
}

// token returns the parts of the current token before and from the position.
// Each is cut at limit + 1 bytes, where limit is at most reach.
func (s *stream) token(white byteSet, limit int) (token []byte, before int) {
	rest := s.ahead(limit + 1)
	rest = rest[:min(len(rest), limit+1)]
	after := 0
	for after < len(rest) && !white.has(rest[after]) {
		after++
	}
	for before <= limit && before < s.pos && !white.has(s.buf[s.pos-before-1]) {
		before++
	}
	return s.buf[s.pos-before : s.pos+after], before
}

// A byteSet holds bytes below 64, as all white space is.
type byteSet uint64

const (
	newline      byteSet = 1 << '\n'
	testlibWhite byteSet = newline | 1<<' ' | 1<<'\t' | 1<<'\r'
	asciiWhite   byteSet = testlibWhite | 1<<'\v' | 1<<'\f'
)

func (set byteSet) has(b byte) bool { return set>>b&1 != 0 }

// span returns the first index from i on whose byte is not in the set.
func (set byteSet) span(b []byte, i int) int {
	for i < len(b) && set.has(b[i]) {
		i++
	}
	return i
}
