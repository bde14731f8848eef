package build

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/sandbox"
)

// imports are all the code that an interpreted program may load. Nothing is guessed
// from its text: it gets every code file in and below its folder and on its import
// path, and all of them are in its identity. The programs of one folder share them.
type imports struct {
	// id changes with the code.
	id cache.Digest
	// files have no links in their paths, and roots are the folders that lead to them.
	files, roots []string
	// packages are read whole, and in place.
	packages stampedTrees
	// copy, unless nil, is where the program runs from, so that no edit disturbs it.
	copy *cache.Entry
	// renamed leads from a file to its other name in the copy.
	renamed map[string]string
	aliases []toolchain.Alias
	inputs  []string

	// policy serves all the programs whose builds left no files.
	policy     *sandbox.Policy
	makePolicy sync.Once
}

// importRules say where a program's code is.
type importRules struct {
	toolchain.Imports
	// beside is the folder of a lone source, and whole that of a program that is a
	// folder, in which any file counts.
	beside, whole string
}

func (p *plan) importRules() importRules {
	r := importRules{Extensions: p.language.Extensions}
	folder := p.folder()
	if folder == p.program.Path {
		r.whole = folder
	} else {
		folder = filepath.Dir(p.origin(p.program.Path))
		r.beside = folder
	}
	if interpreter, ok := p.toolchain.(toolchain.Interpreter); ok {
		r.Imports = interpreter.Imports(&p.language, &p.tools.Tools, folder)
	}
	// A folder of the import path that is apart from the user's work may hold installed
	// packages, which need more than their code.
	libraries := slices.Concat(p.search, r.Packages)
	r.Folders, r.Packages = slices.Concat(r.Folders, p.program.Include), nil
	for _, dir := range libraries {
		mixed := fsys.Within(dir, p.dir) || fsys.Within(dir, folder) || fsys.Within(p.dir, dir) && slices.Contains(p.search, dir)
		if mixed && filepath.Base(dir) != "node_modules" {
			r.Folders = append(r.Folders, dir)
		} else if fsys.Exists(dir) {
			r.Packages = append(r.Packages, dir)
		}
	}
	return r
}

func (b *Builder) gatherImports(p *plan) (*imports, error) {
	rules := p.importRules()
	scope := slices.Concat(
		[]string{string(cache.SumRecord(languageFields(&p.language))), string(p.tools.id), string(p.hiddenID), p.dir, p.program.Home},
		[]string{rules.beside, rules.whole}, rules.Folders, []string{""}, rules.Packages, []string{""}, p.allowed,
	)
	shared, err := b.imports.get(cache.Sum(scope...), func() (*imports, error) { return b.findImports(p, rules, nil) })
	if err != nil {
		return nil, err
	}
	// A source may be beyond the rules: among the cases, say, or under an odd name.
	var more []string
	for _, source := range p.program.Sources {
		if _, found := slices.BinarySearch(shared.inputs, p.origin(source)); !found {
			more = append(more, p.origin(source))
		}
	}
	if len(more) == 0 {
		return shared, nil
	}
	return b.findImports(p, rules, more)
}

// findImports takes the files that the rules give, and more.
func (b *Builder) findImports(p *plan, rules importRules, more []string) (*imports, error) {
	files := b.access(p)
	for _, source := range more {
		if !files.CanRead(source) {
			return nil, errUnreadable(p.program.Path)
		}
	}
	code := &imports{renamed: map[string]string{}}
	var packages []string
	for _, dir := range rules.Packages {
		// A link in the user's folder must not open up what is hidden.
		if files.CanRead(dir) || p.program.Home == "" && files.hidden.isOwnPart(dir) {
			packages = append(packages, dir)
		}
	}
	take := func(root string, rule walkRule) {
		found := files.walk(root, rule)
		for i, file := range found.files {
			if !b.isIncidental(file) {
				code.inputs, code.files = append(code.inputs, file), append(code.files, found.real[i])
			}
		}
		if len(found.files) > 0 && found.files[0] != root {
			code.roots = append(code.roots, root)
		}
	}
	for _, root := range slices.Concat(rules.Folders, rules.Files, more) {
		take(root, walkRule{extensions: rules.Extensions})
	}
	if rules.whole != "" {
		take(rules.whole, walkRule{})
	}
	code.inputs, code.files = sortedSet(code.inputs), sortedSet(code.files)
	code.packages = b.stampTrees(p, sortedSet(packages))

	var err error
	if code.copy, err = b.stage(code, rules, files, slices.Concat(packages, p.allowed)); err != nil {
		return nil, err
	}
	if code.copy == nil {
		code.id, code.renamed = cache.SumStamps(code.inputs), nil
		return code, nil
	}
	code.id, code.aliases = code.copy.ID, code.copyAliases()
	return code, nil
}

func sortedSet(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

// place is where the program finds a file or a folder.
func (code *imports) place(path string) string {
	if code.copy == nil {
		return path
	}
	return code.placeIn(code.copy.Dir, path)
}

// placeIn keeps the absolute path under one root, so that relative imports work. A
// colon would split a search path.
func (code *imports) placeIn(dir, path string) string {
	if other, ok := code.renamed[path]; ok {
		path = other
	}
	return dir + "/src" + strings.ReplaceAll(path, ":", "%3A")
}
