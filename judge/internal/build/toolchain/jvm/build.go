package jvm

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/text"
)

// Build compiles copies of the sources, each under the name that javac wants.
func (Toolchain) Build(ctx context.Context, j toolchain.Job) (a toolchain.Artifact, deps toolchain.Deps, err error) {
	for _, dir := range j.Values.Include {
		deps.Merge(j.Files.Below(dir, ".java"))
	}
	for _, path := range j.Named() {
		if fsys.IsDir(path) {
			deps.Merge(j.Files.Below(path, ".java", ".class", ".jar"))
		}
	}
	copies, err := copySources(j)
	if err != nil {
		return a, deps, err
	}
	links, err := linkIncludes(j)
	if err != nil {
		return a, deps, err
	}
	a.Aliases = slices.Concat(copies, links)
	for _, c := range copies {
		// A stack trace has no folders.
		a.Aliases = append(a.Aliases, toolchain.Alias{Seen: "(" + filepath.Base(c.Seen) + ":", Path: "(" + filepath.Base(c.Path) + ":"})
	}
	j.Values.Sources, j.Values.Include = seen(copies), seen(links)
	if err := j.Compile(ctx); err != nil {
		return a, deps, err
	}
	a.Class, err = mainClass(j, copies)
	return a, deps, err
}

func seen(aliases []toolchain.Alias) (paths []string) {
	for _, a := range aliases {
		paths = append(paths, a.Seen)
	}
	return paths
}

func copySources(j toolchain.Job) (copies []toolchain.Alias, err error) {
	for i, source := range j.Values.Sources {
		code, err := readCode(j, source)
		if err != nil {
			return nil, err
		}
		// A file with no class around its methods becomes a class of the file's name.
		name := cmp.Or(publicType(code), "Source"+strconv.Itoa(i))
		path := filepath.Join(j.Values.Dir, "java", strconv.Itoa(i), name+".java")
		if err := toolchain.Create(path, strings.NewReader(code)); err != nil {
			return nil, err
		}
		copies = append(copies, toolchain.Alias{Seen: path, Path: source})
	}
	return copies, nil
}

// linkIncludes gives each include folder a path without a colon, which would split it.
func linkIncludes(j toolchain.Job) (links []toolchain.Alias, err error) {
	for i, dir := range j.Values.Include {
		link := filepath.Join(j.Values.Dir, "java", "include-"+strconv.Itoa(i)+"-")
		if err := os.Symlink(dir, link); err != nil {
			return nil, err
		}
		links = append(links, toolchain.Alias{Seen: link, Path: dir})
	}
	return links, nil
}

// readCode drops what javac refuses in files that other tools take: a byte order
// mark, and comments in a local encoding.
func readCode(j toolchain.Job, source string) (string, error) {
	f, err := j.Files.Open(source)
	if err != nil {
		return "", err
	}
	defer f.Close()
	code, err := io.ReadAll(text.Decode(f))
	return strings.ToValidUTF8(string(code), "\uFFFD"), err
}

var (
	commentOrLiteral = toolchain.Pattern(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	declaration      = toolchain.Pattern(`[{}]|\bvoid\s+main\b|` +
		`\bpublic\s+(?:(?:final|abstract|strictfp|sealed|non-sealed|@[\w.]+(?:\([^)]*\))?)\s+)*` +
		`(?:class|@?interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
)

// publicType returns the name of the public type at the top level, if any. It only
// names the copy: javac refuses such a type in a file of any other name.
func publicType(code string) (name string) {
	depth := 0
	for _, m := range declaration().FindAllStringSubmatch(commentOrLiteral().ReplaceAllString(code, " "), -1) {
		switch {
		case m[0] == "{":
			depth++
		case m[0] == "}":
			depth--
		case depth > 0:
		case m[1] == "":
			return "" // main is outside any class, so all types here are nested
		default:
			name = cmp.Or(name, m[1])
		}
	}
	return name
}
