package engine

import (
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
)

const (
	// wholeOutputs bounds the outputs that one command saves whole.
	wholeOutputs = 256 * problem.MiB
	// outputStart is what is saved of the others, and of any that a limit cut short.
	outputStart = 256 * problem.KiB
)

// A textSaver keeps the texts of failures in the cache, for people to open.
type textSaver struct {
	cache *cache.Cache
	saved atomic.Int64
}

// textPaths says where a run's texts are. A path is empty for one that is not kept.
type textPaths struct{ input, output, answer string }

// save replaces the texts that were last saved under the name.
func (t *textSaver) save(name []string, spec *judging.RunSpec, o *judging.Outcome) (paths textPaths) {
	const whole, start = "output.txt", "output-start.txt"
	size, file, stale := o.Output.Size, whole, start
	if size > outputStart && (!o.Usage.OK() || problem.Size(t.saved.Add(int64(size))) > wholeOutputs) {
		size, file, stale = outputStart, start, whole
	}
	dir := t.cache.Unmanaged("case-"+string(cache.Sum(name...)[:12]), size+16*problem.KiB)
	if os.MkdirAll(dir, 0o700) != nil {
		return paths
	}
	os.Remove(filepath.Join(dir, stale))
	if path := filepath.Join(dir, file); spec.Interactor == nil || o.Difference != nil {
		if fsys.Save(path, io.LimitReader(o.Output.Reader(), int64(size))) == nil {
			paths.output = path
		}
	}
	paths.input = locate(spec.Input, filepath.Join(dir, "input.txt"))
	paths.answer = locate(spec.Answer, filepath.Join(dir, "answer.txt"))
	return paths
}

// locate returns the file that holds the data, having saved it at spare if there is none.
func locate(data *casedata.Data, spare string) string {
	switch {
	case data == nil:
		return ""
	case data.Origin != "":
		return data.Origin
	case data.Save(spare) != nil:
		return ""
	}
	return spare
}
