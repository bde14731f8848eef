package export

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
)

// A pack is a package that is yet to be saved.
type pack struct {
	files []file
	// taken holds the names that unique has given, in lower case.
	taken     map[string]bool
	solutions int
	// unheld names what the format cannot hold.
	unheld  []string
	notices diag.List
}

// A file has the content of the one at path or, if that is empty, its data.
type file struct {
	name, path string
	data       *casedata.Data
	executable bool
}

func (f file) read(use func(io.Reader) error) error {
	if f.path == "" {
		return f.data.Read(use)
	}
	original, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer original.Close()
	return use(original)
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func (p *pack) add(name string, data *casedata.Data) {
	p.files = append(p.files, file{name: name, data: data})
}

func (p *pack) addScript(name, body string) {
	p.files = append(p.files, file{name: name, data: casedata.Of("#!/bin/sh\n" + body), executable: true})
}

func (p *pack) addCopy(name, path string) {
	info, err := os.Stat(path)
	p.files = append(p.files, file{name: name, path: path, executable: err == nil && info.Mode()&0o100 != 0})
}

func addYAML[T any](p *pack, name string, value T) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.Encode(value) // the types are plain ones of our own
	p.add(name, casedata.Of(text.String()))
}

// unique numbers a name that is taken, even on a system that ignores letter case.
func (p *pack) unique(stem, extension string) string {
	name := stem + extension
	for n := 2; p.taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
	p.taken[strings.ToLower(name)] = true
	return name
}

func (p *pack) refuse(what string) {
	if !slices.Contains(p.unheld, what) {
		p.unheld = append(p.unheld, what)
	}
}

func (p *pack) notice(format string, args ...any) {
	d := diag.New(diag.PassedOver, fmt.Sprintf(format, args...), "")
	if !slices.ContainsFunc(p.notices, func(other diag.Diagnostic) bool { return other.Cause == d.Cause }) {
		p.notices = append(p.notices, d)
	}
}

const chooseAnother = "Name a folder or a zip file that does not exist yet"

func checkIsFree(dest string) error {
	if _, err := os.Lstat(dest); err == nil {
		return diag.Diagnostic{Kind: diag.BadInput, File: dest, Cause: "exists, and export never writes over anything", Fix: chooseAnother}
	}
	return nil
}

// save leaves nothing of a package that it could not finish.
func (p *pack) save(ctx context.Context, dest string) error {
	save := p.saveFolder
	if strings.EqualFold(filepath.Ext(dest), ".zip") {
		save = p.saveZip
	}
	created, err := save(ctx, dest)
	if err != nil && created {
		fsys.RemoveAll(dest)
	}
	if err != nil && ctx.Err() == nil {
		return diag.FileError(dest, err, chooseAnother+", in a folder that does and has room")
	}
	return err
}

func (p *pack) saveFolder(ctx context.Context, dest string) (created bool, _ error) {
	if err := os.Mkdir(dest, 0o755); err != nil {
		return false, err
	}
	for _, f := range p.files {
		path := filepath.Join(dest, f.name)
		if err := errors.Join(ctx.Err(), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
			return true, err
		}
		to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode())
		if err != nil {
			return true, err
		}
		err = f.read(func(from io.Reader) error {
			_, err := fsys.Copy(to, from)
			return err
		})
		if err = errors.Join(err, to.Close()); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (p *pack) saveZip(ctx context.Context, dest string) (created bool, _ error) {
	to, err := os.OpenFile(dest, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return false, err
	}
	defer to.Close()
	archive, now := zip.NewWriter(to), time.Now()
	for _, f := range p.files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: now}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err = errors.Join(ctx.Err(), err); err != nil {
			return true, err
		}
		if err := f.read(func(from io.Reader) error {
			_, err := io.Copy(entry, from)
			return err
		}); err != nil {
			return true, err
		}
	}
	return true, errors.Join(archive.Close(), to.Close())
}
