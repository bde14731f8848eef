package result

import "encoding/json"

// Counts holds the sums of a solution's @count lines, by name.
type Counts map[string]int64

// MarshalJSON writes no counters as {}, so that scripts need no null check.
func (c Counts) MarshalJSON() ([]byte, error) {
	if len(c) == 0 {
		return []byte("{}"), nil
	}
	return json.Marshal(map[string]int64(c))
}
