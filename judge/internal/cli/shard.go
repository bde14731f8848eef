package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"batchjudge/judge/internal/regress"
)

// A shardValue is the --shard flag.
type shardValue regress.Shard

const maxShards = 100000

func addShardFlag(f *pflag.FlagSet, shard *regress.Shard) {
	f.Var((*shardValue)(shard), "shard", "judge only part `I/N` of the work, for judge report to merge")
}

func (s *shardValue) Type() string { return "I/N" }

func (s *shardValue) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s *shardValue) Set(value string) error {
	index, count, _ := strings.Cut(value, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count || s.Count > maxShards {
		return errors.New("write I/N with I from 1 to N, such as 2/4")
	}
	return nil
}
