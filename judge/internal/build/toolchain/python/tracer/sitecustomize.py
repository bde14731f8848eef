# Python imports this before the program. It records the stack at each tick of CPU time.
import atexit, faulthandler, os, signal, sys

out = open("judge-trace", "a", buffering=1)
waiting = "JUDGE_TRACE_WAITING" in os.environ
timer, number = (signal.ITIMER_REAL, signal.SIGALRM) if waiting else (signal.ITIMER_PROF, signal.SIGPROF)


def record(_, frame):
    lines = ["Stack\n"]
    while frame and len(lines) <= 64:
        lines.append('  File "%s", line %d in %s\n' % (frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name))
        frame = frame.f_back
    out.write("".join(lines))


# A handler in Python runs only at the next loop or call, which may be on another line.
# That of faulthandler runs at once, but under PyPy it knows no lines.
if sys.implementation.name == "cpython":
    faulthandler.register(number, out, all_threads=False)
else:
    signal.signal(number, record)
signal.setitimer(timer, *((0.333, 0) if waiting else (0.001, 0.001)))
atexit.register(signal.setitimer, timer, 0)
