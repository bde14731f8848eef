package scaffold

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	xunicode "golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/text"
)

// A yamlFile is edited as text, since a parser's output would lose its layout.
type yamlFile struct {
	path string
	raw  []byte
	// text is UTF-8, with the file's own line ends.
	text string
}

// readYAML takes a missing file for an empty one.
func readYAML(path string) (*yamlFile, error) {
	y := &yamlFile{path: path}
	// Renaming over a read-only file would succeed, so ask for writing here.
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) && !fsys.Exists(path) {
		return y, nil
	} else if err != nil {
		return nil, cannotWrite(path, err)
	}
	defer f.Close()
	if y.raw, err = io.ReadAll(f); err != nil {
		return nil, cannotWrite(path, err)
	}
	decoded, err := io.ReadAll(text.Decode(bytes.NewReader(y.raw)))
	if y.text = string(decoded); err != nil || !bytes.Equal(y.encode(y.text), y.raw) {
		return nil, y.refuse("the text is damaged", "Save the file as UTF-8")
	}
	return y, nil
}

func (y *yamlFile) encode(s string) []byte {
	encoding := xunicode.UTF8
	switch string(y.raw[:min(len(y.raw), 2)]) {
	case "\xef\xbb":
		encoding = xunicode.UTF8BOM
	case "\xff\xfe":
		encoding = xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM)
	case "\xfe\xff":
		encoding = xunicode.UTF16(xunicode.BigEndian, xunicode.UseBOM)
	}
	data, _ := encoding.NewEncoder().Bytes([]byte(s))
	return data
}

// insert returns the file's bytes with more lines at an offset of its text.
func (y *yamlFile) insert(at int, lines string) []byte {
	if at > 0 && y.text[at-1] != '\n' {
		lines = "\n" + lines
	}
	if first, _, _ := strings.Cut(y.text, "\n"); strings.HasSuffix(first, "\r") {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return y.encode(y.text[:at] + lines + y.text[at:])
}

// withCase returns the ways to add an item, the most natural first. The last is
// a further document, which suits any layout.
func (y *yamlFile) withCase(item string) [][]byte {
	end := len(y.text)
	root := &yaml.Node{Column: 1}
	for decoder := yaml.NewDecoder(strings.NewReader(y.text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			break
		}
		root = document.Content[0]
	}
	at, lines := end, indent("cases:\n"+indent(item, 2), root.Column-1)
	if root.Kind == yaml.SequenceNode {
		lines = indent(item, root.Column-1)
	}
	for i := 0; i < len(root.Content) && root.Kind == yaml.MappingNode; i += 2 {
		if root.Content[i].Value != "cases" {
			continue
		}
		if lines = indent(item, root.Column+1); root.Content[i+1].Kind == yaml.SequenceNode {
			lines = indent(item, root.Content[i+1].Column-1)
		}
		if i+2 < len(root.Content) {
			at = y.above(root.Content[i+2])
		}
	}
	return [][]byte{y.insert(at, lines), y.insert(end, "---\n"+item)}
}

// above returns the offset before a key, its comments and the blank lines above it.
func (y *yamlFile) above(key *yaml.Node) (at int) {
	offset, number := 0, 0
	for line := range strings.Lines(y.text) {
		if number++; number == key.Line {
			break
		}
		offset += len(line)
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, strings.Repeat(" ", key.Column-1)+"#") {
			at = offset
		}
	}
	return at
}

// replace changes the file whole or not at all.
func (y *yamlFile) replace(data []byte) error {
	if now, _ := os.ReadFile(y.path); !bytes.Equal(now, y.raw) {
		return y.refuse("another program changed the file just now", "Try again")
	}
	real := fsys.Real(y.path)
	return cannotWrite(y.path, renameio.WriteFile(real, data, 0o666, renameio.WithTempDir(filepath.Dir(real))))
}

func (y *yamlFile) refuse(cause, fix string) diag.Diagnostic {
	return diag.Diagnostic{Kind: diag.BadInput, File: y.path, Cause: cause, Fix: fix}
}
