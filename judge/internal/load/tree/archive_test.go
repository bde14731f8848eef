package tree

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// claiming writes a zip file whose entries each hold the content, whatever
// size they claim.
func claiming(t *testing.T, content string, sizes []uint64) string {
	t.Helper()
	f, err := os.Create(filepath.Join(t.TempDir(), "a.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	z := zip.NewWriter(f)
	for i, size := range sizes {
		w, err := z.CreateRaw(&zip.FileHeader{Name: strconv.Itoa(i), CompressedSize64: uint64(len(content)), UncompressedSize64: size})
		if err != nil {
			t.Fatal(err)
		}
		w.Write([]byte(content))
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return f.Name()
}

func TestArchivesPastACapWriteNothing(t *testing.T) {
	const most = uint64(MaxUnpacked)
	for name, c := range map[string]struct {
		sizes []uint64
		want  string
	}{
		"one large file":       {[]uint64{most + 1}, "more than 8 GiB"},
		"large only together":  {[]uint64{most / 2, most / 2, 1}, "more than 8 GiB"},
		"a sum that overflows": {[]uint64{2, 1<<64 - 1}, "more than 8 GiB"},
		"too many entries":     {slices.Repeat([]uint64{0}, MaxEntries+1), "more than 500000 entries"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := unzip(claiming(t, "", c.sizes), dir); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			if written, _ := os.ReadDir(dir); len(written) > 0 {
				t.Errorf("%d files were written", len(written))
			}
		})
	}
}

func TestAnEntryCannotExceedItsClaim(t *testing.T) {
	dir := t.TempDir()
	if err := unzip(claiming(t, strings.Repeat("x", 1<<20), []uint64{10}), dir); err == nil {
		t.Error("it was unpacked")
	}
	if data, _ := os.ReadFile(filepath.Join(dir, "0")); len(data) > 10 {
		t.Errorf("%d bytes were written", len(data))
	}
}
