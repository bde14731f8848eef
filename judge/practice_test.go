package main

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"batchjudge/judge/internal/result"
)

// keepRunning starts a command that does not end by itself. The function that it
// returns reads its output up to a line with the phrase, and returns what it read.
func (s *site) keepRunning(args ...string) (await func(phrase string) string) {
	r, w, err := os.Pipe()
	check(s.t, err)
	cmd := s.command(binary, args...)
	cmd.Stdout, cmd.Stderr = w, w
	check(s.t, cmd.Start())
	w.Close()
	s.t.Cleanup(func() {
		defer r.Close()
		cmd.Process.Signal(os.Interrupt)
		defer time.AfterFunc(time.Minute, func() { cmd.Process.Kill() }).Stop()
		if cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
			s.t.Errorf("after Ctrl-C: %v", cmd.ProcessState)
		}
	})
	lines := bufio.NewScanner(r)
	return func(phrase string) (seen string) {
		s.t.Helper()
		r.SetReadDeadline(time.Now().Add(2 * time.Minute))
		for lines.Scan() {
			if seen += lines.Text() + "\n"; strings.Contains(lines.Text(), phrase) {
				return seen
			}
		}
		s.t.Fatalf("%q never came:\n%s", phrase, seen)
		return ""
	}
}

func TestWatchFollowsEveryInput(t *testing.T) {
	t.Parallel()
	needs(t, "gcc")
	s := newSite(t, `
-- a.c --
#include <stdio.h>
#include "inc/word.h"
int main(void) { puts(WORD); }
-- inc/word.h --
#error not yet
-- a.yaml --
- {input: 1, output: right}
`)
	await := s.keepRunning("run", "a.c", "--watch", "--json", "results.json")
	await("not yet")
	s.write("inc/word.h", `#define WORD "first"`)
	await(`got "first"`)
	s.write("temp", `#define WORD "renamed"`)
	check(t, os.Rename(s.dir+"/temp", s.dir+"/inc/word.h"))
	await(`got "renamed"`)
	s.write("a.yaml", "cases: [")
	await("not valid YAML")
	s.write("a.yaml", "- {input: 1, output: mended}")
	await(`expected "mended"`)
	s.write("a1.ans", "added\n")
	s.write("a1.in", "1\n")
	s.write("a.yaml", "")
	await(`expected "added"`)
	s.write("judge.yaml", "defaults: {tyme_limit: 1s}")
	await("tyme_limit")
	s.write("judge.yaml", "defaults: {time_limit: 7s}")
	await("7 s")
}

func TestWatchFindsTheWorkspacesNewFiles(t *testing.T) {
	t.Parallel()
	needs(t, "gcc")
	s := newSite(t, "-- judge.yaml --\n")
	await := s.keepRunning("run", "--watch")
	await("no problems")
	s.write("cases/p/1.yaml", "- {input: 1, output: right}")
	s.write("solutions/p/a.c", "#include <later.h>\nint main(void) { puts(WORD); }")
	await("later.h")
	s.write("solutions/lib/later.h", "#include <stdio.h>\n#define WORD \"shared\"")
	await(`got "shared"`)
}

func TestWatchNeverShowsAStaleRound(t *testing.T) {
	t.Parallel()
	needs(t, "gcc")
	s := newSite(t, `
-- a.c --
#include <unistd.h>
int main(void) { sleep(200); }
-- a.yaml --
- {input: 1, output: right, time_limit: 100s}
`)
	await := s.keepRunning("run", "a.c", "--watch")
	await("cases from")
	s.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"fresh\"); }")
	if seen := await(`got "fresh"`); strings.Contains(seen, "SKIPPED") || strings.Contains(strings.ToLower(seen), "interrupted") {
		t.Error(seen)
	}
}

func TestWatchTriesTheLastFailureFirst(t *testing.T) {
	t.Parallel()
	needs(t, "gcc")
	s := newSite(t, `
-- a.c --
#include <stdio.h>
#include <time.h>
int main(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  fprintf(stderr, "@count turn %lld\n", now.tv_sec * 1000000LL + now.tv_nsec / 1000);
  puts("one");
}
-- a.yaml --
- {input: 1, output: one}
- {input: 2, output: two}
`)
	await := s.keepRunning("run", "a.c", "--watch", "--jobs", "1", "--json", "results.json")
	// The stamps give only the order of the two runs.
	inOrder := func() bool {
		data, err := os.ReadFile(s.dir + "/results.json")
		check(t, err)
		var run result.Run
		check(t, json.Unmarshal(data, &run))
		cases := run.Problems[0].Solutions[0].Cases
		return cases[0].Counts["turn"] < cases[1].Counts["turn"]
	}
	if await("Waiting for a save"); !inOrder() {
		t.Error("the first round did not keep the cases' order")
	}
	s.write("temp", "- {input: 1, output: one}\n- {input: 2, output: three}\n")
	check(t, os.Rename(s.dir+"/temp", s.dir+"/a.yaml"))
	await(`expected "three"`)
	if await("Waiting for a save"); inOrder() {
		t.Error("the case that failed did not run first")
	}
}

func TestListenReceivesAContest(t *testing.T) {
	t.Parallel()
	needs(t, "python3")
	s := newSite(t, "-- templates/main.py --\nprint(input())\n")
	await := s.keepRunning("listen", "--port", "0")
	_, port, _ := strings.Cut(await("Listening"), "127.0.0.1:")
	port, _, _ = strings.Cut(port, ".")
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	for _, name := range []string{"A. Echo", "B. 回声"} {
		task := `{"name": "` + name + `", "url": "https://example.com/", "timeLimit": 5000, "tests": [{"input": "7\n", "output": "7\n"}]}`
		reply, err := client.Post("http://127.0.0.1:"+port+"/", "application/json", strings.NewReader(task))
		check(t, err)
		reply.Body.Close()
	}
	await("judge run b-回声.py --watch")
	o := s.judge("run", "a-echo.py", "b-回声.py")
	o.want("a-echo.py", "AC")
	o.want("b-回声.py", "AC")
}
