package text

import (
	"bytes"
	"io"

	"golang.org/x/text/transform"
)

// Lines is Decode for text in lines: each ends in LF, the last one too, whether
// it had LF, CRLF or CR. The Ctrl-Z with which DOS ended a file is dropped.
func Lines(r io.Reader) io.Reader { return transform.NewReader(r, linesTransformer()) }

// LinesOf is Lines for a text in memory.
func LinesOf(content []byte) string {
	if len(content) == 0 {
		return ""
	}
	unmarked := content[0] < 0x80 && endMarkLength(content) == 0
	if unmarked && content[len(content)-1] == '\n' && bytes.IndexByte(content, '\r') < 0 {
		return string(content)
	}
	lines, _, _ := transform.Bytes(linesTransformer(), content)
	return string(lines)
}

func linesTransformer() transform.Transformer { return transform.Chain(decoder(), &lineEnds{}) }

type lineEnds struct {
	// afterCR is set when an LF would complete a line end already written, and
	// open when a line has begun.
	afterCR, open bool
}

func (l *lineEnds) Reset() { *l = lineEnds{} }

// endMarkLength measures the Ctrl-Z at the end of a text, with the further ones
// that padded its last record, and any line end that an editor has added since.
func endMarkLength(src []byte) int {
	const ctrlZ, longest = 0x1a, 1024
	tail := src[max(0, len(src)-longest):]
	tail = tail[len(bytes.TrimRight(tail, "\x1a\r\n")):]
	if i := bytes.IndexByte(tail, ctrlZ); i >= 0 {
		return len(tail) - i
	}
	return 0
}

func (l *lineEnds) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	mark := endMarkLength(src)
	nDst, nSrc, err = l.convert(dst, src[:len(src)-mark], atEOF)
	switch {
	case err != nil || mark == 0:
		return nDst, nSrc, err
	case atEOF:
		return nDst, len(src), nil
	default: // it is a mark only if nothing follows
		return nDst, nSrc, transform.ErrShortSrc
	}
}

func (l *lineEnds) convert(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if l.afterCR && src[nSrc] == '\n' {
			l.afterCR = false
			nSrc++
			continue
		}
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		rest := src[nSrc:min(len(src), nSrc+len(dst)-nDst)]
		cr := bytes.IndexByte(rest, '\r')
		if l.afterCR = cr >= 0; l.afterCR {
			rest = rest[:cr+1]
		}
		nDst, nSrc = nDst+copy(dst[nDst:], rest), nSrc+len(rest)
		if l.afterCR {
			dst[nDst-1] = '\n'
		}
		l.open = dst[nDst-1] != '\n'
	}
	if atEOF && l.open {
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		dst[nDst], l.open = '\n', false
		nDst++
	}
	return nDst, nSrc, nil
}
