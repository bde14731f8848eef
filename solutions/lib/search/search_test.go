package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type graph struct{ out, in [][]int }

func (g *graph) Index(v int) int                 { return v }
func (g *graph) Next(buf []int, v int) []int     { return append(buf, g.out[v]...) }
func (g *graph) Previous(buf []int, v int) []int { return append(buf, g.in[v]...) }

func newGraph(size int) *graph { return &graph{make([][]int, size), make([][]int, size)} }

func (g *graph) link(from, to int) {
	g.out[from], g.in[to] = append(g.out[from], to), append(g.in[to], from)
}

func ring(size int) *graph {
	g := newGraph(size)
	for v := range size {
		g.link(v, (v+1)%size)
		g.link((v+1)%size, v)
	}
	return g
}

// randomGraph is directed, undirected or an odd cycle with one-way chords. Loops,
// repeated edges and unreachable vertices all occur.
func randomGraph(random *rand.Rand) *graph {
	size, kind := 1+2*random.IntN(12), random.IntN(3)
	g, edges := newGraph(size), random.IntN(3*size)
	if kind == 0 {
		g, edges = ring(size), random.IntN(4)
	}
	for range edges {
		from, to := random.IntN(size), random.IntN(size)
		g.link(from, to)
		if kind == 1 {
			g.link(to, from)
		}
	}
	return g
}

// distances relaxes every edge as many times as there are vertices (Bellman-Ford).
func (g *graph) distances(start int) []int {
	dist := slices.Repeat([]int{Unreachable}, len(g.out))
	dist[start] = 0
	for range g.out {
		for from, targets := range g.out {
			for _, to := range targets {
				if dist[from] != Unreachable && (dist[to] == Unreachable || dist[from]+1 < dist[to]) {
					dist[to] = dist[from] + 1
				}
			}
		}
	}
	return dist
}

func algorithms(estimate func(v, goal int) int) map[string]Algorithm[int] {
	return map[string]Algorithm[int]{
		"bfs": BFS[int], "bidirectional": Bidirectional[int], "alternating": Alternating[int], "astar": AStar(estimate),
	}
}

func noEstimate(_, _ int) int { return 0 }

func TestEveryAlgorithmFindsAShortestLegalPath(t *testing.T) {
	var s Searcher[int] // shared, so that anything left over from a query shows
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := randomGraph(random)
		var dist [][]int
		for v := range g.out {
			dist = append(dist, g.distances(v))
		}
		// Admissible but inconsistent, which makes A* reopen states.
		estimate := func(v, goal int) int { return max(0, dist[v][goal]) * (v % 3) / 2 }
		for range 60 {
			q := Query[int]{Space: g, Start: random.IntN(len(dist)), Goal: random.IntN(len(dist))}
			want := dist[q.Start][q.Goal]
			if q.MaxMoves = max(0, random.IntN(12)-5); q.MaxMoves > 0 && want > q.MaxMoves {
				want = Unreachable
			}
			for name, algorithm := range algorithms(estimate) {
				if r := algorithm(&s, q); r.Distance != want || !g.legal(q, r.Path(), want) {
					t.Fatalf("seed %d, %s, %+v: %d moves by %v, want %d", seed, name, q, r.Distance, r.Path(), want)
				}
			}
		}
	}
}

func (g *graph) legal(q Query[int], path []int, moves int) bool {
	if moves == Unreachable {
		return path == nil
	}
	for i := 1; i < len(path); i++ {
		if !slices.Contains(g.out[path[i-1]], path[i]) {
			return false
		}
	}
	return len(path) == moves+1 && path[0] == q.Start && path[moves] == q.Goal
}

func TestLayerHoldsTheStatesAtThatDistance(t *testing.T) {
	for depth, want := range [][]int{{0}, {1, 4}, {2, 3}, nil} {
		if got := Layer[int](ring(5), 0, depth); !slices.Equal(got, want) {
			t.Errorf("depth %d: got %v, want %v", depth, got, want)
		}
	}
}

func TestOnlyBidirectionalPrefersTheSmallerFrontier(t *testing.T) {
	g := newGraph(14) // the path 0 1 2 3, with ten dead ends beside vertex 1
	for v := 4; v < 14; v++ {
		g.link(0, v)
	}
	for v := range 3 {
		g.link(v, v+1)
	}
	for name, want := range map[string]int{"bfs": 13, "alternating": 13, "bidirectional": 3} {
		var s Searcher[int]
		algorithms(nil)[name](&s, Query[int]{Space: g, Start: 0, Goal: 3})
		if s.Expanded != want {
			t.Errorf("%s expanded %d states, want %d", name, s.Expanded, want)
		}
	}
}

func TestAWarmSearcherAllocatesNothing(t *testing.T) {
	q := Query[int]{Space: ring(1001), Start: 0, Goal: 500}
	for name, algorithm := range algorithms(noEstimate) {
		var s Searcher[int]
		if n := testing.AllocsPerRun(10, func() { algorithm(&s, q) }); n != 0 {
			t.Errorf("%s allocates %v times a query", name, n)
		}
	}
}

func TestTablesAreClearedBeforeTheirBaseOverflows(t *testing.T) {
	var s Searcher[int]
	s.forward.base = math.MaxInt32 - 10
	for range 5 {
		if got := BFS(&s, Query[int]{Space: ring(9), Start: 0, Goal: 4}).Distance; got != 4 {
			t.Fatalf("got %d moves, want 4", got)
		}
	}
	if s.forward.base > 100 {
		t.Errorf("the base is still %d", s.forward.base)
	}
}
