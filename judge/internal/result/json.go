package result

import (
	"errors"
	"io"
)

func (r *Run) WriteJSON(w io.Writer) error            { return errors.ErrUnsupported }
func ReadJSON(r io.Reader) (*Run, error)              { return nil, errors.ErrUnsupported }
func Merge(runs []*Run, names []string) (*Run, error) { return nil, errors.ErrUnsupported }
func Compare(before, now *Run, selected func(problem, solution, kase string) bool) []Change {
	return nil
}
func Deal(weights []int, count int) []int { return nil }
func (r *Run) ExitCode() int              { return 2 }
