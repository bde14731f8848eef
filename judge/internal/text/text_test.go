package text

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSpelling(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Valid("最短\xb5\x1b\n"), "最短\\xb5\x1b\n"},
		{Visible("a b\t\r\n\x00\x1b\u202e\ufeff最"), `a b\t\r` + "\n" + `\x00\x1b\u202e\ufeff最`},
		{Line("a\nb\xff"), `a\nb\xff`},
		{Clip("最短路", 7), "最短…"},
		{Clip("abc", 3), "abc"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestLinesMatchesANaiveReplacement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		content := make([]byte, random.IntN(1<<random.IntN(15)))
		for i := range content {
			content[i] = "\r\nx"[random.IntN(3)]
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
		if strings.HasSuffix(want, "x") {
			want += "\n"
		}
		streamed, _ := io.ReadAll(Lines(iotest.HalfReader(strings.NewReader("\ufeff" + string(content)))))
		if string(streamed) != want || LinesOf(content) != want {
			t.Fatalf("%q gave %q and %q", content, streamed, LinesOf(content))
		}
	}
}

func TestLooksLikeUTF16(t *testing.T) {
	for head, want := range map[string]bool{
		"1\x00 \x002\x00\r\x00\n\x00": true,
		"\x001\x00 \x002\x00":         true,
		"3\x00":                       true,
		"\xff\xfe1\x002\x003\x00":     false,
		"1 2\n":                       false,
		"":                            false,
		"1\x00\x00\x002\x00":          false,
		"abc def\x00":                 false,
	} {
		if LooksLikeUTF16([]byte(head)) != want {
			t.Errorf("%q: want %v", head, want)
		}
	}
}

func TestLinesDropsTheEndMarkOfDOS(t *testing.T) {
	long := strings.Repeat("x", 4095)
	for content, want := range map[string]string{
		"1\r\n\x1a":          "1\n",
		"1\x1a":              "1\n",
		"1\n\x1a\n":          "1\n",
		"1\n\n\x1a\x1a\x1a":  "1\n\n",
		"\x1a":               "",
		"1\x1a\n2\n":         "1\x1a\n2\n",
		long + "\x1a\r\n":    long + "\n",
		long + "\x1a" + long: long + "\x1a" + long + "\n",
	} {
		streamed, err := io.ReadAll(Lines(iotest.OneByteReader(strings.NewReader(content))))
		if err != nil || string(streamed) != want || LinesOf([]byte(content)) != want {
			t.Errorf("%q gave %q and %q, %v", content, streamed, LinesOf([]byte(content)), err)
		}
	}
}
