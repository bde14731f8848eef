package crosscheck

import (
	"fmt"
	"strconv"
	"strings"
)

// The naive solutions share no code with the real ones. Each takes the input's
// tokens and returns the output's lines.

// flood maps every state within limit moves of start, or every reachable one if
// limit is negative, to its distance.
func flood[S comparable](start S, limit int, next func(S) []S) map[S]int {
	dist := map[S]int{start: 0}
	for queue := []S{start}; len(queue) > 0 && dist[queue[0]] != limit; queue = queue[1:] {
		for _, s := range next(queue[0]) {
			if _, seen := dist[s]; !seen {
				dist[s] = dist[queue[0]] + 1
				queue = append(queue, s)
			}
		}
	}
	return dist
}

func lookUp[S comparable](dist map[S]int, goal S, otherwise string) string {
	if d, ok := dist[goal]; ok {
		return strconv.Itoa(d)
	}
	return otherwise
}

func number(token string) int {
	n, err := strconv.Atoi(token)
	if err != nil {
		panic(err)
	}
	return n
}

type point struct{ x, y int }

// around lists the points of a grid whose squared distance from p is length.
func around(p point, length, width, height int) (points []point) {
	for x := max(0, p.x-2); x <= min(width-1, p.x+2); x++ {
		for y := max(0, p.y-2); y <= min(height-1, p.y+2); y++ {
			if (x-p.x)*(x-p.x)+(y-p.y)*(y-p.y) == length {
				points = append(points, point{x, y})
			}
		}
	}
	return points
}

func knightDistance(side int, start, goal point) string {
	return lookUp(flood(start, -1, func(p point) []point { return around(p, 5, side, side) }), goal, "-1")
}

func naiveKnightMoves(tokens []string) (lines []string) {
	square := func(name string) point { return point{int(name[0] - 'a'), int(name[1] - '1')} }
	for t := tokens; len(t) > 0; t = t[2:] {
		moves := knightDistance(8, square(t[0]), square(t[1]))
		lines = append(lines, fmt.Sprintf("To get from %s to %s takes %s knight moves.", t[0], t[1], moves))
	}
	return lines
}

func naiveKnightBoard(tokens []string) (lines []string) {
	for t := tokens[1:]; len(t) > 0; t = t[5:] {
		lines = append(lines, knightDistance(number(t[0]), point{number(t[1]), number(t[2])}, point{number(t[3]), number(t[4])}))
	}
	return lines
}

// naivePuzzle measures boards of nine characters against a goal.
func naivePuzzle(goal string, gap byte) func(boards []string) []string {
	dist := flood(goal, -1, func(board string) (boards []string) {
		at := strings.IndexByte(board, gap)
		for _, p := range around(point{at % 3, at / 3}, 1, 3, 3) {
			b := []byte(board)
			b[at], b[3*p.y+p.x] = b[3*p.y+p.x], gap
			boards = append(boards, string(b))
		}
		return boards
	})
	return func(boards []string) (lines []string) {
		for _, board := range boards {
			lines = append(lines, lookUp(dist, board, "-1"))
		}
		return lines
	}
}

// pathLength turns an output of eight-puzzle-path into a distance, or says that
// it does not solve the board.
func pathLength(tokens []string, output string) string {
	moves := strings.TrimSpace(output)
	if moves == "unsolvable" {
		return "-1\n"
	}
	board := []byte(strings.Join(tokens, ""))
	for _, move := range moves {
		at := strings.IndexByte(string(board), 'x')
		to := at + map[rune]int{'u': -3, 'd': 3, 'l': -1, 'r': 1}[move]
		if to < 0 || to > 8 || to/3 != at/3 && to%3 != at%3 {
			return "an illegal move in " + moves
		}
		board[at], board[to] = board[to], 'x'
	}
	if string(board) != "12345678x" {
		return moves + ", which is no solution"
	}
	return fmt.Sprintln(len(moves))
}

func naiveMaze(tokens []string) []string {
	rows := tokens[2:]
	marks := map[rune]point{}
	for y, row := range rows {
		for x, mark := range row {
			marks[mark] = point{x, y}
		}
	}
	dist := flood(marks['S'], -1, func(p point) []point {
		if rows[p.y][p.x] == '#' {
			return nil
		}
		return around(p, 1, len(rows[0]), len(rows))
	})
	return []string{lookUp(dist, marks['G'], "-1")}
}

func naiveWordLadder(tokens []string) []string {
	dist := flood(tokens[1], -1, func(word string) (words []string) {
		for _, other := range tokens[1:] {
			differences := 0
			for i := range word {
				if word[i] != other[i] {
					differences++
				}
			}
			if differences == 1 {
				words = append(words, other)
			}
		}
		return words
	})
	return []string{lookUp(dist, tokens[2], "-1")}
}

func naiveStringTransform(tokens []string) []string {
	dist := flood(tokens[0], 10, func(text string) (texts []string) {
		for rule := tokens[2:]; len(rule) > 0; rule = rule[2:] {
			for i := range text {
				if strings.Contains(text[i:], rule[0]) {
					texts = append(texts, text[:i]+strings.Replace(text[i:], rule[0], rule[1], 1))
				}
			}
		}
		return texts
	})
	return []string{lookUp(dist, tokens[1], "NO ANSWER!")}
}

func naiveLock(tokens []string) []string {
	forbidden := map[string]bool{}
	for _, setting := range tokens[3:] {
		forbidden[setting] = true
	}
	dist := flood(tokens[1], -1, func(setting string) (settings []string) {
		for i, digit := range setting {
			for _, turn := range []rune{1, 9} {
				if s := setting[:i] + string('0'+(digit-'0'+turn)%10) + setting[i+1:]; !forbidden[s] {
					settings = append(settings, s)
				}
			}
		}
		return settings
	})
	return []string{lookUp(dist, tokens[2], "-1")}
}
