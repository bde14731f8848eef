package stress

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// An edit spells a smaller input on demand: most are never tried. It knows
// nothing of the format, so only a validator can say whether the result is legal.
type edit func() string

// batchSize bounds the edits in memory.
const batchSize = 1024

// shrink edits the input until no edit is kept. keep returns the index of the
// first edit that still fails, or -1, and whether to go on.
func shrink(input string, keep func([]edit) (int, bool)) string {
	for before := ""; before != input; {
		before = input
		for _, edits := range []func(lines) iter.Seq[edit]{lines.dropRecords, lines.dropEnds, lines.dropColumns, lines.lowerNumbers} {
			// After a success the same position holds an edit not yet tried.
			for from := 0; input != ""; {
				batch := window(edits(strings.Split(strings.TrimSuffix(input, "\n"), "\n")), from)
				if len(batch) == 0 {
					break
				}
				i, more := keep(batch)
				if i < 0 {
					i = len(batch)
				} else {
					input = batch[i]()
				}
				if from += i; !more {
					return input
				}
			}
		}
	}
	return input
}

func window(edits iter.Seq[edit], from int) (batch []edit) {
	for e := range edits {
		if from--; from < 0 {
			if batch = append(batch, e); len(batch) == batchSize {
				break
			}
		}
	}
	return batch
}

// lines is an input without its line ends.
type lines []string

func (l lines) String() string {
	if len(l) == 0 {
		return ""
	}
	return strings.Join(l, "\n") + "\n"
}

// A number is an integer token. The zero value is no token.
type number struct {
	line, column int
	value        int
}

// numbers leaves out tokens such as 007, whose spelling matters.
func (l lines) numbers(line int) (all []number) {
	for column, token := range strings.Fields(l[line]) {
		if n, err := strconv.Atoi(token); err == nil && n != 0 && strconv.Itoa(n) == token {
			all = append(all, number{line, column, n})
		}
	}
	return all
}

// A count is looked for on so many lines, among so many numbers of each.
const (
	headerLines   = 3
	headerNumbers = 4
)

// counts returns the numbers on these lines that could be counting something.
func (l lines) counts(from, to int) (all []number) {
	for line := max(from, 0); line < min(to, len(l)); line++ {
		if numbers := l.numbers(line); len(numbers) <= headerNumbers {
			all = append(all, slices.DeleteFunc(numbers, func(n number) bool { return n.value < 0 })...)
		}
	}
	return all
}

// lower returns a copy in which the number is less by so much.
func (l lines) lower(n number, by int) lines {
	l = slices.Clone(l)
	if n.value != 0 {
		tokens := strings.Fields(l[n.line])
		tokens[n.column] = strconv.Itoa(n.value - by)
		l[n.line] = strings.Join(tokens, " ")
	}
	return l
}

// cuts gives the ranges of n things to drop: halves, then quarters, down to
// single ones.
func cuts(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for k := (n + 1) / 2; k > 0; k = min(k-1, (k+1)/2) {
			for from := 0; from < n; from += k {
				if !yield(from, min(from+k, n)) {
					return
				}
			}
		}
	}
}

// A table is a guess that records of height lines each begin at a line, and
// that a number counts them.
type table struct {
	count         number
	start, height int
}

func (l lines) tables() (all []table) {
	for _, n := range l.counts(0, headerLines) {
		below := len(l) - n.line - 1
		// Other lines may stand after the records, or before them.
		if height := below / n.value; height > 1 {
			all = append(all, table{n, n.line + 1, height}, table{n, len(l) - height*n.value, height})
		}
		// A tree has one edge fewer than its count.
		if n.value <= below+1 {
			all = append(all, table{n, n.line + 1, 1})
		}
	}
	return append(slices.Compact(all), table{height: 1})
}

// dropRecords takes every table's large cuts before any small one, so that a
// wrong guess costs little.
func (l lines) dropRecords() iter.Seq[edit] {
	return func(yield func(edit) bool) {
		tables := l.tables()
		for k := (len(l) + 1) / 2; k > 0; k = min(k-1, (k+1)/2) {
			for _, t := range tables {
				step := max(k/t.height, 1) * t.height
				for from := t.start; from+t.height <= len(l) && 2*k >= t.height; from += step {
					records := min(step, len(l)-from) / t.height
					if (t.count.value == 0 || records <= t.count.value) &&
						!yield(func() string { return slices.Delete(l.lower(t.count, records), from, from+records*t.height).String() }) {
						return
					}
				}
			}
		}
	}
}

// dropEnds drops the first or the last of several tests that differ in length.
func (l lines) dropEnds() iter.Seq[edit] {
	return func(yield func(edit) bool) {
		counts := l.counts(0, 1)
		if len(counts) != 1 || counts[0].value < 2 {
			return
		}
		for at := 2; at < len(l); at++ {
			if !yield(func() string { return slices.Delete(l.lower(counts[0], 1), 1, at).String() }) ||
				!yield(func() string { return l.lower(counts[0], 1)[:len(l)+1-at].String() }) {
				return
			}
		}
	}
}

// cells splits a line into its tokens or, if it is one word, its characters.
func cells(line string) (parts []string, separator string) {
	parts = strings.Fields(line)
	if len(parts) != 1 {
		return parts, " "
	}
	if _, err := strconv.Atoi(parts[0]); err == nil && line[0] != '0' {
		return parts, " "
	}
	return strings.Split(parts[0], ""), ""
}

// dropColumns drops cells from one line, or from a run of lines of equal width,
// as in a grid or in parallel arrays.
func (l lines) dropColumns() iter.Seq[edit] {
	return func(yield func(edit) bool) {
		widths := make([]int, len(l))
		for i, line := range l {
			parts, _ := cells(line)
			widths[i] = len(parts)
		}
		for top, width := range widths {
			bottoms := []int{top + 1}
			if top == 0 || widths[top-1] != width || top == 1 {
				end := top + 1
				for end < len(l) && widths[end] == width {
					end++
				}
				bottoms = slices.Compact([]int{end, top + 1})
			}
			for from, to := range cuts(width) {
				for _, count := range l.widthCounts(top, width, from) {
					for _, bottom := range bottoms {
						if to-from < width && !yield(func() string { return l.lower(count, to-from).without(top, bottom, from, to).String() }) {
							return
						}
					}
				}
			}
		}
	}
}

// widthCounts returns the numbers that may give a line's width, and lastly none.
func (l lines) widthCounts(line, width, from int) []number {
	counts := slices.DeleteFunc(l.counts(line-headerLines, line), func(n number) bool { return n.value != width })
	if from > 0 && strings.HasPrefix(l[line], strconv.Itoa(width-1)+" ") {
		counts = append(counts, number{line, 0, width - 1})
	}
	return append(counts, number{})
}

// without removes cells in place.
func (l lines) without(top, bottom, from, to int) lines {
	for i := top; i < bottom; i++ {
		parts, separator := cells(l[i])
		l[i] = strings.Join(slices.Delete(parts, from, to), separator)
	}
	return l
}

// lowerNumbers moves each number towards zero, by the largest step first.
func (l lines) lowerNumbers() iter.Seq[edit] {
	return func(yield func(edit) bool) {
		for line := range l {
			for _, n := range l.numbers(line) {
				steps := []int{n.value}
				if n.value > 2 {
					steps = append(steps, n.value-1)
				}
				for by := n.value / 2; by != 0; by /= 2 {
					steps = append(steps, by)
				}
				for _, by := range steps {
					if !yield(func() string { return l.lower(n, by).String() }) {
						return
					}
				}
			}
		}
	}
}
