package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"batchjudge/scripts/internal/lab"
)

const sumC = `#include <stdio.h>
int main() { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }
`

func sumCase() (input, answer string) {
	a, b := rand.IntN(1e9), rand.IntN(1e9)
	return fmt.Sprintln(a, b), fmt.Sprintln(a + b)
}

func inlineCases(n int) string {
	var yaml strings.Builder
	for range n {
		input, answer := sumCase()
		fmt.Fprintf(&yaml, "- input: %s  output: %s", input, answer)
	}
	return yaml.String()
}

// sums makes a workspace whose problem p has n cases as files, and whose problem
// inline has as many in YAML. The solution is built as ./a too.
func (b *bench) sums(name string, n int) lab.Folder {
	f := b.Folder(name, "-- judge.yaml --")
	for i := range n {
		input, answer := sumCase()
		f.Write(fmt.Sprintf("cases/p/%d.in", i), input)
		f.Write(fmt.Sprintf("cases/p/%d.ans", i), answer)
	}
	f.Write("cases/inline/all.yaml", inlineCases(n))
	f.Write("solutions/p/a.c", sumC)
	f.Write("solutions/inline/a.c", sumC)
	f.Run("gcc -O2 -o a solutions/p/a.c -lm")
	return f
}

func (b *bench) tiny() {
	f := b.sums("tiny", 1000)
	loop := timed(f, 0, "spawn 1000 ./a")
	b.ratio("1,000 inline cases, -j 1, over a spawn loop", 1.6, 11, timed(f, 0, "judge run inline -j 1"), loop)
	b.ratio("1,000 case files, -j 1, over a spawn loop", 1.6, 11, timed(f, 0, "judge run p -j 1"), loop)
	b.ratio("1,000 inline cases, -j 2, over the serial loop", 1, 11, timed(f, 0, "judge run inline -j 2"), loop)
	b.ratio("1,000 case files, -j 2, over the serial loop", 1, 11, timed(f, 0, "judge run p -j 2"), loop)
}

func (b *bench) accuracy() {
	f := b.Folder("accuracy", `
-- judge.yaml --
-- solutions/p/nothing.c --
int main() {}
-- solutions/p/memory.c --
static volatile char a[64 << 20];
int main() { for (int i = 0; i < sizeof a; i += 512) a[i] = 1; }
-- solutions/p/burn.c --
#include <time.h>
int main() { while (clock() < CLOCKS_PER_SEC / 10) {} }
`)
	f.Write("cases/p/all.yaml", strings.Repeat(`- {input: "", output: ""}`+"\n", 9))
	runs := func(solution string) []lab.Case {
		return f.Results("judge run p/" + solution + " --flags -static -j 1").Cases()
	}
	mib := func(c lab.Case) float64 { return c.MemoryKiB / 1024 }
	b.show("a static program that does nothing", median(runs("nothing"), mib), "MiB", 1, "")
	memory := median(runs("memory"), mib)
	b.show("error on a program of 64 MiB", 100*math.Abs(memory/64-1), "%", 3, fmt.Sprintf("%.2f MiB", memory))
	cpu := median(runs("burn"), func(c lab.Case) float64 { return c.CPUMillis })
	b.show("error on a burn of 100 ms", math.Abs(cpu-100), "%", 3, fmt.Sprintf("%.2f ms", cpu))
}

const samples = `
-- a1.in --
1 2
-- a1.ans --
3
-- a2.in --
20 22
-- a2.ans --
42
-- a3.in --
-5 5
-- a3.ans --
0
-- loop.sh --
for i in 1 2 3; do timeout 1 ./a < a$i.in > out && diff -Z out a$i.ans; done
-- a.cpp --
#include <bits/stdc++.h>
using namespace std;

struct Graph {
    vector<vector<pair<int, long long>>> edges;
    explicit Graph(int n) : edges(n) {}
    void add(int from, int to, long long cost) { edges[from].emplace_back(to, cost); }
    long long distance(int from, int to) const {
        vector<long long> best(edges.size(), LLONG_MAX);
        priority_queue<pair<long long, int>> open;
        open.emplace(best[from] = 0, from);
        while (!open.empty()) {
            auto [cost, at] = open.top();
            open.pop();
            if (-cost > best[at]) continue;
            for (auto [next, step] : edges[at])
                if (best[at] + step < best[next]) open.emplace(-(best[next] = best[at] + step), next);
        }
        return best[to];
    }
};

int main() {
    long long a, b;
    cin >> a >> b;
    Graph g(3);
    g.add(0, 1, a);
    g.add(1, 2, b);
    cout << g.distance(0, 2) << '\n';
}
-- a.go --
package main
import "fmt"
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }
-- a.py --
print(sum(map(int, input().split())))
-- a.java --
class a { public static void main(String[] s) { var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }
`

const compileCPP = "g++ -O2 -std=c++20 -o a a.cpp"

// precompiled waits for the header that the first C++ run leaves to be built.
func precompiled(f lab.Folder) {
	f.Run("judge run a.cpp")
	f.Write("wait.sh", `sleep 1; flock "$JUDGE_CACHE"/*/lock true`)
	f.Run("bash wait.sh")
}

func (b *bench) unchanged() {
	f := b.Folder("samples", samples)
	f.Run(compileCPP)
	precompiled(f)
	b.ratio("C++, 3 samples, over a timeout and diff loop", 0.5, 101, timed(f, 0, "judge run a.cpp"), timed(f, 0, "bash loop.sh"))
	for _, l := range []struct{ name, tool, source string }{{"Go", "go", "a.go"}, {"Python", "python3", "a.py"}, {"Java", "javac", "a.java"}} {
		if !installed(l.tool) {
			continue
		}
		b.overhead(l.name+", 3 samples, above the programs' own time", 10, f, "judge run "+l.source+" -j 1")
	}
}

// overhead shows a command's time less that of the runs that it reports.
func (b *bench) overhead(what string, atMost float64, f lab.Folder, line string) {
	times := race(21, func() float64 {
		began := time.Now()
		r := f.Results(line)
		elapsed := float64(time.Since(began)) / float64(time.Millisecond)
		for _, c := range r.Cases() {
			elapsed -= c.WallMillis
		}
		return elapsed
	})
	b.show(what, median(times, func(t []float64) float64 { return t[0] }), "ms", atMost, "")
}

func (b *bench) edit() {
	f := b.Folder("samples", samples)
	precompiled(f)
	edited := func() float64 {
		f.Write("a.cpp", strings.Split(strings.Split(samples, "-- a.cpp --\n")[1], "-- a.go")[0]+fmt.Sprintln("//", rand.Int()))
		return timed(f, 0, "judge run a.cpp")()
	}
	b.ratio("edit C++ and see the verdict, over g++ -O2", 0.35, 7, edited, timed(f, 0, compileCPP))
}

func (b *bench) stress() {
	f := b.Folder("stress", `
-- gen.c --
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) { srand(atoi(argv[1])); printf("%d %d\n", rand() % 1000000, rand() % 1000000); }
-- loop.sh --
for ((i = 1; i <= 1000; i++)); do ./gen $i 5 > in; ./a < in > out; ./brute < in > ans; diff out ans || exit; done
`)
	f.Write("a.c", sumC)
	f.Write("brute.c", sumC)
	for _, name := range []string{"gen", "a", "brute"} {
		f.Run("gcc -O2 -o " + name + " " + name + ".c")
	}
	b.ratio("1,000 rounds, over the usual shell loop", 0.25, 5,
		timed(f, 0, "judge stress a.c --generator gen.c --reference brute.c --runs 1000"), timed(f, 0, "bash loop.sh"))
}
