package result

import (
	"fmt"
	"strings"

	"batchjudge/judge/internal/diag"
)

// refusal is the error for files that cannot be merged.
func refusal(fix, format string, args ...any) error {
	return diag.New(diag.BadInput, fmt.Sprintf(format, args...), fix)
}

// checkShards wants each shard of one plan, once and complete. The run at
// model is a shard.
func checkShards(runs []*Run, names []string, model int) error {
	const giveOneRun = "Give the shards of one run, and nothing else"
	plan := runs[model].Shard
	holder := map[int]string{}
	for i, r := range runs {
		s := r.Shard
		switch {
		case s == nil:
			return refusal(giveOneRun, "%s is not a shard, but %s is", names[i], names[model])
		case s.Index < 1 || s.Index > s.Count:
			return refusal(giveResults, "%s claims to be shard %d/%d, which cannot exist", names[i], s.Index, s.Count)
		case s.Count != plan.Count:
			return refusal(giveOneRun, "%s is one of %d shards, but %s is one of %d",
				names[i], s.Count, names[model], plan.Count)
		case s.Plan != plan.Plan || r.Judge != runs[model].Judge:
			return refusal("Run every shard with the same judge, files and flags",
				"%s and %s are shards of different runs", names[i], names[model])
		case r.Interrupted:
			return refusal("Run it again", "%s: shard %d/%d was interrupted", names[i], s.Index, s.Count)
		}
		if other, ok := holder[s.Index]; ok {
			return refusal("Give each shard once", "%s and %s are both shard %d/%d", other, names[i], s.Index, s.Count)
		}
		holder[s.Index] = names[i]
	}
	return missingShards(holder, plan.Count)
}

func missingShards(holder map[int]string, count int) error {
	const listed = 10
	var missing []string
	for i := 1; i <= count && len(missing) < listed; i++ {
		if _, ok := holder[i]; !ok {
			missing = append(missing, fmt.Sprintf("%d/%d", i, count))
		}
	}
	list := strings.Join(missing, ", ")
	switch n := count - len(holder); {
	case n == 0:
		return nil
	case n == 1:
		return refusal("Run it, and give its file too", "shard %s is missing", list)
	case n > listed:
		list += fmt.Sprintf(" and %d more", n-listed)
	}
	return refusal("Run them, and give their files too", "shards %s are missing", list)
}
