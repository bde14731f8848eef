package diag

import (
	"errors"
	"io/fs"
	"os"
)

// Mistake is the error for a user's file, argument or flag, by that name.
func Mistake(name, cause, fix string) error {
	return List{{Kind: BadInput, File: name, Cause: cause, Fix: fix}}
}

// FileError is for a user's file that could not be read or written. It calls
// the file by name, in place of the system call and the path in err.
func FileError(name string, err error, fix string) Diagnostic {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return Diagnostic{Kind: BadInput, File: name, Cause: err.Error(), Fix: fix}
}
