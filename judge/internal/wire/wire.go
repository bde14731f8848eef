// Package wire encodes the values that one judge passes to another of the same
// build: requests to workers, and the cache's records.
//
// One function lists a type's fields, and serves both to write and to read. JSON
// would damage paths that are not UTF-8, and setting up gob takes a fifth of a
// small command's time.
package wire

import (
	"encoding/binary"
	"math"
)

// A Codec is writing or reading.
type Codec struct {
	out []byte
	// in is what is left to read. Strings that are read share its memory.
	in              string
	reading, broken bool
}

// Append encodes the fields after buf.
func Append(buf []byte, fields func(*Codec)) []byte {
	c := &Codec{out: buf}
	fields(c)
	return c.out
}

// Read decodes the fields, and reports whether the data held just those.
func Read(data []byte, fields func(*Codec)) bool {
	c := &Codec{in: string(data), reading: true}
	fields(c)
	return !c.broken && c.in == ""
}

// Int is a field of any signed type, or a signal.
func Int[T ~int | ~int64](c *Codec, v *T) {
	if !c.reading {
		c.out = binary.AppendVarint(c.out, int64(*v))
		return
	}
	n, size := binary.Varint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		n, size, c.broken = 0, len(c.in), true
	}
	*v, c.in = T(n), c.in[size:]
}

// Float is a field of a floating-point type.
func Float[T ~float64](c *Codec, v *T) {
	bits := int64(math.Float64bits(float64(*v)))
	if Int(c, &bits); c.reading {
		*v = T(math.Float64frombits(uint64(bits)))
	}
}

// Bool is a boolean field.
func Bool(c *Codec, v *bool) {
	n := 0
	if *v {
		n = 1
	}
	if Int(c, &n); c.reading {
		*v = n != 0
	}
}

// length passes a count of things that take at least a byte each.
func length(c *Codec, n int) int {
	if Int(c, &n); c.reading && (n < 0 || n > len(c.in)) {
		n, c.broken = 0, true
	}
	return n
}

// String is a field of any bytes.
func String[T ~string](c *Codec, v *T) {
	if n := length(c, len(*v)); c.reading {
		*v, c.in = T(c.in[:n]), c.in[n:]
	} else {
		c.out = append(c.out, *v...)
	}
}

// List is a slice. An empty one is read as nil.
func List[T any](c *Codec, v *[]T, item func(*Codec, *T)) {
	if n := length(c, len(*v)); c.reading && n > 0 {
		*v = make([]T, n)
	}
	for i := range *v {
		item(c, &(*v)[i])
	}
}

// Strings is a List of strings.
func Strings[T ~string](c *Codec, v *[]T) { List(c, v, String) }

// Optional is a pointer that may be nil.
func Optional[T any](c *Codec, v **T, item func(*Codec, *T)) {
	present := *v != nil
	if Bool(c, &present); present {
		if c.reading {
			*v = new(T)
		}
		item(c, *v)
	}
}

// Counts is a map of integers. An empty one is read as nil.
func Counts[M ~map[string]int64](c *Codec, v *M) {
	n := length(c, len(*v))
	if !c.reading {
		for key, value := range *v {
			String(c, &key)
			Int(c, &value)
		}
		return
	}
	for range n {
		var key string
		var value int64
		String(c, &key)
		if Int(c, &value); *v == nil {
			*v = make(M, n)
		}
		(*v)[key] = value
	}
}
