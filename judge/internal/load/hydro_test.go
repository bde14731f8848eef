package load

import (
	"fmt"
	"testing"
)

const hydroConfig = "h/config.yaml"

func TestHydroFindsCasesByItsOwnRules(t *testing.T) {
	const args = "h my.cpp"
	runAll(t, files{hydroConfig: "time: 1s", "my.cpp": ""}, []scenario{
		{name: "whole points", args: args, files: files{"h/a10.in h/a10.out h/b2.in h/b2.ans h/3-big.in h/3-big.out": ""},
			has: list("=sum(b2:33 3-big:33 a10:34)")},
		{name: "subtasks", args: args, files: files{"h/1-1.in h/1-1.out h/1-2.in h/1-2.out h/x10_1.in h/x10_1.out h/2-1.in h/2-1.out": ""},
			has: list("1=min(1-1:33 1-2:33) 2=min(2-1:33) 10=min(x10_1:34)")},
		{name: "no number or no answer", args: args, files: files{"h/1.in h/1.out h/2.in h/sample.in h/sample.out": ""},
			want: "h: 1 | my.cpp", has: list("one answer: 2.in, sample.in, sample.out")},
		{name: ".out before .ans", args: args, files: files{"h/1.in h/1.ans h/1.out": ""}, has: list("h/1.in h/1.out")},
		{name: "input and output", args: args, files: files{"h/input0.in h/output0.out h/input1.txt h/output1.txt": ""},
			has: list("h/input0.in h/output0.out", "h/input1.txt h/output1.txt")},
		{name: "a number in the extension", args: args, files: files{"h/road.in1 h/road.ou1 h/ROAD.IN2 h/ROAD.OUT2": ""},
			want: "h: road.in1 ROAD.IN2 | my.cpp"},
		{name: "none by those rules", args: args, files: files{"h/a.in h/a.out h/b.in": ""}, want: "h: a b? | my.cpp"},
	})
}

func TestHydroKeys(t *testing.T) {
	const args = "h my.cpp"
	const one, two = "cases: [{input: 1.in, output: 1.out}]", "cases: [{input: 2.in, output: 2.out}]"
	config := func(text string) files { return files{hydroConfig: text} }
	runAll(t, files{"h/1.in h/1.out h/2.in h/2.out my.cpp": ""}, []scenario{
		{name: "cases wins over subtasks", args: args, files: config(one + "\nsubtasks: [{" + two + "}]"),
			want: "h: 1 | my.cpp", has: list("config.yaml:2: subtasks is not used", "does not list them: 2.in, 2.out")},
		{name: "config.yaml wins", args: args, files: files{hydroConfig: "time: 3s", "h/config.yml": "1.in: {timeLimit: 5}"},
			has: list("limits 1: {3s", "config.yml: is not read")},
		{name: "zero states nothing", args: args, files: config("time: 2s\nsubtasks: [{score: 0, time: 0, " + one + "}, {score: 30, " + two + "}]"),
			has: list("1=min(1:70) 2=min(2:30)", "limits 1: {2s")},
		{name: "whole MiB", args: args, files: config("memory: 1500k"), has: list("2 MiB")},
		{name: "by id", args: args, files: config("subtasks: [{id: 5, " + one + "}, {id: 3, " + two + "}, {id: 4, " + two + "}]"),
			has: list("3=min(2:33) 4=min(2:33) 5=min(1:34)")},
		{name: "a later condition", args: args, files: config("subtasks: [{if: [2, 9], " + one + "}, {" + two + "}]"),
			has: list("2=min(2:50) 1=min[2](1:50)", `no subtask has the id "9"`)},
		{name: "a circular condition", args: args, files: config("subtasks: [{if: [2], " + one + "}, {if: [1], " + two + "}]"),
			has: list(`through "if" are not supported`)},
		{name: "a case's score", args: args, files: config("subtasks: [{cases: [{input: 1.in, score: 30}, {input: 2.in}]}]"),
			want: "h: 1 2 | my.cpp", has: list("1=min(1:30 2:100)")},
		{name: "an empty subtask", args: args, files: config("subtasks: [{cases: []}, {" + one + "}]"), has: list("1=all50() 2=min(1:50)")},
		{name: "a checker that is off", args: args, files: config("checker: c.cpp"), has: list("checker is not used, since checker_type is default")},
		{name: "a stated language", args: args, files: files{hydroConfig: "checker_type: kattis\nchecker: {file: c.txt, lang: cc.cc14}", "h/c.txt": ""},
			has: list("checker: h/c.txt hydro-kattis cpp")},
		{name: "a file in two folders", args: args, files: files{hydroConfig: "cases: [{input: 3.in}]", "h/a/3.in h/b/3.in": ""},
			has: list(`"3.in" could be any of a/3.in, b/3.in`)},
		{name: "langs", args: args, files: config("langs: [py.py3]"), has: list("my.cpp cannot be submitted: langs does not allow cpp")},
		{name: "a dialect in langs", args: args, files: config("langs: [cc.cc11]"), want: "h: 1 2 | my.cpp"},
	})
}

func TestHydroRatesByLanguage(t *testing.T) {
	sources := list("h", "a.cpp", "b.py", "c.java")
	for _, c := range []struct{ config, workspace, want string }{
		{"time: 1s", "", "0/0 0/0 2/0 "},
		{"time_limit_rate: {cc.cc11: 4, cc.cc14o2: 1.5, py.py3: 3, java: 1}\nmemory_limit_rate: {java: 2}", "", "1.5/0 3/0 1/2 "},
		{"time_limit_rate: {py.py3: 3}", "languages: {python: {time_factor: 6}, java: {time_factor: 3}}", "0/0 0.5/0 0/0 "},
	} {
		p := loadOnly(t, sources, Options{}, files{hydroConfig: c.config, "CONFIG/judge.yaml": c.workspace, "h/1.in h/1.out a.cpp b.py c.java": ""})
		got := ""
		for _, s := range p.Solutions {
			got += fmt.Sprint(s.TimeFactor, "/", s.MemoryFactor, " ")
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
