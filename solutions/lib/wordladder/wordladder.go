// Package wordladder is the state space of words that differ in one letter.
package wordladder

import (
	"math/bits"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/search"
)

// Bounds from the statement.
const (
	alphabet  = "abcdefghijklmnopqrstuvwxyz"
	MaxWords  = 50_000
	maxLength = 12
)

// Word is a word's number in its dictionary.
type Word int32

// Problem is the problem word-ladder.
var Problem = contest.Problem[Word]{Read: read, Append: contest.AppendDistance[Word]}

// spelling packs a word's letters, letterBits each.
type spelling uint64

const (
	letterBits = 5
	letterMask = 1<<letterBits - 1
)

// dictionary finds neighbours on demand: listing all of them in advance would
// cost more than most searches do.
type dictionary struct {
	spellings []spelling
	words     map[spelling]Word
	letters   []uint32 // for each place, the set of letters that some word has there
}

func (d *dictionary) add(text string) Word {
	var s spelling
	for place := range len(text) {
		letter := text[place] - 'a'
		s |= spelling(letter) << (letterBits * place)
		d.letters[place] |= 1 << letter
	}
	word, known := d.words[s]
	if !known {
		word = Word(len(d.spellings))
		d.words[s] = word
		d.spellings = append(d.spellings, s)
	}
	return word
}

func (d *dictionary) Index(w Word) int { return int(w) }

func (d *dictionary) Next(buf []Word, w Word) []Word {
	s := d.spellings[w]
	for place, letters := range d.letters {
		shift := letterBits * place
		blanked := s &^ (letterMask << shift)
		for letters &^= 1 << (s >> shift & letterMask); letters != 0; letters &= letters - 1 {
			if next, known := d.words[blanked|spelling(bits.TrailingZeros32(letters))<<shift]; known {
				buf = append(buf, next)
			}
		}
	}
	return buf
}

func (d *dictionary) Previous(buf []Word, w Word) []Word { return d.Next(buf, w) }

func read(in *contest.Input) []search.Query[Word] {
	count := in.Int("the number of words", 0, MaxWords)
	start := in.Word("the start", alphabet, 1, maxLength)
	length := len(start)
	d := &dictionary{words: make(map[spelling]Word, count+2), letters: make([]uint32, length)}
	q := search.Query[Word]{Space: d, Start: d.add(start), Goal: d.add(in.Word("the goal", alphabet, length, length))}
	for range count {
		d.add(in.Word("a word", alphabet, length, length))
	}
	return []search.Query[Word]{q}
}
