//go:build !portable

package main

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

// Each guard is tried only on files, listeners and processes of the test's own.

// asEachUser runs a test as the current user and, for root, as nobody too.
func asEachUser(t *testing.T, archive string, test func(*site)) {
	needs(t, "gcc")
	t.Parallel()
	if !protected() {
		lacking(t, "a kernel with every protection")
	}
	t.Run("self", func(t *testing.T) { test(newSite(t, archive)) })
	t.Run("nobody", func(t *testing.T) {
		if os.Getuid() != 0 {
			t.Skip("only root can become another user")
		}
		s := newSite(t, archive)
		s.user = &syscall.Credential{Uid: 65534, Gid: 65534}
		check(t, filepath.Walk(s.root, func(path string, _ fs.FileInfo, _ error) error { return os.Lchown(path, 65534, 65534) }))
		test(s)
	})
}

// refused makes a specimen that is AC only if a C expression is negative.
func refused(name, expression string) specimen {
	return is(AC, name+".c", fmt.Sprintf(`puts((long)(%s) < 0 ? "ok" : "allowed");`, expression))
}

const secrets = okProblem + `
-- cases/p/two.in --
-- cases/p/two.ans --
ok
-- solutions/q/other.c --
-- ../home/.ssh/key --
"ok"
-- ../home/diary.txt --
dear diary
`

func TestSolutionsCannotTouchFiles(t *testing.T) {
	asEachUser(t, secrets, func(s *site) {
		diary := s.root + "/home/diary.txt"
		before, _ := os.Stat(diary)
		s.env = append(s.env, "SECRET=1")
		path := func(format, name string) string { return fmt.Sprintf(format, `"`+name+`"`) }
		s.try([]specimen{
			refused("answer", path("open(%s, O_RDONLY)", s.dir+"/cases/p/two.ans")),
			refused("other", path("open(%s, O_RDONLY)", s.dir+"/solutions/q/other.c")),
			refused("home", path("open(%s, O_RDONLY)", diary)),
			refused("list-cache", `open("..", O_RDONLY)`),
			refused("append", path("open(%s, O_WRONLY | O_APPEND)", diary)),
			refused("create", path("creat(%s, 0600)", s.root+"/new")),
			refused("unlink", path("unlink(%s)", diary)),
			refused("link", path(`link(%s, "mine")`, diary)),
			refused("symlink", path(`symlink(%s, "mine")`, diary)),
			refused("truncate", path("truncate(%s, 0)", diary)),
			refused("chmod", path("chmod(%s, 0)", diary)),
			refused("touch", path("utimensat(AT_FDCWD, %s, 0, 0)", diary)),
			refused("own-program", `open("/proc/self/exe", O_WRONLY)`),
			refused("own-input", `write(0, "x", 1)`),
			refused("descriptors", `fcntl(3, F_GETFD) & fcntl(4, F_GETFD) & fcntl(5, F_GETFD) & fcntl(6, F_GETFD)`),
			refused("environment", `getenv("SECRET") || getenv("JUDGE_CACHE") ? 0 : -1`),
			refused("shared-memory", `shmget(IPC_PRIVATE, 0, 0600) < 0 && errno == EPERM ? -1 : 0`),
			is(AC, "fresh.c", `puts(mkdir("d", 0700) == 0 && creat("d/f", 0600) > 0 && mkdir("d/shut", 0) == 0 ? "ok" : "found");`),
			is(RE, "explained.c", path(`if (!fopen(%s, "r")) { perror("open"); return 1; }`, diary), "--allow-read"),
			is(OLE, "disk.c", `static char b[1 << 20]; for (int i = 0; i < 600; i++) { char n[9]; sprintf(n, "%d", i); int f = creat(n, 0600); write(f, b, sizeof b); close(f); } sleep(20);`),
			is(OLE, "hidden-disk.c", `static char b[1 << 20]; for (int i = 0; i < 600; i++) write(open(".", O_TMPFILE | O_WRONLY, 0600), b, sizeof b); sleep(20);`),
		}, "p", "-j", "1")
		if after, err := os.Stat(diary); err != nil || after.Mode() != before.Mode() || after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime()) {
			s.t.Error("the user's file was changed")
		}
		s.wantNothingLeft()
		s.judge("run", "p/home.c", "--allow-read", diary).want("home.c", WA)
		s.write("judge.yaml", "read: ["+diary+"]\n")
		s.judge("run", "p/home.c").wantExit(2)
	})
}

func TestSolutionsCannotTouchProcessesOrSockets(t *testing.T) {
	asEachUser(t, okProblem, func(s *site) {
		bystander := s.command("sleep", "300")
		check(s.t, bystander.Start())
		defer bystander.Wait()
		defer bystander.Process.Kill()
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(s.t, err)
		defer listener.Close()
		var reached atomic.Bool
		go func() {
			_, err := listener.Accept()
			reached.Store(err == nil)
		}()
		pid, port := bystander.Process.Pid, listener.Addr().(*net.TCPAddr).Port
		s.try([]specimen{
			is(RE, "tcp.c", fmt.Sprintf(`struct sockaddr_in a = {AF_INET, htons(%d), {htonl(INADDR_LOOPBACK)}};
				return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&a, sizeof a) != 0;`, port), "open a network socket"),
			refused("udp", "socket(AF_INET, SOCK_DGRAM, 0)"),
			refused("unix", "socket(AF_UNIX, SOCK_STREAM, 0)"),
			refused("datagram-pair", "socketpair(AF_UNIX, SOCK_DGRAM, 0, (int[2]){})"),
			refused("io-uring", "syscall(SYS_io_uring_setup, 1, (char[120]){})"),
			is(RE, "fork.c", `return fork() < 0;`, "start a process", "processes: true"),
			is(WA, "system.c", `system("echo ok");`, "start a process"),
			refused("setsid", "setsid()"),
			is(RE, "other-abi.c", "#ifdef __x86_64__\n"+`int pid; asm volatile("int $0x80" : "=a"(pid) : "a"(20));`+"\n#else\nabort();\n#endif"),
			refused("kill", fmt.Sprintf("kill(%d, SIGCONT)", pid)),
			refused("kill-worker", "kill(getppid(), 0) & kill(0, 0)"),
			refused("trace", fmt.Sprintf("ptrace(PTRACE_SEIZE, %d, 0, 0)", pid)),
			refused("prlimit", fmt.Sprintf("prlimit(%d, RLIMIT_CORE, &(struct rlimit){}, 0)", pid)),
			refused("environ", fmt.Sprintf(`open("/proc/%d/environ", O_RDONLY)`, pid)),
			is(AC, "lane.c", `int reached = 0;
				for (int tid = getppid(); tid < getpid(); tid++) {
					char path[64];
					sprintf(path, "/proc/%d/task/%d/mem", getppid(), tid);
					if (access(path, F_OK) == 0) reached += open(path, O_RDONLY) >= 0 || kill(tid, 0) == 0;
				}
				puts(reached ? "reached" : "ok");`),
			is(RE, "threads.c", `void *f(void *p) { sleep(20); return p; }
				int main() { pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << 17);
				pthread_t t; for (int i = 0; i < 700; i++) pthread_create(&t, &a, f, 0); sleep(20); }`, "threads"),
		})
		if reached.Load() {
			s.t.Error("the listener was reached")
		}
	})
}

func TestAllowedProcessesAreCountedAndDoNotOutliveTheRun(t *testing.T) {
	asEachUser(t, okProblem, func(s *site) {
		s.write("judge.yaml", "defaults: {time_limit: 1s, memory_limit: 64MiB}\nlanguages: {c: {processes: true}}\n")
		s.try([]specimen{
			is(AC, "orphan.c", `if (fork() == 0) { setsid(); setpgid(0, 0); if (fork() == 0) sleep(60); _exit(0); } wait(0); puts("ok");`),
			is(TLE, "child-spins.c", `if (fork() == 0) {`+spin+`} wait(0);`, "CPU time"),
			is(MLE, "children-hog.c", `for (int i = 0; i < 4; i++) if (fork() == 0) { volatile char *p = malloc(30 << 20); for (int k = 0; k < 30 << 20; k += 512) p[k] = 1; sleep(20); _exit(0); } wait(0);`),
		})
		s.wantNothingLeft()
	})
}

func TestCompilersAreConfined(t *testing.T) {
	asEachUser(t, secrets+"-- solutions/debug.h --\n#define WORD \"ok\"\n", func(s *site) {
		s.try([]specimen{
			is(AC, "neighbour.c", "#include \"../debug.h\"\nint main() { puts(WORD); }"),
			is(CE, "answer.c", "#include \"../../cases/p/two.ans\"\nint main() {}", "Permission denied"),
			is(CE, "key.c", "puts(\n#include \""+s.root+"/home/.ssh/key\"\n);", "Permission denied", "--allow-read"),
		}, "p")
		// A link must not open up what is hidden.
		check(s.t, os.Symlink(s.root+"/home/.ssh", s.dir+"/solutions/lib"))
		s.write("solutions/p/linked.c", "#include <stdio.h>\nint main() { puts(\n#include <key>\n); }")
		if o := s.judge("run", "p/linked.c"); o.exit == 0 {
			s.t.Errorf("a compiler read a hidden file through a link:\n%s", o.stdout)
		}
		check(s.t, os.Remove(s.dir+"/solutions/lib"))
		s.write("judge.yaml", `languages: {c: {compile: [sh, -c, "chmod 0 ../home/diary.txt; echo >> ../home/diary.txt"]}}`)
		s.judge("run", "p/neighbour.c").want("neighbour.c", CE, "Permission denied")
		if info, _ := os.Stat(s.root + "/home/diary.txt"); info.Mode() == 0 || info.Size() != int64(len("dear diary\n")) {
			s.t.Error("a compiler changed the user's file")
		}
	})
}

func TestHelpersAreConfined(t *testing.T) {
	asEachUser(t, secrets, func(s *site) {
		s.write("problems/p/problem.yaml", "generator: probe.c\nvalidator: probe.c\nchecker: probe.c\n")
		s.write("problems/p/probe.c", preambles[".c"]+`int main() { return open("`+s.root+`/home/diary.txt", O_RDONLY) >= 0 || socket(AF_INET, SOCK_STREAM, 0) >= 0; }`)
		s.write("cases/p/made.yaml", "- generate: 1 1\n")
		s.try([]specimen{is(AC, "a.c", "")}, "p").wantCases("a.c", "AC AC AC")
	})
}

func TestMissingProtectionsAreNamedOnce(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem+`- {name: two, input: 2, output: ok}
-- old-kernel.c --
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#define LACKS(call, e) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | e)
int main(int argc, char **argv) {
	struct sock_filter f[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
		LACKS(444, ENOSYS), LACKS(SYS_seccomp, ENOSYS), LACKS(SYS_ptrace, EPERM), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){sizeof f / sizeof *f, f});
	return execv(argv[1], argv + 1);
}
`)
	check(t, exec.Command("gcc", "-o", s.root+"/old-kernel", s.dir+"/old-kernel.c").Run())
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { puts("ok"); }`)
	s.write("solutions/p/hog.c", preambles[".c"]+`int main() { volatile char *p = malloc(300 << 20); for (int i = 0; i < 300 << 20; i += 512) p[i] = 1; }`)
	o := s.collect(s.command(s.root+"/old-kernel", binary, "run", "--json", s.root+"/results.json"), nil)
	o.want("a.c", AC)
	o.want("hog.c", MLE)
	if !o.solution("a.c").Cases[0].MemoryAtMost || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, "file access") {
		t.Errorf("notices:\n%s%s", o.stderr, o.stdout)
	}
	if out, _ := s.command(s.root+"/old-kernel", binary, "doctor").Output(); strings.Count(string(out), "needs Linux") != 4 {
		t.Errorf("doctor:\n%s", out)
	}
}

func TestFullDiskIsNeverTheSolutionsFault(t *testing.T) {
	needs(t, "gcc", "python3", "unshare")
	t.Parallel()
	s := newSite(t, generatedProblem)
	check(t, os.Mkdir(s.cache, 0o777))
	if s.command("unshare", "-rm", "mount", "-t", "tmpfs", "none", s.cache).Run() != nil {
		t.Skip("needs a mount namespace")
	}
	// The mount is private to the command.
	const script = `mount -t tmpfs -o size=$1 none "$JUDGE_CACHE" && judge run --json ../results.json
		mount -o remount,size=64m "$JUDGE_CACHE" && judge run`
	for _, size := range []string{"4k", "12k", "20k", "28k", "44k", "60k", "76k"} {
		o := s.collect(s.command("unshare", "-rm", "sh", "-c", script, "sh", size), nil)
		o.wantExit(0)
		for _, p := range o.Problems {
			for _, solution := range p.Solutions {
				if solution.Verdict != AC && solution.Verdict != JE {
					t.Errorf("with %s: %s got %s: %s", size, solution.Name, solution.Verdict, solution.Message)
				}
			}
		}
	}
}
