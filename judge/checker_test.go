package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestCheckers(t *testing.T) {
	needs(t, "gcc", "python3")
	t.Parallel()
	s := newSite(t, okProblem+`
-- problems/p/testlib.py --
import sys
given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
assert given == ["1", "2"] and answer == ["ok"]
if output == ["half"]:
    print("points 0.5 nearly", file=sys.stderr)
    sys.exit(7)
print("saw", *output, file=sys.stderr)
sys.exit(0 if output == ["fine"] else 1)
-- problems/p/icpc.py --
import sys
output = sys.stdin.read().split()
print("saw", *output, file=open(sys.argv[3] + "judgemessage.txt", "w"))
sys.exit(42 if output == ["fine"] else 43)
`)
	specimens := []specimen{is(AC, "fine.c", `puts("fine");`), is(WA, "same.c", `puts("ok");`, "saw ok"), is(WA, "half.c", `puts("half");`)}
	if got := s.try(specimens, "--checker", "problems/p/testlib.py").solution("half.c").Score; got != 50 {
		t.Errorf("half the points is %v", got)
	}
	s.try(specimens, "--checker", "problems/p/icpc.py", "--protocol", "icpc")
}

func TestABrokenCheckerIsJE(t *testing.T) {
	needs(t, "gcc", "python3")
	for name, source := range map[string]string{
		"crashes.c": "int main() { abort(); }",
		"hangs.c":   "int main() { sleep(60); }",
		"broken.c":  "int main() { return return; }",
		"raises.py": "raise ValueError",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem)
			s.write(name, preambles[name[strings.Index(name, "."):]]+source)
			s.try([]specimen{is(JE, "a.c", `puts("ok");`, "checker "+name)}, "--checker", name, "--time-limit", "500ms").wantExit(2)
		})
	}
}

// guess is an interactor, for either protocol, that thinks before each reply.
const guess = `int main() {
	usleep(50000);
	for (int n, i = 0; i < 1000000; i++) {
		if (scanf("%%d", &n) != 1) { fputs("no guess\n", stderr); return %[2]d; }
		if (i < 3) usleep(20000);
		if (n < 0) { fputs("illegal\n", stderr); return %[2]d; }
		puts(n == 7 ? "yes" : "try again, and again, and again"); fflush(stdout);
		if (n == 7) return %[1]d;
	}
	return %[2]d;
}`

func TestInteraction(t *testing.T) {
	needs(t, "gcc")
	for protocol, codes := range map[string][2]int{"testlib": {0, 1}, "icpc": {42, 43}} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem+"- {name: two, input: 2}\n- {name: three, input: 3}\n")
			s.write("guess.c", preambles[".c"]+fmt.Sprintf(guess, codes[0], codes[1]))
			const illegal = `puts("1\n-1"); fflush(stdout);`
			flags := []string{"--interactor", "guess.c", "--protocol", protocol, "--time-limit", "300ms"}
			o := s.try([]specimen{
				is(AC, "right.c", `char s[99]; for (int i = 1; printf("%d\n", i), fflush(stdout), fgets(s, 99, stdin) && s[0] != 'y'; i++) {}`),
				is(WA, "illegal-spins.c", illegal+spin, "illegal", "> -1", "< try again"),
				is(WA, "illegal-crashes.c", illegal+"abort();", "illegal"),
				is(RE, "crashes.c", `puts("1"); fflush(stdout); abort();`, "SIGABRT"),
				is(RE, "right-crashes.c", `puts("7"); fflush(stdout); abort();`),
				is(WA, "quits.c", ``, "no guess"),
			}, flags...)
			o.wantCases("illegal-crashes.c", "WA WA WA")
			o.wantCases("crashes.c", "RE RE RE")
			s.try([]specimen{
				is(TLE, "never-flushes.c", `puts("7"); getchar();`, "wall clock", "flush"),
				is(TLE, "never-reads.c", `for (int i = 0; i < 900000; i++) puts("1"); fflush(stdout); sleep(30);`, "read every reply"),
			}, append(flags, "--case", "one", "p/never-flushes.c", "p/never-reads.c")...)
			s.wantNothingLeft()
		})
	}
}

func TestASlowInteractorCostsTheSolutionNothing(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("slow.c", preambles[".c"]+`int main() { while (clock() < 1.5 * CLOCKS_PER_SEC) {} puts("go"); fflush(stdout); return getchar() != 'o'; }`)
	s.try([]specimen{is(AC, "waits.c", `getchar(); puts("ok");`)}, "--interactor", "slow.c", "--time-limit", "100ms")
}

func TestABrokenInteractorIsJE(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("crashes.c", preambles[".c"]+"int main() { abort(); }")
	s.try([]specimen{is(JE, "waits.c", `getchar();`, "interactor crashes.c")}, "--interactor", "crashes.c").wantExit(2)
}
