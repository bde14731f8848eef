package explain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

const (
	// A slow run is sampled for sampleTime, beside the time to start and to read its input.
	sampleTime     = 500 * time.Millisecond
	readTimePerMiB = 50 * time.Millisecond
	// leastShare is that of a line worth naming after the first.
	leastShare = 0.1
	// flood is what a program can write to stderr, a line at a time, in a tenth of a second.
	flood = 512 * problem.KiB
	// smallInput is read in a small part of sampleTime, however slowly.
	smallInput = 64 * problem.KiB
)

// slowness names the lines that take the time of a run that did not end.
func (q inquiry) slowness(ctx context.Context) (found findings) {
	usage := q.failure.Usage
	if usage.Exceeded == sandbox.WallLimit && usage.CPU < q.spec.Limits.Time/2 {
		return q.waiting(ctx)
	}
	cpu := sampleTime + 4*q.subject.Source().Language.StartUp + readTimePerMiB*time.Duration(q.spec.Input.Size/problem.MiB)
	stacks, err := q.trace(ctx, q.within(cpu), false)
	if err != nil {
		found.couldNot("sample it", err)
	}
	lines := slices.DeleteFunc(hotLines(stacks), func(l result.HotLine) bool { return l.Path == "" })
	var hottest diag.Place
	if len(lines) > 0 {
		hottest = diag.Place{File: lines[0].Path, Line: lines[0].Line}
	}
	switch {
	case q.result.Verdict == problem.OLE:
		if len(lines) > 0 {
			found.add(result.IOCause, hottest, "it is here for most of the time while the output grows")
		}
		return found
	case usage.StderrSize > flood*problem.Size(max(1, usage.CPU.Seconds())):
		found.add(result.IOCause, hottest, fmt.Sprintf("it wrote %v to stderr, and that takes time too; remove the debugging output", usage.StderrSize))
		lines = lines[min(1, len(lines)):]
	case q.spec.Interactor == nil && q.spec.Input.Size < smallInput && len(lines) > 0 && shareReading(stacks) > 0.5:
		found.add(result.IOCause, hottest, "it keeps waiting for input after the input has ended; check what each read returns")
		return found
	}
	for _, l := range lines {
		if l.Share < leastShare && len(found.causes) > 0 {
			break
		}
		text := fmt.Sprintf("takes %.0f%% of the time", 100*l.Share)
		if l.Calls != "" {
			text += ", mostly in " + l.Calls
		}
		found.add(result.HotCause, diag.Place{File: l.Path, Line: l.Line}, text)
	}
	return found
}

// waiting names the line at which a run stood idle.
func (q inquiry) waiting(ctx context.Context) (found findings) {
	// The wall limit is then a little over a second.
	stacks, err := q.trace(ctx, q.within(20*time.Millisecond+2*q.subject.Source().Language.StartUp), true)
	if err != nil {
		found.couldNot("trace it", err)
	}
	var at diag.Place
	if s, placed := lastOwnStack(stacks); placed {
		at = placeOf(s.Frames[0])
	}
	if q.spec.Interactor != nil {
		found.add(result.IOCause, at, "it was waiting for input, and so was the interactor; flush after each line, and read every reply")
	} else {
		found.add(result.IOCause, at, "it was asleep or waiting, not computing")
	}
	return found
}

var readsInput = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`scanf|getc|fgets|^fread|^read$|istream|operator>>|getline|Scan|[rR]ead_?([lL]ine|Byte|String)`)
})

// shareReading is that of the samples which are in a library's input functions.
func shareReading(stacks []build.Stack) float64 {
	reading := 0
	for _, s := range stacks {
		library := s.Frames[:max(0, ownFrame(s))]
		if slices.ContainsFunc(library, func(f build.Frame) bool { return readsInput().MatchString(f.Function) }) {
			reading++
		}
	}
	return float64(reading) / float64(len(stacks))
}

// hotLines gives each sample to the innermost of the user's own lines in it, and
// returns the lines by falling share. Their paths are absolute.
func hotLines(stacks []build.Stack) (lines []result.HotLine) {
	// calls counts a line's samples by the library's function that it was in, or "".
	calls := map[build.Frame]map[string]int{}
	total := 0
	for _, s := range stacks {
		var own build.Frame
		var callee string
		switch i := ownFrame(s); {
		case s.Fatal || len(s.Frames) == 0:
			continue
		case i < 0:
			callee = s.Frames[len(s.Frames)-1].Function
		case i > 0:
			own, callee = s.Frames[i], s.Frames[i-1].Function
		default:
			own = s.Frames[0]
		}
		if calls[own] == nil {
			calls[own] = map[string]int{}
		}
		calls[own][callee]++
		total++
	}
	for own, counts := range calls {
		line := result.HotLine{Path: own.File, Line: own.Line, Function: own.Function}
		for n := range maps.Values(counts) {
			line.Samples += n
		}
		for callee, n := range counts {
			if 2*n > line.Samples {
				line.Calls = callee
			}
		}
		line.Share = float64(line.Samples) / float64(total)
		lines = append(lines, line)
	}
	slices.SortFunc(lines, func(a, b result.HotLine) int {
		return cmp.Or(b.Samples-a.Samples, cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Function, b.Function))
	})
	return lines
}
