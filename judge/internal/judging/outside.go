package judging

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

var errCacheLost = diag.New(diag.Machine, "the program was deleted from the cache while in use", "run again")

// outsideCause returns what, beside the solution, may have made it fail.
func outsideCause(r sandbox.Runner, spec *RunSpec, o *Outcome) error {
	dir, err := r.Dir()
	switch {
	case o.Usage.Hindrance != "":
		return hindered("it", o.Usage)
	case err != nil || !fsys.IsDir(dir) || !spec.Solution.executable.Intact():
		return errCacheLost
	case fsys.IsFull(dir) && (spec.Files != problem.Files{} || hasEntries(dir)):
		return diag.New(diag.Machine, "the disk that holds the cache is full", "")
	}
	for _, data := range []*casedata.Data{spec.Input, spec.Answer} {
		if looksLikeUTF16(data) {
			at := diag.Place{File: filepath.Base(data.Origin)}
			return diag.Diagnostic{Kind: diag.BadInput, Place: at, Cause: "seems to be UTF-16 without a byte order mark", Fix: "save it as UTF-8"}
		}
	}
	return nil
}

// hindered is the fault of a program that an inherited limit may have stopped.
func hindered(who string, u sandbox.Usage) error {
	cause := fmt.Sprintf("%s may have failed only because the judge inherited %s", who, u.Hindrance)
	if !u.OK() && u.Exceeded == sandbox.NoLimit {
		cause = u.Ending() + ", but " + cause
	}
	return diag.New(diag.Machine, cause, "run it from a shell without that limit")
}

func hasEntries(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) > 0
}

func looksLikeUTF16(data *casedata.Data) (looks bool) {
	if data == nil || data.Origin == "" || data.Raw {
		return false
	}
	data.Read(func(r io.Reader) error {
		head := make([]byte, 256)
		n, _ := io.ReadFull(r, head)
		looks = text.LooksLikeUTF16(head[:n])
		return nil
	})
	return looks
}
