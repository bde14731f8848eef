package result

import (
	"fmt"
	"strings"
)

// checkShards wants each shard of one plan, once and complete. The run at
// model is a shard.
func checkShards(runs []*Run, names []string, model int) error {
	plan := runs[model].Shard
	holder := map[int]string{}
	for i, r := range runs {
		s := r.Shard
		switch {
		case s == nil:
			return fmt.Errorf("%s is not a shard, but %s is; give the shards of one run, and nothing else", names[i], names[model])
		case s.Index < 1 || s.Index > s.Count:
			return fmt.Errorf("%s claims to be shard %d/%d, which cannot exist", names[i], s.Index, s.Count)
		case s.Count != plan.Count:
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d; give the shards of one run", names[i], s.Count, names[model], plan.Count)
		case s.Plan != plan.Plan || r.Judge != runs[model].Judge:
			return fmt.Errorf("%s and %s are shards of different runs; run every shard with the same judge, files and flags", names[i], names[model])
		case r.Interrupted:
			return fmt.Errorf("%s: shard %d/%d was interrupted; run it again", names[i], s.Index, s.Count)
		}
		if other, ok := holder[s.Index]; ok {
			return fmt.Errorf("%s and %s are both shard %d/%d; give each shard once", other, names[i], s.Index, s.Count)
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
		return fmt.Errorf("shard %s is missing; run it, and give its file too", list)
	case n > listed:
		list += fmt.Sprintf(" and %d more", n-listed)
	}
	return fmt.Errorf("shards %s are missing; run them, and give their files too", list)
}
