package sandbox

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestStderrGivesTheSameInChunksOfAnySize(t *testing.T) {
	stream := "@count a 1\nx @count a 10\n@count b -2\r\n" + strings.Repeat("noise @ noise\n", 9000) +
		"@count a 2 3\n@count a x\n" + strings.Repeat("y", 300) + "@count a 100\n@count a " + strings.Repeat(" ", 300) + "5\n@count a 4"
	for _, size := range []int{1, 2, 7, 64, 4096, len(stream)} {
		var log StderrLog
		for chunk := range slices.Chunk([]byte(stream), size) {
			log.Add(chunk)
		}
		text, counts := log.Finish()
		if !maps.Equal(counts, map[string]int64{"a": 5, "b": -2}) {
			t.Errorf("chunks of %d: counts %v", size, counts)
		}
		if !strings.HasPrefix(text, stream[:stderrKept]) || !strings.HasSuffix(text, stream[len(stream)-stderrKept:]) || len(text) > 2*stderrKept+50 {
			t.Errorf("chunks of %d: the wrong %d bytes were kept", size, len(text))
		}
	}
}
