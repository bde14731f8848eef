package build

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/text"
)

func (s *survey) java() {
	s.chosenBy("", ".jenv", "version")
	flags := []string{"-XshowSettings:properties", "-version"}
	if strings.HasSuffix(s.names[0], "c") {
		flags[0] = "-J" + flags[0]
	}
	for _, line := range s.ask(1, flags...) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " = "); key {
		case "java.home":
			for _, name := range s.names {
				s.is(name, filepath.Join(value, "bin", name))
			}
			s.uses(filepath.Join(value, "lib", "modules"))
			s.note(foundRead, value)
		case "java.version":
			s.note(foundVersion, "Java "+value)
		}
	}
	// Distributions move the JDK's settings there.
	settings, _ := filepath.Glob("/etc/java*")
	s.note(foundRead, append(settings, "/etc/crypto-policies")...)
}

// buildJava compiles copies of the sources, each named after its public class.
func buildJava(j *job) error {
	j.layout.sources = nil
	for i, source := range j.Sources {
		code, err := j.readJava(source)
		if err != nil {
			return err
		}
		name := cmp.Or(publicClass(code), "Solution") + ".java"
		staged := filepath.Join(j.draft.Dir, "src", strconv.Itoa(i), name)
		if err := writeFile(staged, code); err != nil {
			return err
		}
		j.layout.sources = append(j.layout.sources, staged)
		j.layout.renames = append(j.layout.renames, staged, source, "("+name+":", "("+filepath.Base(source)+":")
	}
	for _, dir := range j.Include {
		j.draft.Depend(j.libraryFiles(dir)...)
	}
	if err := j.compile(j.Dir); err != nil {
		return err
	}
	if j.layout.class = j.mainClass(); j.layout.class == "" {
		return &CompileError{j.shorten(j.Path) + ": no class has `public static void main(String[] args)`"}
	}
	return nil
}

// readJava drops what javac refuses in files that other compilers take: a byte
// order mark, and comments in a local encoding.
func (j *job) readJava(source string) (string, error) {
	f, err := j.open(source)
	if err != nil {
		return "", err
	}
	defer f.Close()
	code, err := io.ReadAll(text.Decode(f))
	return strings.ToValidUTF8(string(code), "\uFFFD"), err
}

var (
	javaNoise = lazyRegexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaPart  = lazyRegexp(`[{}]|\bpublic\s+(?:(?:final|abstract|strictfp|sealed|non-sealed)\s+)*(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
)

// publicClass returns the name of the public type at the top level, if any.
func publicClass(code string) string {
	depth := 0
	for _, m := range javaPart().FindAllStringSubmatch(javaNoise().ReplaceAllString(code, " "), -1) {
		switch {
		case m[0] == "{":
			depth++
		case m[0] == "}":
			depth--
		case depth == 0:
			return m[1]
		}
	}
	return ""
}

// mainClass looks for the main method in the constants of the compiled classes.
func (j *job) mainClass() string {
	var classes []string
	filepath.WalkDir(j.draft.Dir, func(path string, d fs.DirEntry, err error) error {
		name, ok := strings.CutSuffix(strings.TrimPrefix(path, j.draft.Dir+"/"), ".class")
		if err == nil && ok && d.Type().IsRegular() {
			if code, _ := os.ReadFile(path); bytes.Contains(code, []byte("\x01\x00\x04main")) && bytes.Contains(code, []byte("([Ljava/lang/String;)V")) {
				classes = append(classes, strings.ReplaceAll(name, "/", "."))
			}
		}
		return nil
	})
	if len(classes) == 0 {
		return ""
	}
	entry := j.layout.sources[slices.Index(j.Sources, j.layout.source)]
	for _, want := range []string{strings.TrimSuffix(j.Entry, ".java"), stem(entry), "Main", stem(j.layout.source)} {
		for _, class := range classes {
			if class == want || strings.HasSuffix(class, "."+want) {
				return class
			}
		}
	}
	// A nested class may only mention main.
	return slices.MinFunc(classes, func(a, b string) int { return strings.Count(a, "$") - strings.Count(b, "$") })
}
