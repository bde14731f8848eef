// Package jvm is the toolchain of Java.
package jvm

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/wire"
)

// Toolchain implements toolchain.Toolchain.
type Toolchain struct{}

// quiet keeps the machine's warnings out of standard output. Java 8 refuses it.
const quiet = "-Xlog:disable"

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{{
		Name:       "java",
		Extensions: []string{".java"},
		Compile: []string{"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx1536m",
			"-proc:none", "-encoding", "UTF-8", "-sourcepath", "{path}", "-cp", "{dir}", "-d", "{dir}", "{flags}", "{sources}"},
		// A small young generation leaves nearly all of the heap to live data. Without
		// ExitOnOutOfMemoryError, running out of heap in a second thread exits 0.
		Run: []string{"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", quiet,
			"-Xss{stack_mib}m", "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-XX:+ExitOnOutOfMemoryError",
			"-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8", "{online}", "-cp", "{dir}", "{class}"},
		Online:   []string{"-DONLINE_JUDGE=true"},
		Overhead: 48 * problem.MiB,
		StartUp:  60 * time.Millisecond,
		Sample:   "public class Main { public static void main(String[] args) { System.out.println(\"ok\"); } }\n",
		Install:  "install a JDK (Debian and Ubuntu: apt install default-jdk-headless)",
	}}
}

// A release is a version of Java, such as 8 or 25.
type release int

func (r *release) fields(c *wire.Codec) { wire.Int(c, r) }

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	p.ChosenBy("", ".jenv", "version")
	// By default it would reserve a quarter of the machine's memory.
	args := []string{"-Xmx64m", "-XshowSettings:properties", "-version"}
	if strings.HasSuffix(p.Names[0], "c") {
		args[0], args[1] = "-J"+args[0], "-J"+args[1]
	}
	_, settings, err := p.Ask(ctx, args...)
	if err != nil {
		return err
	}
	var r release
	for line := range strings.Lines(settings) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " = "); key {
		case "java.home":
			usesHome(p, value)
		case "java.version":
			p.Tools.Version = "Java " + value
		case "java.specification.version":
			number, _ := strconv.Atoi(strings.TrimPrefix(value, "1."))
			r = release(number)
		}
	}
	if r < 9 {
		p.Tools.Instead[quiet] = ""
	}
	// Distributions move the JDK's settings there.
	moved, _ := filepath.Glob("/etc/java*")
	p.Allow(append(moved, "/etc/crypto-policies")...)
	p.Tools.KeepDetails(r.fields)
	return nil
}

// usesHome takes the runtime from the compiler's own JDK, whose classes it can load.
func usesHome(p *toolchain.Probe, home string) {
	if filepath.Base(home) == "jre" { // Java 8 keeps it inside the JDK
		p.Parts = append(p.Parts, filepath.Join(home, "lib", "rt.jar"))
		home = filepath.Dir(home)
	}
	for _, name := range p.Names {
		p.Resolve(name, filepath.Join(home, "bin", name))
	}
	p.Parts = append(p.Parts, filepath.Join(home, "lib", "modules"))
	p.Allow(home)
}
