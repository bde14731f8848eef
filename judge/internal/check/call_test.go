package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
)

func summary(j Judgement) string {
	s := string(j.Verdict)
	if j.Fraction != nil {
		s += fmt.Sprintf(" ×%g", *j.Fraction)
	}
	if j.Points != nil {
		s += fmt.Sprintf(" =%g", *j.Points)
	}
	return s + "|" + j.Message
}

func TestArguments(t *testing.T) {
	for _, c := range []struct {
		protocol    problem.CheckerProtocol
		interactive bool
		answer      string
		want        string
	}{
		{problem.Testlib, false, "ans", "[in out ans -x] false"},
		{problem.Testlib, true, "", "[in out /dev/null -x] false"},
		{problem.ICPC, false, "ans", "[in ans dir/ -x] true"},
		{problem.ICPC, true, "ans", "[in ans dir/ -x] false"},
	} {
		call := Call{c.protocol, c.interactive, false, "in", "out", c.answer, "dir", []string{"-x"}}
		if got := fmt.Sprint(call.Args(), call.OutputOnStdin()); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTestlibVerdicts(t *testing.T) {
	for _, c := range []struct {
		code         int
		stderr, want string
	}{
		{0, "ok 3 numbers\n", "AC|3 numbers"},
		{0, "", "AC|"},
		{0, "wrong answer too long", "WA|too long"},
		{0, "n = 3\nok\n", "AC|"},
		{0, "got:\nwrong answer\n", "AC|got: wrong answer"},
		{0, "ok got\npoints 0.1\n", "AC|got points 0.1"},
		{0, "points are in order", "AC|points are in order"},
		{0, "points 0.25 a quarter\n", "WA ×0.25|partially correct (25%) a quarter"},
		{0, "partially correct (60) most", "WA ×0.6|partially correct (60%) most"},
		{0, "wrong answer got\nok", "JE|exited 0 with two verdicts on stderr; give the verdict by the exit code: wrong answer got ok"},
		{0, "n\npoints 0.5", "JE|exited 0 with a score after other text; print the score first, or exit 7: n points 0.5"},
		{7, "n\npoints 0.5", "WA ×0.5|partially correct (50%)"},
		{1, "got:\npartially correct (1)", "WA|got: partially correct (1)"},
		{1, "points 1", "WA|points 1"},
		{1, "partially correct (1) few", "WA ×0.01|partially correct (1%) few"},
		{1, "n = 3\nwrong answer 1st\nnumber \xff\n", `WA|1st number \xff`},
		{1, "no path", "WA|no path"},
		{1, "wrong answer " + strings.Repeat("x", 400), "WA|" + strings.Repeat("x", 300) + "…"},
		{2, "wrong output format Unexpected end of file\n", "PE|Unexpected end of file"},
		{8, "unexpected eof here\n", "PE|here"},
		{3, "FAIL jury is worse\n", "JE|reported a failure: jury is worse"},
		{4, "", "JE|exit code 4 is not a testlib verdict"},
		{42, "", "JE|exit code 42 belongs to the ICPC protocol; set protocol: icpc"},
		{7, "points 0.25 so so\n", "WA ×0.25|partially correct (25%) so so"},
		{7, "points 40\n", "WA ×0.4|partially correct (40%)"},
		{7, "points 1.0 best\n", "AC ×1|best"},
		{7, "points 100", "AC ×1|"},
		{7, "points 250\n", `JE|the score "250" is neither a fraction nor a percentage`},
		{7, "points nan\n", `JE|the score "nan" is neither a fraction nor a percentage`},
		{0, "partially correct (0) none\n", "WA ×0|partially correct (0%) none"},
		{3, "partially correct (3) few\n", "WA ×0.03|partially correct (3%) few"},
		{110, "partially correct (60) most\n", "WA ×0.6|partially correct (60%) most"},
		{1, "wrong answer got\npartially correct (1) x\n", "WA|got partially correct (1) x"},
		{1, "wrong answer got\nTraceback (most recent call last):\n", "WA|got Traceback (most recent call last):"},
	} {
		if got := summary(Call{Protocol: problem.Testlib}.Judge(Ending{Exit: c.code, Stderr: c.stderr})); got != c.want {
			t.Errorf("exit %d, %q: got %q, want %q", c.code, c.stderr, got, c.want)
		}
	}
}

func TestACrashIsNoVerdictUnlessOneCameFirst(t *testing.T) {
	for _, protocol := range []problem.CheckerProtocol{problem.Testlib, problem.HydroTestlib, problem.ICPC} {
		ending := Ending{Exit: 1, Stderr: "a trace", Crash: "KeyError: 3"}
		if got := summary(Call{Protocol: protocol, Feedback: t.TempDir()}.Judge(ending)); got != "JE|crashed: KeyError: 3" {
			t.Errorf("%s: got %q", protocol, got)
		}
	}
	quoting := Ending{Exit: 1, Stderr: "wrong answer got a trace", Crash: "KeyError: 3"}
	if got := summary(Call{Protocol: problem.Testlib}.Judge(quoting)); got != "WA|got a trace" {
		t.Errorf("got %q", got)
	}
}

func TestAnAssumedProtocolMustShow(t *testing.T) {
	for _, c := range []struct {
		code   int
		stderr string
		want   problem.Verdict
	}{
		{0, "ok fine", problem.AC},
		{1, "n = 3\nwrong answer no", problem.WA},
		{7, "points 0.5", problem.WA},
		{0, "", problem.JE},
		{0, "okay", problem.JE},
		{0, "wrong answer no", problem.JE},
		{1, "no path", problem.JE},
		{1, "ok fine", problem.JE},
	} {
		j := Call{Protocol: problem.Testlib, Assumed: true}.Judge(Ending{Exit: c.code, Stderr: c.stderr})
		if j.Verdict != c.want || c.want == problem.JE && !strings.Contains(j.Message, "--checker") {
			t.Errorf("exit %d, %q: got %s, want %s", c.code, c.stderr, summary(j), c.want)
		}
	}
}

func TestHydroReadsOnlyTheMessage(t *testing.T) {
	for _, c := range []struct {
		code         int
		stderr, want string
	}{
		{1, "ok fine", "AC|fine"},
		{0, "wrong answer no", "WA|no"},
		{0, "fine", `WA|the checker's message does not start with "ok", which Hydro requires: fine`},
		{2, "wrong output format short", "WA|short"},
		{1, "", "JE|exited 1 without a message, which is all that Hydro reads"},
		{3, "FAIL bad answer", "JE|reported a failure: bad answer"},
		{7, "points 100 best", "AC ×1|best"},
		{7, "points 0.3 fair", "WA ×0.3|partially correct (30%) fair"},
		{1, "partially correct (1) all", "WA ×1|all"},
		{1, "wrong answer score(4) close", "WA =4|close"},
		{1, "wrong answer status(1) score(4) close", "AC =4|close"},
		{1, "wrong answer status(1) free", "AC ×0|free"},
		{0, "ok \nstatus(3) slow", "TLE ×1|slow"},
		{0, "ok score(4)", "AC|score(4)"},
		{1, "wrong answer got score(4)", "WA|got score(4)"},
	} {
		if got := summary(Call{Protocol: problem.HydroTestlib}.Judge(Ending{Exit: c.code, Stderr: c.stderr})); got != c.want {
			t.Errorf("exit %d, %q: got %q, want %q", c.code, c.stderr, got, c.want)
		}
	}
}

func TestHydroScoresOnlyWhatKattisCheckersReject(t *testing.T) {
	call := Call{Protocol: problem.HydroKattis, Feedback: t.TempDir()}
	if err := os.WriteFile(filepath.Join(call.Feedback, "score.txt"), []byte("40"), 0o600); err != nil {
		t.Fatal(err)
	}
	for code, want := range map[int]string{icpcAccepted: "AC|", icpcWrong: "WA =40|"} {
		if got := summary(call.Judge(Ending{Exit: code, Stderr: ""})); got != want {
			t.Errorf("exit %d: got %q, want %q", code, got, want)
		}
	}
}

func TestICPCVerdicts(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		code  int
		files files
		want  string
	}{
		{42, nil, "AC|stderr"},
		{43, files{"judgemessage.txt": "too\nlong\n", "teammessage.txt": "no"}, "WA|too long"},
		{43, files{"judgemessage.txt": "", "teammessage.txt": "no"}, "WA|no"},
		{0, nil, "JE|exit code 0 is not an ICPC verdict (42 or 43): stderr"},
		{42, files{"score.txt": "12.5\n"}, "AC =12.5|stderr"},
		{42, files{"score_multiplier.txt": "0.5"}, "AC ×0.5|stderr"},
		{43, files{"score.txt": "0"}, "WA|stderr"},
		{43, files{"score.txt": "3"}, "JE|gave a score to an output that it rejected: stderr"},
		{42, files{"score.txt": "nan"}, `JE|score.txt does not hold one number: "nan"`},
		{42, files{"score.txt": "1", "score_multiplier.txt": "1"}, "JE|wrote both score.txt and score_multiplier.txt"},
		{42, files{"score_multiplier.txt": "2"}, "JE|score_multiplier.txt holds 2, which is not between 0 and 1"},
		{42, files{"nextpass.in": ""}, "JE|wrote nextpass.in, but multi-pass problems are not supported"},
	} {
		call := Call{Protocol: problem.ICPC, Feedback: t.TempDir()}
		for name, content := range c.files {
			if err := os.WriteFile(filepath.Join(call.Feedback, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got := summary(call.Judge(Ending{Exit: c.code, Stderr: "stderr"})); got != c.want {
			t.Errorf("exit %d, %q: got %q, want %q", c.code, c.files, got, c.want)
		}
	}
}

func TestFeedbackLinksAreNotFollowed(t *testing.T) {
	target := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(target, []byte("7"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"judgemessage.txt": "AC|", "score.txt": "JE|score.txt is not a regular file"} {
		call := Call{Protocol: problem.ICPC, Feedback: t.TempDir()}
		if err := os.Symlink(target, filepath.Join(call.Feedback, name)); err != nil {
			t.Fatal(err)
		}
		if got := summary(call.Judge(Ending{Exit: icpcAccepted, Stderr: ""})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
