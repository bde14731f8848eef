package tree

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/problem"
)

// A Role is what a file is to a case.
type Role int

const (
	None Role = iota
	Input
	Answer
	// Output is an answer that gives way to an Answer.
	Output
)

// Classify returns a file's role, and the name of its case: "a/1" for a/1.in,
// a/1.ans, a/in1.txt, a/output1.txt and a/input/1.in alike, and "A_0" for
// A_input0.txt.
func Classify(file string) (name string, role Role) {
	dir, base := path.Split(file)
	ext := path.Ext(base)
	if strings.EqualFold(ext, ".txt") {
		// Windows hides this extension, so 1.in.txt is meant as 1.in.
		base = strings.TrimSuffix(base, ext)
		ext = path.Ext(base)
	} else if ext == "" {
		return "", None
	}
	if name = Stem(base); ext != "" {
		role = roleOf(ext[1:])
	} else {
		word := strings.TrimRight(base, "0123456789")
		if role, name = roleOf(strings.TrimRight(word, "-_")), base[len(word):]; name == "" {
			name = "input"
		}
	}
	if parent, folder := path.Split(strings.TrimSuffix(dir, "/")); roleOf(folder) != None {
		if dir = parent; role == None && ext == "" {
			name, role = base, roleOf(folder)
		}
	}
	if role == None && ext == "" {
		name, role = classifyLabelled(base)
	}
	return dir + name, role
}

// classifyLabelled reads a stem such as A_input0 or sample_output_1, in which a
// label comes before the role and the number.
func classifyLabelled(stem string) (name string, role Role) {
	head := strings.TrimRight(stem, "0123456789")
	number := stem[len(head):]
	head = strings.TrimRight(head, "-_")
	word := strings.LastIndexAny(head, "-_") + 1
	if number == "" || word < 2 {
		return "", None
	}
	return head[:word] + number, roleOf(head[word:])
}

func roleOf(word string) Role {
	switch strings.ToLower(word) {
	case "in", "input":
		return Input
	case "ans", "answer":
		return Answer
	case "out", "output":
		return Output
	}
	return None
}

// Pair makes a case of each input among the files, which are relative to dir.
// It passes over an output that is an executable, or for which written is true.
func (r *Reader) Pair(dir string, files []string, written func(base string) bool) []problem.Case {
	type slot struct {
		name string
		role Role
	}
	slots := make([]slot, 0, len(files))
	paths := make(map[slot]string, len(files))
	var withheld []string
	for _, file := range files {
		name, role := Classify(file)
		s, full := slot{name, role}, dir+"/"+file
		if role == None || !r.Listed(full) || role == Output && IsExecutable(full) {
			continue
		}
		if role == Output && written != nil && written(path.Base(file)) {
			withheld = append(withheld, file)
		} else if other, taken := paths[s]; taken {
			r.Fail(full, "has the same part in case "+name+" as "+filepath.Base(other), "Remove or rename one of the two")
		} else {
			paths[s], slots = full, append(slots, s)
		}
	}
	for _, file := range withheld {
		if name, _ := Classify(file); paths[slot{name, Answer}] == "" {
			fix := "if it is one, name it " + path.Base(name) + ".ans"
			r.PassOver(dir+"/"+file, "is not taken for an answer, since the solution writes it", fix)
		}
	}
	cases := make([]problem.Case, 0, len(slots)/2)
	for _, s := range slots {
		if s.role == Input {
			c := problem.Case{Name: s.name, Input: problem.Data{Path: paths[s]}}
			if answer := cmp.Or(paths[slot{s.name, Answer}], paths[slot{s.name, Output}]); answer != "" {
				c.Answer = &problem.Data{Path: answer}
			}
			cases = append(cases, c)
		} else if paths[slot{s.name, Input}] == "" {
			r.orphan(paths[s], s.name)
		}
	}
	return cases
}

// orphan records an answer that has no input. One called like my_output1.txt may
// be from a run by hand, and is no error.
func (r *Reader) orphan(file, name string) {
	if _, role := classifyLabelled(Stem(path.Base(file))); role != None && strings.EqualFold(path.Ext(file), ".txt") {
		r.PassOver(file, "is passed over, since no input goes with it", "")
		return
	}
	r.Fail(file, "is an answer with no input", "Add "+path.Base(name)+".in, or remove it")
}

// IsExecutable goes by content, since some file systems mark every file so.
func IsExecutable(file string) bool {
	if info, err := os.Stat(file); err != nil || info.Mode()&0o111 == 0 && path.Base(file) != "a.out" {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	magic := make([]byte, 4)
	f.Read(magic)
	switch string(magic) {
	case "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00":
		return true
	}
	return false
}
