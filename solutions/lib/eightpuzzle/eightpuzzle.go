// Package eightpuzzle is the state space of eight sliding tiles in a 3×3 frame.
package eightpuzzle

import "strings"

// Board packs the nine cells row by row, four bits each from the low end, with 0
// for the gap. The bits above them say which cell is the gap.
type Board uint64

const (
	cells    = 9
	gapShift = 4 * cells
)

// NewBoard packs a permutation of the digits 0 to 8.
func NewBoard(digits string) Board {
	var b Board
	for cell := range cells {
		b |= Board(digits[cell]-'0') << (4 * cell)
		if digits[cell] == '0' {
			b |= Board(cell) << gapShift
		}
	}
	return b
}

// String is the inverse of NewBoard.
func (b Board) String() string {
	var digits [cells]byte
	for cell := range digits {
		digits[cell] = byte('0' + b>>(4*cell)&15)
	}
	return string(digits[:])
}

func (b Board) gap() int { return int(b >> gapShift) }

// parity is that of the pairs of tiles that are out of order, which no move changes.
func (b Board) parity() (odd bool) {
	tiles := strings.ReplaceAll(b.String(), "0", "")
	for i := range tiles {
		for j := range i {
			odd = odd != (tiles[j] > tiles[i])
		}
	}
	return odd
}

// moveGap swaps the gap with the tile in another cell.
func (b Board) moveGap(to int) Board {
	gap, tile := b.gap(), b>>(4*to)&15
	return b ^ tile<<(4*to) ^ tile<<(4*gap) ^ Board(gap^to)<<gapShift
}

// Space holds all 9! boards. Half of them cannot reach the other half.
type Space struct{}

// Index is the board's rank among permutations, by its Lehmer code.
func (Space) Index(b Board) int {
	rank := 0
	smaller := uint64(0x876543210) // digit t: how many tiles below t are yet to come
	for left := cells; left > 1; left-- {
		shift := b & 15 * 4
		rank = rank*left + int(smaller>>shift&15)
		smaller -= 0x111111110 << shift
		b >>= 4
	}
	return rank
}

func (Space) Next(buf []Board, b Board) []Board {
	gap := b.gap()
	if gap >= 3 {
		buf = append(buf, b.moveGap(gap-3))
	}
	if gap < 6 {
		buf = append(buf, b.moveGap(gap+3))
	}
	if gap%3 > 0 {
		buf = append(buf, b.moveGap(gap-1))
	}
	if gap%3 < 2 {
		buf = append(buf, b.moveGap(gap+1))
	}
	return buf
}

func (s Space) Previous(buf []Board, b Board) []Board { return s.Next(buf, b) }

// Manhattan returns an estimate of the moves to goal: the rows and columns that
// separate each tile from its place. The estimate is for that goal alone.
func Manhattan(goal Board) func(b, goal Board) int {
	var away [cells][16]uint8 // by cell and tile; the gap counts for nothing
	for home := range cells {
		tile := goal >> (4 * home) & 15
		for cell := 0; cell < cells && tile != 0; cell++ {
			rows, columns := cell/3-home/3, cell%3-home%3
			away[cell][tile] = uint8(max(rows, -rows) + max(columns, -columns))
		}
	}
	return func(b, _ Board) int {
		sum := 0
		for cell := range cells {
			sum += int(away[cell][b&15])
			b >>= 4
		}
		return sum
	}
}
