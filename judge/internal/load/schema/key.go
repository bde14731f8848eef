package schema

import "batchjudge/judge/internal/load/doc"

// A Key is one key of a mapping that is read into a T.
type Key[T any] struct {
	name, help string
	shape      Shape
	read       func(*T, doc.Value)
}

// NewKey returns a Key whose value is read by read.
func NewKey[T any](name, help string, shape Shape, read func(*T, doc.Value)) Key[T] {
	return Key[T]{name, help, shape, read}
}

// Read reads a mapping, in which any other key is a fault.
func Read[T any](v doc.Value, into *T, keys []Key[T]) {
	for _, entry := range v.Entries() {
		if !ReadEntry(entry, into, keys) {
			entry.Unknown(Names(keys))
		}
	}
}

// ReadEntry reads one entry of a mapping, if it has one of the keys.
func ReadEntry[T any](entry doc.Value, into *T, keys []Key[T]) (known bool) {
	for i := range keys {
		if keys[i].name == entry.Key() {
			keys[i].read(into, entry)
			return true
		}
	}
	return false
}

// Names returns the keys as they are written.
func Names[T any](keys []Key[T]) (names []string) {
	for _, k := range keys {
		names = append(names, k.name)
	}
	return names
}
