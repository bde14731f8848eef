// The checker of eight-puzzle-path, called as testlib's are: check INPUT OUTPUT
// ANSWER. It replays the moves on a board of its own, so that a fault in the
// solutions' moves cannot hide, and accepts any that reach the goal.
package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"batchjudge/solutions/lib/eightpuzzle"
)

// verdict is an exit status of the testlib protocol.
type verdict int

const (
	accepted verdict = iota
	wrongAnswer
	wrongFormat
	judgeFailure
)

func (v verdict) String() string {
	return [...]string{"ok", "wrong answer", "wrong output format", "FAIL"}[v]
}

func main() {
	v, message := checkFiles(os.Args[1:])
	fmt.Fprintln(os.Stderr, v, message)
	os.Exit(int(v))
}

func checkFiles(paths []string) (verdict, string) {
	var texts [3]string
	if len(paths) < len(texts) {
		return judgeFailure, "usage: check INPUT OUTPUT ANSWER"
	}
	for i := range texts {
		data, err := os.ReadFile(paths[i])
		if err != nil {
			return judgeFailure, err.Error()
		}
		texts[i] = string(data)
	}
	return check(texts[0], texts[1], texts[2])
}

func check(input, output, answer string) (verdict, string) {
	queries, err := eightpuzzle.Path.Parse(strings.NewReader(input))
	if err != nil {
		return judgeFailure, "input: " + err.Error()
	}
	board := queries[0].Start.String()
	// The board alone decides, so a case needs no answer; one that it has must be right.
	if answer = strings.TrimSpace(answer); answer != "" {
		if v, message := grade(board, answer); v != accepted {
			return judgeFailure, "answer: " + message
		}
	}
	return grade(board, strings.TrimSpace(output))
}

func grade(board, reply string) (verdict, string) {
	switch {
	case reply == eightpuzzle.Unsolvable && solvable(board):
		return wrongAnswer, "the board can be solved"
	case reply == eightpuzzle.Unsolvable:
		return accepted, eightpuzzle.Unsolvable
	case strings.Trim(reply, "udlr") != "", reply == "" && board != eightpuzzle.Rows.String():
		return wrongFormat, fmt.Sprintf("expected %q or one word of the letters udlr, found %.40q", eightpuzzle.Unsolvable, reply)
	case !solvable(board):
		return wrongAnswer, "the board cannot be solved"
	}
	return replay([]byte(board), reply)
}

// solvable reports whether an even number of tile pairs are out of order. No
// move changes that parity, and every even board can reach the goal.
func solvable(board string) bool {
	tiles := strings.ReplaceAll(board, "0", "")
	inversions := 0
	for i, tile := range tiles {
		for _, later := range tiles[i+1:] {
			if later < tile {
				inversions++
			}
		}
	}
	return inversions%2 == 0
}

func replay(board []byte, moves string) (verdict, string) {
	gap := bytes.IndexByte(board, '0')
	for i, move := range moves {
		row, column := gap/3, gap%3
		switch move {
		case 'u':
			row--
		case 'd':
			row++
		case 'l':
			column--
		case 'r':
			column++
		}
		if min(row, column) < 0 || max(row, column) > 2 {
			return wrongAnswer, fmt.Sprintf("move %d (%c) takes x off the board", i+1, move)
		}
		to := 3*row + column
		board[gap], board[to], gap = board[to], '0', to
	}
	if string(board) != eightpuzzle.Rows.String() {
		return wrongAnswer, "the moves end at " + strings.ReplaceAll(string(board), "0", "x") + ", not at the goal"
	}
	return accepted, fmt.Sprintf("a solution of length %d", len(moves))
}
