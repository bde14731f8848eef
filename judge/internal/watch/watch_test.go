package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Error(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Error(err)
	}
}

// start runs rounds until the test ends. It returns a function that waits for a
// round to give some text.
func start(t *testing.T, o Options, round func(context.Context, *Watcher) string) (await func(string)) {
	ctx, stop := context.WithCancel(t.Context())
	results, ended := make(chan string, 1000), make(chan error)
	go func() { ended <- Run(ctx, o, func(ctx context.Context, w *Watcher) { results <- round(ctx, w) }) }()
	t.Cleanup(func() { stop(); <-ended })
	return func(want string) {
		t.Helper()
		for timeout := time.After(time.Minute); ; {
			select {
			case got := <-results:
				if got == want {
					return
				}
			case <-timeout:
				t.Fatalf("no round gave %q", want)
			}
		}
	}
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestEveryKindOfSaveIsSeen(t *testing.T) {
	dir := t.TempDir()
	path := dir + "/new/deep/a.cpp"
	await := start(t, Options{}, func(_ context.Context, w *Watcher) string { w.Add(dir + "/new"); return read(path) })
	await("")
	write(t, path, "in a new folder")
	await("in a new folder")
	for _, content := range []string{"renamed", "renamed again"} {
		write(t, dir+"/temp", content)
		os.Rename(dir+"/temp", path)
		await(content)
	}
	os.Rename(dir+"/new", dir+"/old")
	await("")
	write(t, dir+"/target", "linked")
	os.MkdirAll(filepath.Dir(path), 0o777)
	os.Symlink(dir+"/target", path)
	await("linked")
	write(t, dir+"/target", "through the link")
	await("through the link")
}

func TestASaveBeforeTheFileIsKnownIsNotLost(t *testing.T) {
	path := t.TempDir() + "/a.h"
	await := start(t, Options{}, func(_ context.Context, w *Watcher) string {
		content := read(path)
		if content == "" {
			write(t, path, "saved during the build")
		}
		w.Add(path)
		return content
	})
	await("saved during the build")
}

func TestASaveCancelsTheRound(t *testing.T) {
	path := t.TempDir() + "/a.cpp"
	await := start(t, Options{}, func(ctx context.Context, w *Watcher) string {
		w.Add(path)
		content := read(path)
		if content == "" {
			write(t, path, "fixed")
			<-ctx.Done()
		}
		return content
	})
	await("fixed")
}

func TestWhatMatters(t *testing.T) {
	dir := resolve(t.TempDir() + "/x")
	write(t, dir+"/flat/a.cpp", "")
	write(t, dir+"/deep/sub/1.in", "")
	o := Options{Ignored: []string{dir + "/deep/report.json"}, Likely: func(path string) bool { return filepath.Ext(path) == ".in" }}
	start(t, o, func(_ context.Context, w *Watcher) string {
		w.Add(dir+"/deep", dir+"/flat/a.cpp")
		w.AddShallow(dir + "/flat")
		for name, want := range map[string]bool{
			"flat/a.cpp": true, "flat/2.in": true, "deep/sub/new": true, "deep": true,
			"flat/b.cpp": false, "flat/sub/2.in": false, "deep/report.json": false, "deep/.1.in.swp": false, "deep/1.in~": false, "other": false,
		} {
			if w.matters(filepath.Join(dir, name)) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
		return "checked"
	})("checked")
}
