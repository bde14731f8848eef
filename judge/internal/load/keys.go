package load

import (
	"slices"

	"batchjudge/judge/internal/load/doc"
)

// A key is one key of a mapping that is read into a T.
type key[T any] struct {
	name, help string
	shape      schema
	read       func(*T, doc.Value)
}

func readKeys[T any](v doc.Value, into *T, keys []key[T]) {
	for _, e := range v.Entries() {
		if !readKey(e, into, keys) {
			e.Unknown(keyNames(keys))
		}
	}
}

func readKey[T any](e doc.Value, into *T, keys []key[T]) (known bool) {
	i := slices.IndexFunc(keys, func(k key[T]) bool { return k.name == e.Key() })
	if i >= 0 {
		keys[i].read(into, e)
	}
	return i >= 0
}

func keyNames[T any](keys []key[T]) (names []string) {
	for _, k := range keys {
		names = append(names, k.name)
	}
	return names
}
