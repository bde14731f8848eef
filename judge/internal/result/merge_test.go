package result

import (
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/diag"
)

var fileNames = []string{"a.json", "b.json", "c.json", "d.json"}

func wholeRun() *Run {
	return runOf("p/z 1:AC 2:AC", "p/y 1:WA! 2:AC", "p/x CE!", "p/w 1:AC 2:TLE", "broken", "q/v 1:AC")
}

// split deals the solutions in turn.
func split(count int) []*Run {
	var shards []*Run
	for i := range count {
		r, turn := wholeRun(), 0
		r.Shard = &Shard{Index: i + 1, Count: count, Plan: "plan"}
		for k, p := range r.Problems {
			r.Problems[k].Solutions = nil
			for position, s := range p.Solutions {
				if s.Position, turn = position+1, turn+1; turn%count == i {
					r.Problems[k].Solutions = append(r.Problems[k].Solutions, s)
				}
			}
		}
		shards = append(shards, r)
	}
	return shards
}

func wantMerged(t *testing.T, runs []*Run, want *Run) {
	t.Helper()
	first := written(t, runs[0])
	got, err := Merge(runs, fileNames)
	if err != nil {
		t.Fatal(err)
	}
	if written(t, got) != written(t, want) {
		t.Errorf("got %s\nwant %s", written(t, got), written(t, want))
	}
	if written(t, runs[0]) != first {
		t.Error("merging changed a run")
	}
}

func TestShardsMergeIntoTheSingleRun(t *testing.T) {
	for count := 1; count <= 4; count++ {
		shards := split(count)
		slices.Reverse(shards)
		wantMerged(t, shards, wholeRun())
	}
}

func TestMergeKeepsWhatOneShardKnows(t *testing.T) {
	shards, want := split(2), wholeRun()
	shards[1].Problems[2].TimeLimit, want.Problems[2].TimeLimit = 3000, 3000
	shards[1].Problems[0].Error, want.Problems[0].Error = "no checker", "no checker"
	gone, fixed := Change{Kind: Gone, Problem: "r"}, Change{Kind: Fixed, Problem: "q"}
	// The first shard has not seen that p is broken.
	shards[0].Changes = &Changes{List: []Change{{Kind: Fixed, Problem: "p"}, gone}}
	shards[1].Changes, want.Changes = &Changes{List: []Change{fixed, gone}}, &Changes{List: []Change{fixed, gone}}
	wantMerged(t, shards, want)
}

func TestSeparateRunsMerge(t *testing.T) {
	wantMerged(t, []*Run{runOf("p/b 1:AC"), runOf("q/a 1:AC", "p/a 2:WA! 1:AC")},
		runOf("p/b 1:AC 2:SKIPPED", "p/a 1:AC 2:WA!", "q/a 1:AC"))
}

func TestMergeRefusesByName(t *testing.T) {
	second := func(change func(*Run)) []*Run {
		shards := split(2)
		change(shards[1])
		return shards
	}
	for want, runs := range map[string][]*Run{
		"shard 3/3 is missing":                           split(3)[:2],
		"shards 1/3, 2/3 are missing":                    split(3)[2:],
		"a.json and c.json are both shard 1/2":           append(split(2), split(2)[0]),
		"b.json and a.json are shards of different runs": second(func(r *Run) { r.Shard.Plan = "other" }),
		"b.json is one of 3 shards":                      second(func(r *Run) { r.Shard.Count = 3 }),
		"b.json claims to be shard 9/2":                  second(func(r *Run) { r.Shard.Index = 9 }),
		"b.json: shard 2/2 was interrupted":              second(func(r *Run) { r.Interrupted = true }),
		"b.json is not a shard":                          second(func(r *Run) { r.Shard = nil }),
		"b.json is from judge grade":                     second(func(r *Run) { r.Command = "grade" }),
		"only one of b.json and a.json":                  second(func(r *Run) { r.Changes = &Changes{} }),
		`a.json and b.json both hold "p/z"`:              {wholeRun(), wholeRun()},
		"b.json cannot be joined":                        {wholeRun(), {Command: "scale"}},
	} {
		if _, err := Merge(runs, fileNames); !diag.Is(err, diag.BadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALessonHasOneProblemInItsOwnOrder(t *testing.T) {
	about := func(command, id string) *Run { return &Run{Command: command, Problems: []Problem{{ID: id}}} }
	lesson, err := Merge([]*Run{about("scale", "p"), wholeRun(), about("compare", "p")}, fileNames)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, part := range lesson.Parts {
		for _, p := range part.Problems {
			got = append(got, part.Command+" "+p.ID)
		}
	}
	if want := []string{"run p", "compare p", "scale p"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for want, runs := range map[string][]*Run{
		"b.json is about q, but a.json is about p": {about("scale", "p"), about("limits", "q")},
		"a.json has nothing on other":              {wholeRun(), about("limits", "other")},
	} {
		if _, err := Merge(runs, fileNames); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
