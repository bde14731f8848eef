package result

import (
	"testing"

	"batchjudge/judge/internal/problem"
)

func TestFirstErrorSkipsWhatLeadsUpToIt(t *testing.T) {
	for _, test := range []struct {
		path, before, want, after string
		line                      int
	}{
		{"d/a.c", "a.c: In function 'main':\na.c:1:2: warning: unused\n", "a.c:4:13: error: 'x' undeclared", "\na.c:9:1: error: x", 4},
		{"a.c", "ld: a.o: in function `main':\n", "a.c:(.text+0x7): undefined reference to `f'", "\ncollect2: error: ld", 0},
		{"a.py", "File \"a.py\", line 1\n    print(\n", "SyntaxError: '(' was never closed", "", 0},
		{"a.go", "# command-line-arguments\n", "./a.go:3:1: undefined: x", "\n./a.go:4:1: undefined: y", 3},
		{"a.rs", "warning: unused\n", "error[E0425]: cannot find value", "\n --> a.rs:2:5\nerror: aborting", 2},
	} {
		s := Solution{Verdict: problem.CE, Path: test.path, Message: test.before + test.want + test.after}
		if got, want := s.FirstError(), (SourceError{test.want, test.line}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
