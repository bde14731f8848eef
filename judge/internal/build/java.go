package build

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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
	var mains []string
	j.layout.sources = nil
	for i, source := range j.Sources {
		code, err := j.readCode(source)
		if err != nil {
			return err
		}
		public, withMain := scanJava(code)
		if source == j.layout.source {
			mains = append(withMain, mains...)
		} else {
			mains = append(mains, withMain...)
		}
		name := cmp.Or(public, "Solution") + ".java"
		staged := filepath.Join(j.draft.Dir, "java", strconv.Itoa(i), name)
		if err := writeFile(staged, code); err != nil {
			return err
		}
		j.layout.sources = append(j.layout.sources, staged)
		j.layout.renames = append(j.layout.renames, staged, source, "("+name+":", "("+filepath.Base(source)+":")
	}
	library := j.library()
	j.draft.Depend(library...)
	if err := j.stage(library); err != nil {
		return err
	}
	if err := j.compile(j.Dir); err != nil {
		return err
	}
	if len(mains) == 0 {
		return &CompileError{j.shorten(j.Path) + ": no class has `public static void main(String[] args)`"}
	}
	j.layout.class = mains[0]
	for _, want := range []string{"Main", stem(j.layout.source), strings.TrimSuffix(j.Entry, ".java")} { // the last wins
		if i := slices.IndexFunc(mains, func(class string) bool { return strings.HasSuffix("."+class, "."+want) }); i >= 0 {
			j.layout.class = mains[i]
		}
	}
	return nil
}

var (
	javaNoise = lazyRegexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaPart  = lazyRegexp(`[{}]|\bpackage\s+([\pL\pN_$.]+)|\bstatic\s[\w\s]*\bvoid\s+(main)\s*\([^,)]*String[^,)]*\)|` +
		`(\bpublic\s+(?:(?:final|abstract|strictfp|sealed|non-sealed)\s+)*)?\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
)

// scanJava returns the public type at the top level, if any, and the full names
// of the classes that have a main method, that type first.
func scanJava(code string) (public string, mains []string) {
	var prefix, declared string
	// open has the name of the class that each open brace belongs to, or none.
	var open []string
	for _, m := range javaPart().FindAllStringSubmatch(javaNoise().ReplaceAllString(code, " "), -1) {
		switch pkg, main, isPublic, class := m[1], m[2], m[3] != "", m[4]; {
		case m[0] == "{":
			open, declared = append(open, declared), ""
		case m[0] == "}":
			open = open[:max(0, len(open)-1)]
		case pkg != "":
			prefix = pkg + "."
		case main != "" && len(open) == 1 && open[0] == public:
			mains = slices.Insert(mains, 0, prefix+public)
		case main != "":
			mains = append(mains, prefix+strings.Join(open, "$"))
		default:
			if declared = class; isPublic && len(open) == 0 {
				public = class
			}
		}
	}
	return public, mains
}
