package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

// crash takes the first of these that names a line: the runtime's own report, a
// checked build's, and the stack at which a traced run dies.
func (q inquiry) crash(ctx context.Context) (found findings) {
	crash, usage := q.failure.Crash, q.failure.Usage
	overflow := crash.Kind == build.StackOverflow || usage.StackOverflow
	switch {
	case crash.Place.Line > 0 && overflow && crash.Function != "":
		found.add(result.CrashCause, crash.Place, recursion(crash.Function, crash.Depth, !crash.DepthAtLeast))
		return found
	case crash.Place.Line > 0 && !overflow:
		found.add(result.CrashCause, crash.Place, crash.Summary)
		return found
	case !overflow && q.subject.Executable().Has(build.Checked):
		checked := q.runChecked(ctx, build.Checked)
		if found = checked.findings; checked.diedOfIt {
			// What it died of leads.
			last := len(found.causes) - 1
			found.causes[last].Kind = result.CrashCause
			found.causes = slices.Concat(found.causes[last:], found.causes[:last])
			return found
		}
	}
	// A program that chooses its exit status leaves no stack.
	if usage.Signal == "" && !overflow {
		return found
	}
	stacks, err := q.trace(ctx, q.within(q.timeToRepeat()), false)
	if err != nil {
		found.couldNot("trace it", err)
	}
	s, placed := lastOwnStack(stacks)
	function, recurses := recursingFunction(s)
	var died findings
	switch {
	case placed && overflow && recurses:
		died.add(result.CrashCause, placeOf(s.Frames[0]), recursionIn(s, function))
	case placed && s.Fatal && overflow:
		died.add(result.CrashCause, placeOf(s.Frames[0]), "the local variables of "+s.Frames[0].Function+" do not fit on the stack; make its arrays global")
	case placed && s.Fatal:
		died.add(result.CrashCause, placeOf(s.Frames[0]), cmp.Or(crash.Summary, describeSignal(usage)))
	case crash.Place.Line > 0:
		died.add(result.CrashCause, crash.Place, crash.Summary)
	}
	died.merge(found)
	return died
}

func describeSignal(u sandbox.Usage) string {
	if u.Signal == sandbox.SIGFPE {
		return "divides by zero"
	}
	return "dies here, of " + u.Ending()
}

// recursingFunction returns the function that takes up most of a deep stack.
func recursingFunction(s build.Stack) (function string, recurses bool) {
	const leastCalls = 15
	calls := map[string]int{}
	for _, f := range s.Frames {
		if f.File == "" {
			continue
		}
		if calls[f.Function]++; calls[f.Function] > calls[function] {
			function = f.Function
		}
	}
	return function, calls[function] >= leastCalls
}

func recursionIn(s build.Stack, function string) string {
	if s.Depth == 0 {
		return recursion(function, 0, false)
	}
	own := slices.DeleteFunc(slices.Clone(s.Frames), func(f build.Frame) bool { return f.File == "" })
	return recursion(function, s.Depth*len(own)/len(s.Frames), true)
}

// recursion takes a depth of zero if that is unknown. Unless whole is set, it is a
// lower bound.
func recursion(function string, depth int, whole bool) string {
	switch {
	case depth == 0:
		return "recursion in " + function + " fills the stack"
	case !whole:
		return fmt.Sprintf("recursion in %s, over %s calls deep", function, roughly(depth))
	}
	return fmt.Sprintf("recursion in %s, about %s calls deep", function, roughly(depth))
}

// roughly keeps two digits, and groups the thousands.
func roughly(n int) string {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	digits := fmt.Sprint((n + unit/2) / unit * unit)
	var groups []string
	for ; len(digits) > 3; digits = digits[:len(digits)-3] {
		groups = slices.Insert(groups, 0, digits[len(digits)-3:])
	}
	return strings.Join(slices.Insert(groups, 0, digits), ",")
}
