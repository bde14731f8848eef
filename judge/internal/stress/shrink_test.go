package stress

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFirstIsTheLowestHoweverTheCallsFall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hits := rapid.SliceOfN(rapid.IntRange(0, 9), 0, 40).Draw(t, "hits")
		i, value := first(0, rapid.IntRange(1, 8).Draw(t, "jobs"), func(i int) bool { return i < len(hits) }, func(i int) *int {
			for range len(hits) - i {
				runtime.Gosched()
			}
			if hits[i] == 0 {
				return &i
			}
			return nil
		})
		if want := slices.Index(hits, 0); want < 0 && (value != nil || i != len(hits)) || want >= 0 && (i != want || *value != want) {
			t.Fatalf("got %d, want %d", i, want)
		}
	})
}

func ints(line string) (all []int) {
	for token := range strings.FieldsSeq(line) {
		n, _ := strconv.Atoi(token)
		all = append(all, n)
	}
	return all
}

func TestShrinkKeepsCountsTrue(t *testing.T) {
	for name, c := range map[string]struct {
		input, want string
		// fails also plays the validator.
		fails func(l []string, head []int) bool
	}{
		"records of three lines": {"4\n8\n1 2\n3 4\n9\n1 1\n1 1\n30\n5 6\n7 8\n8\n2 2\n3 3\n", "1\n21\n0 0\n0 0\n", func(l []string, head []int) bool {
			for record := range slices.Chunk(l[1:], 3) {
				if len(l) == 1+3*head[0] && len(ints(record[0])) == 1 && len(ints(record[1])) == 2 && len(ints(record[2])) == 2 && ints(record[0])[0] > 20 {
					return true
				}
			}
			return false
		}},
		"a line before the records": {"4\na b\nc\nd\nx\ne\n", "1\na b\nx\n", func(l []string, head []int) bool {
			return len(l) == head[0]+2 && l[1] == "a b" && slices.Contains(l, "x")
		}},
		"edges counted by the second number": {"5 3\n1 2\n4 4\n2 3\n", "5 1\n4 4\n", func(l []string, head []int) bool {
			return len(head) == 2 && head[0] == 5 && len(l) == head[1]+1 && slices.Contains(l, "4 4")
		}},
		"parallel arrays": {"4\n5 6 70 8\n1 2 3 4\n", "1\n50\n0\n", func(l []string, head []int) bool {
			return len(l) == 3 && len(ints(l[1])) == head[0] && len(ints(l[2])) == head[0] && slices.Max(ints(l[1])) >= 50
		}},
		"a count on its own line": {"3 5 -60 7\n", "1 -9\n", func(l []string, head []int) bool {
			return len(head) == head[0]+1 && slices.Min(head) < -8
		}},
		"a grid": {"3 4\n....\n..#.\n....\n", "1 1\n#\n", func(l []string, head []int) bool {
			return len(head) == 2 && len(l) == head[0]+1 && strings.Contains(strings.Join(l, ""), "#") &&
				!slices.ContainsFunc(l[1:], func(row string) bool { return len(row) != head[1] })
		}},
		"tests of different lengths": {"3\n3\na\nb\nc\n1\nx\n2\nd\ne\n", "1\n1\nx\n", func(l []string, head []int) bool {
			at := 1
			for range head[0] {
				if at >= len(l) || ints(l[at])[0] < 1 {
					return false
				}
				at += 1 + ints(l[at])[0]
			}
			return head[0] > 0 && at == len(l) && slices.Contains(l, "x")
		}},
	} {
		got := shrink(c.input, func(edits []edit) (int, bool) {
			return slices.IndexFunc(edits, func(e edit) bool {
				l := strings.Split(strings.TrimSuffix(e(), "\n"), "\n")
				return len(ints(l[0])) > 0 && c.fails(l, ints(l[0]))
			}), true
		})
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryEditIsSmaller(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := rapid.StringMatching(`((-?[0-9]{1,2}|-9223372036854775808|[ab字]{1,3})?[ \t\r]?){0,4}\n(([0-4]|ab) ?\n?){0,12}\n`).Draw(t, "input")
		shrink(input, func(edits []edit) (int, bool) {
			for _, e := range edits {
				if s := e(); len(s) > len(input) || s == input {
					t.Fatalf("%q became %q", input, s)
				}
			}
			i := rapid.IntRange(-1, len(edits)-1).Draw(t, "kept")
			if i >= 0 {
				input = edits[i]()
			}
			return i, true
		})
	})
}
