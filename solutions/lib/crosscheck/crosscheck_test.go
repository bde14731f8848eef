// Package crosscheck tests the bundled cases, generators and readers against
// naive solutions, so that no answer rests on one program's word.
package crosscheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gopkg.in/yaml.v3"

	"batchjudge/solutions/lib/contest"
	"batchjudge/solutions/lib/eightpuzzle"
	"batchjudge/solutions/lib/grid"
	"batchjudge/solutions/lib/knight"
	"batchjudge/solutions/lib/lock"
	"batchjudge/solutions/lib/maze"
	"batchjudge/solutions/lib/rewrite"
	"batchjudge/solutions/lib/search"
	"batchjudge/solutions/lib/wordladder"
)

const workspace = "../../.."

type solver func(input string) (output string, err error)

// solvers gives the bidirectional solution first.
func solvers[S comparable](p contest.Problem[S], more ...search.Algorithm[S]) (all []solver) {
	for _, algorithm := range append([]search.Algorithm[S]{search.Bidirectional[S], search.BFS[S]}, more...) {
		all = append(all, func(input string) (string, error) {
			output, _, err := p.Answer(strings.NewReader(input), algorithm)
			return string(output), err
		})
	}
	return all
}

type problem struct {
	naive   func(tokens []string) (lines []string)
	solvers []solver
}

var problems = sync.OnceValue(func() map[string]problem {
	ring, rows := naivePuzzle("123804765", '0'), naivePuzzle("12345678x", 'x')
	naivePath := func(tiles []string) []string { return rows([]string{strings.Join(tiles, "")}) }
	return map[string]problem{
		"knight-moves":      {naiveKnightMoves, solvers(knight.Chessboard, search.AStar(knight.Estimate))},
		"knight-board":      {naiveKnightBoard, solvers(knight.AnyBoard, search.AStar(knight.Estimate))},
		"eight-puzzle":      {ring, solvers(eightpuzzle.Distance, search.AStar(eightpuzzle.Manhattan(eightpuzzle.Ring)))},
		"p1379":             {ring, solvers(eightpuzzle.OneBoard, search.AStar(eightpuzzle.Manhattan(eightpuzzle.Ring)))},
		"eight-puzzle-path": {naivePath, solvers(eightpuzzle.Path, search.AStar(eightpuzzle.Manhattan(eightpuzzle.Rows)))},
		"maze":              {naiveMaze, solvers(maze.Problem, search.AStar(grid.Manhattan))},
		"word-ladder":       {naiveWordLadder, solvers(wordladder.Problem)},
		"string-transform":  {naiveStringTransform, solvers(rewrite.Problem)},
		"combination-lock":  {naiveLock, solvers(lock.Problem, search.AStar(lock.Estimate))},
	}
})

func forEachProblem(t *testing.T, test func(t *testing.T, id string)) {
	for id := range problems() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			test(t, id)
		})
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func glob(pattern string) []string { return must(filepath.Glob(filepath.Join(workspace, pattern))) }

func readYAML[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal(must(os.ReadFile(path)), &value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return value
}

// agree requires the outputs, and those of the solvers, to match the naive one.
func agree(t *testing.T, id, input string, solvers []solver, outputs ...string) {
	t.Helper()
	for _, solve := range solvers {
		output, err := solve(input)
		if err != nil {
			t.Fatalf("%.200q: %v", input, err)
		}
		outputs = append(outputs, output)
	}
	tokens := strings.Fields(input)
	want := strings.Join(problems()[id].naive(tokens), "\n")
	for i, got := range outputs {
		if id == "eight-puzzle-path" {
			got = pathLength(tokens, got)
		}
		if strings.TrimSuffix(got, "\n") != want {
			t.Errorf("%.200q: output %d is %.200q, want %.200q", input, i, got, want)
		}
	}
}

func TestCommittedAnswers(t *testing.T) {
	type caseFile struct {
		Cases []struct{ Input, Output, Generate string }
	}
	forEachProblem(t, func(t *testing.T, id string) {
		files, all := glob("cases/"+id+"/*.yaml"), problems()[id].solvers
		if len(files) == 0 {
			t.Error("no case files")
		}
		for _, path := range files {
			for _, c := range readYAML[caseFile](t, path).Cases {
				if c.Generate == "" {
					agree(t, id, c.Input, all, c.Output)
				}
			}
		}
		for _, path := range glob("cases/" + id + "/*.in") {
			answer := must(os.ReadFile(strings.TrimSuffix(path, ".in") + ".ans"))
			agree(t, id, string(must(os.ReadFile(path))), all[:1], string(answer)) // too much for plain BFS
		}
	})
}

// buildGenerator returns a function that runs a problem's generator.
func buildGenerator(t *testing.T, id string) func(seed, size int) string {
	source, binary := workspace+"/problems/"+id+"/gen", filepath.Join(t.TempDir(), "gen.exe")
	must(os.Stat(source + "/main.go")) // so that go test's cache notices an edit
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return func(seed, size int) string {
		return string(must(exec.Command(binary, strconv.Itoa(seed), strconv.Itoa(size)).Output()))
	}
}

func TestGeneratedInputs(t *testing.T) {
	forEachProblem(t, func(t *testing.T, id string) {
		generate, all := buildGenerator(t, id), problems()[id].solvers
		sizes := readYAML[struct{ Sizes []int }](t, workspace+"/problems/"+id+"/problem.yaml").Sizes
		for seed := range 20 {
			agree(t, id, generate(seed, sizes[seed%3]), all)
		}
		largest := sizes[len(sizes)-1]
		input := generate(1, largest)
		output, err := all[0](input)
		if err != nil {
			t.Errorf("size %d: %v", largest, err)
		}
		if input != generate(1, largest) || input == generate(2, largest) {
			t.Error("the seed does not decide the input")
		}
		if id == "eight-puzzle" && strings.ReplaceAll(output, strconv.Itoa(largest)+"\n", "") != "" {
			t.Errorf("size %d gave boards of other depths: %q", largest, output)
		}
	})
}

func TestIllegalInputsAreRefusedWithAReason(t *testing.T) {
	for _, c := range []struct{ id, input, reason string }{
		{"knight-moves", "", "line 1: expected a square from a1 to h8, found the end"},
		{"knight-moves", "a1 b2\r\n\r\ni1 a1", `line 3: expected a square from a1 to h8, found "i1"`},
		{"knight-moves", "a0 a1", `found "a0"`},
		{"knight-board", "1 3 0 0 1 1", "the side of the board (4 to 300)"},
		{"knight-board", "1 4 0 0 1 4", "y (0 to 3)"},
		{"knight-board", "1 4 0 0 1 1\n4", "line 2: expected the end of the input"},
		{"eight-puzzle", "12380476", "a board (9 of the characters 012345678)"},
		{"eight-puzzle", "123804765\n113804765", "line 2: a board must hold each tile"},
		{"eight-puzzle", strings.Repeat("123804765\n", 1001), "line 1001: more than 1000 boards"},
		{"p1379", "213804765", "the board cannot reach the goal"},
		{"p1379", "123804765\n123804765", "line 2: expected the end of the input"},
		{"eight-puzzle-path", "1 2 3 4 5 6 7 8 0", `found "0"`},
		{"maze", "2 2\nSG\n.", "line 3: expected a row (2 of"},
		{"maze", "1 3\nSGG", "exactly one G"},
		{"word-ladder", "1\ncat dog\ncart", "line 3: expected a word (3 of"},
		{"word-ladder", "2\ncat dog\ncot", "found the end of the input"},
		{"word-ladder", "0\ncAt dog", `found "cAt"`},
		{"string-transform", "a b\nc", "expected the string it becomes"},
		{"string-transform", strings.Repeat("a b\n", 8), "line 8: more than 6 rules"},
		{"combination-lock", "0\n00 000", "expected the goal (2 of"},
		{"combination-lock", "1\n00 11\n11", "line 3: neither the start nor the goal"},
	} {
		if _, err := problems()[c.id].solvers[0](c.input); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s, %.40q: got %v, want %s", c.id, c.input, err, c.reason)
		}
	}
}
