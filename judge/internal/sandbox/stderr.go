package sandbox

import (
	"bytes"
	"fmt"
	"strconv"

	"batchjudge/judge/internal/problem"
)

const (
	// stderrKept is how much is kept of each end. Compilers and sanitizers say
	// what matters first; programs say it last.
	stderrKept   = 16 << 10
	countPrefix  = "@count "
	maxCountLine = 200
	maxCounters  = 64
)

// A StderrLog takes a stream of any length in bounded memory.
type StderrLog struct {
	head, tail []byte
	total      int64
	// line is the start of the unfinished line, one byte too long if it was cut.
	line   []byte
	counts map[string]int64
}

// Add takes the next part of the stream.
func (l *StderrLog) Add(p []byte) {
	l.scan(p)
	l.total += int64(len(p))
	n := min(len(p), stderrKept-len(l.head))
	l.head, p = append(l.head, p[:n]...), p[n:]
	if len(l.tail) > 2*stderrKept {
		l.tail = append(l.tail[:0], lastBytes(l.tail, stderrKept)...)
	}
	l.tail = append(l.tail, lastBytes(p, stderrKept)...)
}

func lastBytes(p []byte, n int) []byte { return p[max(0, len(p)-n):] }

// scan looks only at the lines that hold the prefix's first byte, and at the
// two ends of p.
func (l *StderrLog) scan(p []byte) {
	for {
		end := bytes.IndexByte(p, '\n')
		if end < 0 {
			l.extendLine(p)
			return
		}
		l.extendLine(p[:end])
		l.endLine()
		p = p[end+1:]
		mark := bytes.IndexByte(p, countPrefix[0])
		if mark < 0 {
			mark = len(p)
		}
		p = p[bytes.LastIndexByte(p[:mark], '\n')+1:]
	}
}

func (l *StderrLog) extendLine(p []byte) {
	l.line = append(l.line, p[:min(len(p), maxCountLine+1-len(l.line))]...)
}

func (l *StderrLog) endLine() {
	rest, ok := bytes.CutPrefix(l.line, []byte(countPrefix))
	ok = ok && len(l.line) <= maxCountLine
	l.line = l.line[:0]
	if !ok {
		return
	}
	fields := bytes.Fields(rest)
	if len(fields) != 2 {
		return
	}
	n, err := strconv.ParseInt(string(fields[1]), 10, 64)
	_, known := l.counts[string(fields[0])]
	if err != nil || !known && len(l.counts) == maxCounters {
		return
	}
	if l.counts == nil {
		l.counts = map[string]int64{}
	}
	l.counts[string(fields[0])] += n
}

// Size is that of the whole stream.
func (l *StderrLog) Size() problem.Size { return problem.Size(l.total) }

// Finish returns what Usage keeps of the stream.
func (l *StderrLog) Finish() (text string, counts map[string]int64) {
	l.endLine()
	tail := lastBytes(l.tail, stderrKept)
	if dropped := l.total - int64(len(l.head)+len(tail)); dropped > 0 {
		return fmt.Sprintf("%s\n… %d bytes left out …\n%s", l.head, dropped, tail), l.counts
	}
	return string(l.head) + string(tail), l.counts
}
