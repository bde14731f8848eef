package markdown

import "testing"

func TestTextStartsNoListOrLink(t *testing.T) {
	for in, want := range map[string]string{
		"- x":                         `\- x`,
		"12. x":                       `12\. x`,
		"    x":                       "x",
		"@me www.a.b http://c :tada:": `\@me www\.a.b http\://c \:tada:`,
	} {
		if got := paragraph(escape(in)); got != want {
			t.Errorf("%q became %q, want %q", in, got, want)
		}
	}
}
