package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/wire"
)

func open(t *testing.T, dir string, limit problem.Size) *Cache {
	t.Helper()
	c, err := Open(dir, limit)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(s *string) func(*wire.Codec) {
	return func(c *wire.Codec) { wire.String(c, s) }
}

// write returns once the file system's clock has moved on.
func write(t *testing.T, path, content string) {
	must(t, os.WriteFile(path, []byte(content), 0o600))
	time.Sleep(20 * time.Millisecond)
}

func TestAnEntryLastsAsLongAsItsInputs(t *testing.T) {
	c, dir := open(t, t.TempDir(), DefaultLimit), t.TempDir()
	defer c.Close()
	input, absent := filepath.Join(dir, "input"), filepath.Join(dir, "absent")
	write(t, input, "one")
	made := 0
	get := func(wantMade int) *Entry {
		t.Helper()
		e, err := c.Make("key", func(d *Draft) error {
			made++
			d.Depend(input, absent)
			kept := "a\x00\xff"
			d.Keep(text(&kept))
			return nil
		})
		must(t, err)
		var kept string
		must(t, e.Read(text(&kept)))
		if made != wantMade || kept != "a\x00\xff" {
			t.Fatalf("made %d times, want %d; kept %q", made, wantMade, kept)
		}
		return e
	}
	first := get(1)
	write(t, input, "one")
	get(1)
	write(t, input, "two")
	if get(2).ID == first.ID {
		t.Error("other content, the same ID")
	}
	write(t, absent, "")
	get(3)
	must(t, os.Remove(absent))
	write(t, input, "one")
	if get(4).ID != first.ID {
		t.Error("the same content, another ID")
	}
}

func TestWhatChangedWhileInUseIsNotKept(t *testing.T) {
	c, input := open(t, t.TempDir(), DefaultLimit), filepath.Join(t.TempDir(), "input")
	defer c.Close()
	_, err := c.Make("edited", func(d *Draft) error {
		write(t, input, "saved during the build")
		d.Depend(input)
		return nil
	})
	must(t, err)
	failure := errors.New("failed")
	if _, err := c.Make("failed", func(*Draft) error { return failure }); err != failure {
		t.Errorf("got %v", err)
	}
	if c.Get("edited") != nil || c.Get("failed") != nil {
		t.Error("kept")
	}
}

func TestTheLastToCloseEvictsTheOldest(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "users-own"), "")
	c, other := open(t, dir, problem.MiB), open(t, dir, problem.MiB)
	for i := range 8 {
		_, err := c.Make(Sum(strconv.Itoa(i)), func(d *Draft) error {
			write(t, filepath.Join(d.Dir, "data"), string(make([]byte, 200*problem.KiB)))
			return nil
		})
		must(t, err)
	}
	if c.Close(); other.Get(Sum("0")) == nil {
		t.Error("evicted while in use")
	}
	other.Close()
	for i := range 8 {
		if kept := c.Get(Sum(strconv.Itoa(i))) != nil; kept != (i >= 5) {
			t.Errorf("entry %d: kept is %v", i, kept)
		}
	}
	_, err := os.Stat(filepath.Join(dir, "users-own"))
	must(t, err)
}

func TestATornNoteIsNone(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimit)
	defer c.Close()
	long, short, got := "a long first note", "short", ""
	c.WriteNote("key", text(&long))
	c.WriteNote("key", text(&short))
	if !c.ReadNote("key", text(&got)) || got != short {
		t.Errorf("got %q", got)
	}
	must(t, os.Truncate(c.notePath("key"), 35))
	if c.ReadNote("key", text(&got)) {
		t.Errorf("got %q", got)
	}
}

func TestATouchedFileIsReadOnlyOnce(t *testing.T) {
	c, input := open(t, t.TempDir(), DefaultLimit), filepath.Join(t.TempDir(), "input")
	defer c.Close()
	write(t, input, "same")
	_, err := c.SumLarge(input)
	must(t, err)
	write(t, input, "same")
	info, err := os.Stat(input)
	must(t, err)
	for !settled(fsys.ChangeTime(info), time.Now()) {
		time.Sleep(10 * time.Millisecond)
	}
	key := Sum("sum", input)
	c.Get(key)
	if e, _ := readManifest(c.index(key)); e == nil || e.inputs[0].stamp != stamp(info) {
		t.Errorf("the manifest has %+v", e)
	}
}
