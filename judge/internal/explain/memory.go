package explain

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// memory says whether static arrays, the stack or the heap passed the limit.
func (q inquiry) memory(ctx context.Context) (found findings) {
	crash, limit := q.failure.Crash, q.spec.Limits.Memory
	overflow := q.failure.Usage.StackOverflow || crash.Kind == build.StackOverflow
	if crash.Kind == build.OutOfMemory && crash.Place.Line > 0 {
		found.add(result.MemoryCause, crash.Place, "the heap: this asks for more memory than is left")
		return found
	}
	if !overflow && crash.Kind != build.OutOfMemory {
		if found = q.largeArrays(); len(found.causes) > 0 {
			return found
		}
	}
	stacks, err := q.trace(ctx, q.within(q.timeToRepeat()), false)
	if err != nil {
		found.couldNot("trace it", err)
	}
	s, placed := lastOwnStack(stacks)
	var at diag.Place
	if placed {
		at = placeOf(s.Frames[0])
	}
	function, recurses := recursingFunction(s)
	// Go doubles a stack by copying it.
	bigStack := overflow || problem.Size(s.Bytes) >= limit/4
	switch {
	case recurses && (bigStack || s.Bytes == 0 && crash.Kind != build.OutOfMemory):
		found.add(result.MemoryCause, at, "the stack: "+recursionIn(s, function))
	case bigStack && placed:
		found.add(result.MemoryCause, at, "the stack: the local variables of "+s.Frames[0].Function+", and of its callers")
	case bigStack:
		found.add(result.MemoryCause, at, "the stack")
	case placed && s.Fatal:
		found.add(result.MemoryCause, at, "the heap: this asks for more memory than is left")
	case placed:
		found.add(result.MemoryCause, at, "the heap: it was here when it passed the limit")
	case crash.Kind == build.OutOfMemory:
		found.add(result.MemoryCause, at, "the heap")
	}
	return found
}

// largeArrays names the largest, if together they could fill half of the limit.
func (q inquiry) largeArrays() (found findings) {
	variables := q.subject.Executable().Variables()
	var total problem.Size
	for _, v := range variables {
		total += problem.Size(v.Bytes)
	}
	if total < q.spec.Limits.Memory/2 {
		return found
	}
	for i, v := range variables {
		if size := problem.Size(v.Bytes); i == 0 || size >= total/10 {
			name := v.Name[strings.LastIndexByte(v.Name, ':')+1:]
			text := fmt.Sprintf("%s takes %v, and the limit is %v", name, size, q.spec.Limits.Memory)
			found.add(result.MemoryCause, q.declarationOf(name), text)
		}
	}
	return found
}

// declarationOf finds a line to quote for a variable of the program.
func (q inquiry) declarationOf(name string) diag.Place {
	for _, follower := range []string{`\s*\[`, `\s*[;,={:]`} {
		if at := q.firstLine(regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + follower).MatchString); at.Line > 0 {
			return at
		}
	}
	return diag.Place{}
}
