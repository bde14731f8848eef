package wire

import (
	"reflect"
	"testing"
)

type record struct {
	n      int64
	ok     bool
	names  []string
	zero   *float64
	absent *float64
	counts map[string]int64
}

func (r *record) fields(c *Codec) {
	Int(c, &r.n)
	Bool(c, &r.ok)
	Strings(c, &r.names)
	Optional(c, &r.zero, Float)
	Optional(c, &r.absent, Float)
	Counts(c, &r.counts)
}

func TestOnlyTheWholeEncodingReadsBack(t *testing.T) {
	want := record{-1 << 62, true, []string{"", "\xff\x00最"}, new(0.0), nil, map[string]int64{"a": 1, "b": -2}}
	data := Append(nil, want.fields)
	var got record
	if !Read(data, got.fields) || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	for n := range data {
		if Read(data[:n], new(record).fields) {
			t.Errorf("read from %d bytes of %d", n, len(data))
		}
	}
}
