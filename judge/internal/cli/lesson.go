package cli

import (
	"io"
	"os"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// addTexts gives a lesson its statement and its sources, which results do not hold.
// It reads only what the loader finds of the problem here, and no path that a saved
// file names.
func (a *app) addTexts(lesson *result.Run) error {
	s, err := a.open(engine.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer s.close()
	var paths []string
	for _, part := range lesson.Parts {
		for _, solution := range part.Problems[0].Solutions {
			paths = append(paths, solution.Path)
		}
	}
	id := lesson.Problems[0].ID
	problems, _ := s.workspace.Load([]string{id}, load.Options{NoCases: true})
	if len(problems) == 0 || problems[0].Err != nil {
		problems, _ = s.workspace.Load(nil, load.Options{NoCases: true})
	}
	lesson.Sources = map[string]string{}
	for _, p := range problems {
		if p.ID == id && p.Statement != "" {
			lesson.Statement = readText(p.Statement)
		}
		for _, solution := range p.Solutions {
			for _, source := range solution.Sources {
				if slices.Contains(paths, s.engine.Relative(solution.Path)) {
					lesson.Sources[s.engine.Relative(source)] = readText(source)
				}
			}
		}
	}
	if len(lesson.Sources) == 0 {
		s.progress.Notice(diag.New(diag.PassedOver, "the sources of "+id+" are not here", "to include them, report from the folder in which it was judged"))
	}
	return nil
}

// readText is empty for a file that cannot be read.
func readText(path string) string {
	const most = 256 * problem.KiB
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	content, _ := io.ReadAll(io.LimitReader(text.Lines(f), int64(most)))
	return text.Valid(string(content))
}
