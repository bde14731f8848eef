package main

import (
	"strings"
	"testing"
)

func TestVerdicts(t *testing.T) {
	const (
		sample     = "2 3 4 1 5 x 7 6 8"
		solved     = "1 2 3 4 5 6 7 8 x"
		nearly     = "1 2 3 4 5 6 7 x 8"
		unsolvable = "1 2 3 4 5 6 8 7 x"
	)
	for _, c := range []struct {
		input, output, answer string
		want                  verdict
		message               string
	}{
		{sample, "ullddrurdllurdruldr\r\n", "ullddrurdllurdruldr\n", accepted, "length 19"},
		{nearly, "udr", "r", accepted, "length 3"},
		{nearly, "r", "", accepted, "length 1"},
		{solved, "", "", accepted, "length 0"},
		{solved, "lr\n", "", accepted, "length 2"},
		{unsolvable, "unsolvable\n", "unsolvable\n", accepted, "unsolvable"},
		{nearly, "l", "r", wrongAnswer, "end at 123456x78"},
		{nearly, "rl", "r", wrongAnswer, "not at the goal"},
		{nearly, "dur", "r", wrongAnswer, "move 1 (d)"},
		{nearly, "llrrr", "r", wrongAnswer, "move 2 (l)"},
		{nearly, "unsolvable", "r", wrongAnswer, "can be solved"},
		{unsolvable, "u", "unsolvable", wrongAnswer, "cannot be solved"},
		{nearly, "", "r", wrongFormat, `found ""`},
		{nearly, "u d r", "r", wrongFormat, "one word"},
		{nearly, "R", "r", wrongFormat, `"R"`},
		{unsolvable, "unsolvable r", "unsolvable", wrongFormat, "one word"},
		{nearly, "r", "unsolvable", judgeFailure, "answer: "},
		{"1 2 3", "r", "r", judgeFailure, "input: line 1"},
	} {
		if got, message := check(c.input, c.output, c.answer); got != c.want || !strings.Contains(message, c.message) {
			t.Errorf("%q, output %q: got %v %s, want %v %s", c.input, c.output, got, message, c.want, c.message)
		}
	}
}

func TestMissingFilesAreTheJudgesFault(t *testing.T) {
	for _, paths := range [][]string{nil, {"no-input", "no-output", "no-answer"}} {
		if got, message := checkFiles(paths); got != judgeFailure {
			t.Errorf("%v: got %v %s", paths, got, message)
		}
	}
}
