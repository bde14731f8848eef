// Loaded into a program, this records its stack at each tick of its CPU time, and
// as it crashes. All numbers are hexadecimal:
//
//	m BIAS START END PATH     a segment of code; the program's own has no path
//	s USED SPAN ADDRESS...    a sample; f for the crash
//
// USED is the room that the main thread's stack takes, and SPAN that of the frames listed.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { most_frames = 64 };

static int out;
static unsigned long stack_top, stack_limit;

struct walk {
	int count;
	unsigned long addresses[most_frames], inner, outer;
};

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *data) {
	struct walk *w = data;
	int interrupted = 0;
	unsigned long address = _Unwind_GetIPInfo(context, &interrupted);
	if (w->count == 0 && !interrupted) return _URC_NO_REASON; // the handler's own frames
	w->outer = _Unwind_GetCFA(context);
	if (w->count == 0) w->inner = w->outer;
	// A return address may already be on the next line.
	w->addresses[w->count++] = interrupted ? address : address - 1;
	return w->count < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void record(char kind, const struct walk *w) {
	char line[17 * (most_frames + 3)];
	unsigned long used = stack_top - w->inner;
	int n = sprintf(line, "%c %lx %lx", kind, used <= 2 * stack_limit ? used : 0, w->outer - w->inner);
	for (int i = 0; i < w->count; i++) n += sprintf(line + n, " %lx", w->addresses[i]);
	line[n++] = '\n';
	if (write(out, line, n) < 0) _exit(125);
}

static void sample(int number) {
	int saved = errno;
	struct walk w = {0};
	_Unwind_Backtrace(visit, &w);
	record('s', &w);
	errno = saved;
}

// On a damaged stack the walk itself faults, and what it had found is recorded.
static void crash(int number) {
	static struct walk w;
	static volatile int entered;
	if (!entered++) _Unwind_Backtrace(visit, &w);
	record('f', &w);
	signal(number, SIG_DFL);
	raise(number);
}

static int list_segments(struct dl_phdr_info *module, size_t size, void *data) {
	for (int i = 0; i < module->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
		unsigned long bias = module->dlpi_addr, start = bias + segment->p_vaddr;
		if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
			dprintf(out, "m %lx %lx %lx %s\n", bias, start, start + (unsigned long)segment->p_memsz, module->dlpi_name);
	}
	return 0;
}

__attribute__((constructor)) static void start(void) {
	unsetenv("LD_PRELOAD");
	out = open("judge-trace", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
	dl_iterate_phdr(list_segments, 0);
	struct rlimit limit;
	getrlimit(RLIMIT_STACK, &limit);
	stack_top = (unsigned long)__builtin_frame_address(0) + 65536, stack_limit = limit.rlim_cur;

	// The unwinder sets itself up at its first call, which a handler could not do safely.
	struct walk first = {0};
	_Unwind_Backtrace(visit, &first);
	static char spare[1 << 17];
	sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, 0);
	struct sigaction action = {.sa_handler = crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
	sigaddset(&action.sa_mask, SIGPROF);
	int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
	for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, 0);

	int waiting = getenv("JUDGE_TRACE_WAITING") != 0;
	sigaction(waiting ? SIGALRM : SIGPROF, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_ONSTACK | SA_RESTART}, 0);
	struct itimerval once = {{0, 0}, {0, 333000}}, often = {{0, 1000}, {0, 1000}};
	setitimer(waiting ? ITIMER_REAL : ITIMER_PROF, waiting ? &once : &often, 0);
}
