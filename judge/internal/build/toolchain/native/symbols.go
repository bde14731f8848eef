package native

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"batchjudge/judge/internal/build/toolchain"
)

// Symbols name the addresses of one file, as far as it allows. The file is read at
// first use.
type Symbols struct {
	path   string
	loaded bool
	// functions are in the order of their addresses.
	functions []elf.Symbol
	debug     *dwarf.Data
	units     []*unit
	known     map[uint64][]toolchain.Frame
}

// A unit is one source's part of the debugging information.
type unit struct {
	entry  *dwarf.Entry
	ranges [][2]uint64
	// These are read at first use. The lines are in the order of their addresses,
	// and a scope follows those around it.
	read   bool
	files  []*dwarf.LineFile
	lines  []dwarf.LineEntry
	scopes []scope
}

// A scope is the code of a function, or of a call that was inlined.
type scope struct {
	entry  *dwarf.Entry
	ranges [][2]uint64
}

func OpenSymbols(path string) *Symbols {
	return &Symbols{path: path, known: map[uint64][]toolchain.Frame{}}
}

func (s *Symbols) load() {
	s.loaded = true
	f, err := elf.Open(s.path)
	if err != nil {
		return
	}
	defer f.Close()
	static, _ := f.Symbols()
	dynamic, _ := f.DynamicSymbols()
	s.functions = slices.DeleteFunc(append(static, dynamic...), func(symbol elf.Symbol) bool {
		return elf.ST_TYPE(symbol.Info) != elf.STT_FUNC || symbol.Size == 0
	})
	// Of a function's aliases the shortest comes last, and is found: scanf, not _IO_scanf.
	slices.SortFunc(s.functions, func(a, b elf.Symbol) int { return cmp.Or(cmp.Compare(a.Value, b.Value), len(b.Name)-len(a.Name)) })
	// A library's lines are not shown, and may take a second to read.
	if strings.Contains(filepath.Base(s.path), ".so") {
		return
	}
	if s.debug, err = f.DWARF(); err != nil {
		return
	}
	for r := s.debug.Reader(); ; r.SkipChildren() {
		entry, _ := r.Next()
		if entry == nil {
			return
		}
		ranges, _ := s.debug.Ranges(entry)
		s.units = append(s.units, &unit{entry: entry, ranges: ranges})
	}
}

// FramesAt returns the calls at an address: those that were inlined, innermost first,
// and then the function itself.
func (s *Symbols) FramesAt(address uint64) []toolchain.Frame {
	if !s.loaded {
		s.load()
	}
	frames, known := s.known[address]
	if known {
		return frames
	}
	// A linker may leave a discarded copy of a function in an earlier unit.
	for _, u := range s.units {
		if len(frames) == 0 && covers(u.ranges, address) {
			frames = s.framesIn(u, address)
		}
	}
	if len(frames) == 0 {
		frames = []toolchain.Frame{{Function: s.functionAt(address)}}
	}
	s.known[address] = frames
	return frames
}

// covers passes over a range at zero, which is what is left of discarded code.
func covers(ranges [][2]uint64, address uint64) bool {
	return slices.ContainsFunc(ranges, func(r [2]uint64) bool { return 0 < r[0] && r[0] <= address && address < r[1] })
}

func (s *Symbols) functionAt(address uint64) string {
	i := sort.Search(len(s.functions), func(i int) bool { return s.functions[i].Value > address }) - 1
	if i < 0 || address >= s.functions[i].Value+s.functions[i].Size {
		return filepath.Base(s.path)
	}
	return readable(s.functions[i].Name)
}

func readable(symbol string) string {
	name := demangle.Filter(symbol, demangle.NoParams, demangle.NoTemplateParams, demangle.NoEnclosingParams, demangle.NoClones)
	return strings.NewReplacer("__cxx11::", "", "__1::", "", "__isoc99_", "", "__isoc23_", "", "[abi:cxx11]", "").Replace(name)
}

func (s *Symbols) framesIn(u *unit, address uint64) (frames []toolchain.Frame) {
	if !u.read {
		s.readUnit(u)
	}
	i := sort.Search(len(u.lines), func(i int) bool { return u.lines[i].Address > address }) - 1
	if i < 0 || u.lines[i].EndSequence || u.lines[i].File == nil {
		return nil
	}
	at := toolchain.Frame{File: u.lines[i].File.Name, Line: u.lines[i].Line}
	for _, sc := range slices.Backward(u.scopes) {
		if !covers(sc.ranges, address) {
			continue
		}
		if sc.entry.Tag == dwarf.TagSubprogram {
			break
		}
		at.Function = s.nameOf(sc.entry)
		frames = append(frames, at)
		file, _ := sc.entry.Val(dwarf.AttrCallFile).(int64)
		line, _ := sc.entry.Val(dwarf.AttrCallLine).(int64)
		at = toolchain.Frame{Line: int(line)}
		if 0 <= file && int(file) < len(u.files) && u.files[file] != nil {
			at.File = u.files[file].Name
		}
	}
	at.Function = s.functionAt(address)
	return append(frames, at)
}

func (s *Symbols) readUnit(u *unit) {
	u.read = true
	lines, _ := s.debug.LineReader(u.entry)
	if lines == nil {
		return
	}
	var line dwarf.LineEntry
	for starts, discarded := true, false; lines.Next(&line) == nil; starts = line.EndSequence {
		if starts {
			discarded = line.Address == 0
		}
		if !discarded {
			u.lines = append(u.lines, line)
		}
	}
	// Where one sequence ends at the start of another, the start must be found.
	slices.SortStableFunc(u.lines, func(a, b dwarf.LineEntry) int {
		if a.Address != b.Address || a.EndSequence == b.EndSequence {
			return cmp.Compare(a.Address, b.Address)
		}
		if a.EndSequence {
			return -1
		}
		return 1
	})
	u.files = lines.Files()

	r := s.debug.Reader()
	r.Seek(u.entry.Offset)
	r.Next()
	for entry, _ := r.Next(); entry != nil && entry.Tag != dwarf.TagCompileUnit; entry, _ = r.Next() {
		if entry.Tag != dwarf.TagSubprogram && entry.Tag != dwarf.TagInlinedSubroutine {
			continue
		}
		if ranges, _ := s.debug.Ranges(entry); len(ranges) > 0 {
			u.scopes = append(u.scopes, scope{entry, ranges})
		}
	}
}

// nameOf follows an inlined call to its function's declaration.
func (s *Symbols) nameOf(entry *dwarf.Entry) (name string) {
	const mostLinks = 4
	for range mostLinks {
		if linkage, ok := entry.Val(dwarf.AttrLinkageName).(string); ok {
			return readable(linkage)
		}
		if own, ok := entry.Val(dwarf.AttrName).(string); ok && name == "" {
			name, _, _ = strings.Cut(own, "<")
		}
		origin, ok := entry.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset)
		if !ok {
			origin, ok = entry.Val(dwarf.AttrSpecification).(dwarf.Offset)
		}
		if !ok {
			break
		}
		r := s.debug.Reader()
		r.Seek(origin)
		if entry, _ = r.Next(); entry == nil {
			break
		}
	}
	return name
}

// A Variable is one that lasts as long as its program.
type Variable struct {
	Name  string
	Bytes int64
}

// Variables lists those of a program, the largest first.
func Variables(program string) (variables []Variable) {
	f, err := elf.Open(program)
	if err != nil {
		return nil
	}
	defer f.Close()
	symbols, _ := f.Symbols()
	for _, symbol := range symbols {
		const worthNaming = 1 << 16
		if elf.ST_TYPE(symbol.Info) == elf.STT_OBJECT && symbol.Size >= worthNaming {
			name, _, _ := strings.Cut(readable(symbol.Name), ".") // C numbers a function's own
			variables = append(variables, Variable{name, int64(symbol.Size)})
		}
	}
	slices.SortStableFunc(variables, func(a, b Variable) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return variables
}
