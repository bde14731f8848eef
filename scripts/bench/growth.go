package main

import (
	"fmt"
	"os"
	"strings"

	"batchjudge/scripts/internal/lab"
)

func (b *bench) workspace(problems, solutions, cases int) lab.Folder {
	f := b.Folder(fmt.Sprint(problems, "-", solutions, "-", cases), "-- judge.yaml --")
	for p := range problems {
		f.Write(fmt.Sprintf("cases/p%d/all.yaml", p), inlineCases(cases))
		for s := range solutions {
			f.Write(fmt.Sprintf("solutions/p%d/s%d.c", p, s), sumC)
		}
	}
	return f
}

func (b *bench) growth() {
	const line = "judge run --json r.json --html r.html --junit r.xml --markdown r.md --csv r.csv"
	var archive lab.Folder
	for _, size := range []struct {
		what         string
		rounds       int
		large, small [3]int
	}{
		{"100,000 cases", 1, [3]int{1, 1, 100000}, [3]int{1, 1, 10000}},
		{"1,000 solutions", 3, [3]int{1, 1000, 5}, [3]int{1, 100, 5}},
		{"500 problems", 3, [3]int{500, 1, 10}, [3]int{50, 1, 10}},
	} {
		archive = b.workspace(size.large[0], size.large[1], size.large[2])
		small := timed(b.workspace(size.small[0], size.small[1], size.small[2]), 0, line)
		b.ratio(size.what+", a run's cost over that at a tenth", 1.3, size.rounds, timed(archive, 0, line), func() float64 { return 10 * small() })
		b.memory("  the judge's memory", 300, archive, line)
	}
	b.ratio("one problem of 500, over that problem alone", 1.2, 51, timed(archive, 0, "judge run p0"), timed(b.workspace(1, 1, 10), 0, "judge run p0"))
}

// commands times the rest, each beside the least that it could take.
func (b *bench) commands() {
	f := b.sums("commands", 100)
	f.Write("solutions/p/b.c", sumC)
	loops := func(n int) contender {
		return func() (total float64) {
			for range n {
				total += timed(f, 0, "spawn 100 ./a")()
			}
			return total
		}
	}
	b.ratio("compare, 2 solutions, 10 rounds, over its 2,200 spawns", 0, 3, timed(f, 0, "judge compare p a b --rounds 10"), loops(22))
	b.ratio("limits, 2 solutions, 3 passes, over its 600 spawns", 0, 5, timed(f, 0, "judge limits p"), loops(6))
	for i := range 20 {
		f.Write(fmt.Sprintf("class/s%d/p.c", i), sumC)
	}
	b.ratio("grade, 20 students, over its 2,000 spawns", 0, 3, timed(f, 0, "judge grade cases/p class"), loops(20))
	f.Write("gen.c", "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s %s\\n\", v[1], v[2]); }")
	start := timed(f, 0, "judge --version")
	for _, c := range []struct{ what, line string }{
		{"scale, 2 solutions, 5 sizes", "judge scale p --generator gen.c --sizes 1,2,4,8,16"},
		{"run --changed, 200 results", "judge run p --changed --json r.json"},
		{"report, 200 results", "judge report r.json"},
		{"doctor", "judge doctor"},
	} {
		b.ratio(c.what+", over starting the judge", 0, 11, timed(f, 0, c.line), start)
	}
	for _, command := range []string{"init --examples", "new fresh", "add p --input judge.yaml"} {
		b.ratio(strings.Fields(command)[0]+", over starting the judge", 0, 11, func() float64 {
			lab.Check(os.RemoveAll(b.Dir + "/empty"))
			empty := b.Folder("empty", "")
			if !strings.HasPrefix(command, "init") {
				empty = b.Folder("empty", "-- judge.yaml --\ndefaults: {}\n-- cases/p/a.yaml --\n- input: 0")
			}
			return timed(empty, 0, "judge "+command)()
		}, start)
	}
	b.ratio("starting the judge, over starting true", 0, 101, start, timed(f, 0, "true"))
}
