package contest

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"batchjudge/solutions/lib/search"
)

// Input is a text read token by token; any white space separates tokens. A
// method that meets bad input does not return: Parse reports the fault instead.
// Each takes a phrase for what is expected, such as "the number of rows".
type Input struct {
	text string
	next int // offset of the first unread byte
	last int // offset of the last token read
}

// rejection unwinds from Input.Reject to Parse, which spares the readers an
// error check after every token.
type rejection struct{ error }

// Parse reads a whole input. An error in the text names its line.
func (p Problem[S]) Parse(r io.Reader) (queries []search.Query[S], err error) {
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return nil, err
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case rejection:
			queries, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	in := &Input{text: text.String()}
	queries = p.Read(in)
	if in.More() {
		in.unexpected("the end of the input", in.Token(""))
	}
	return queries, nil
}

// Reject abandons the input, blaming the line of the last token read.
func (in *Input) Reject(reason string) {
	line := 1 + strings.Count(in.text[:in.last], "\n")
	panic(rejection{fmt.Errorf("line %d: %s", line, reason)})
}

func (in *Input) unexpected(what, token string) {
	in.Reject(fmt.Sprintf("expected %s, found %.40q", what, token))
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// More reports whether a token is left.
func (in *Input) More() bool {
	for in.next < len(in.text) && isSpace(in.text[in.next]) {
		in.next++
	}
	return in.next < len(in.text)
}

// Token reads any token.
func (in *Input) Token(what string) string {
	if !in.More() {
		in.Reject("expected " + what + ", found the end of the input")
	}
	in.last = in.next
	for in.next < len(in.text) && !isSpace(in.text[in.next]) {
		in.next++
	}
	return in.text[in.last:in.next]
}

// Match reads a token that legal accepts.
func (in *Input) Match(what string, legal func(token string) bool) string {
	token := in.Token(what)
	if !legal(token) {
		in.unexpected(what, token)
	}
	return token
}

// Int reads an integer from low to high.
func (in *Input) Int(what string, low, high int) int {
	token := in.Token(what)
	n, err := strconv.Atoi(token)
	if err != nil || n < low || n > high {
		in.unexpected(fmt.Sprintf("%s (%d to %d)", what, low, high), token)
	}
	return n
}

// Word reads a token of shortest to longest characters, all from alphabet.
func (in *Input) Word(what, alphabet string, shortest, longest int) string {
	token := in.Token(what)
	if len(token) < shortest || len(token) > longest || strings.Trim(token, alphabet) != "" {
		length := strconv.Itoa(shortest)
		if longest > shortest {
			length += " to " + strconv.Itoa(longest)
		}
		in.unexpected(fmt.Sprintf("%s (%s of the characters %s)", what, length, alphabet), token)
	}
	return token
}

// UntilEnd reads at least one item and at most limit, up to the end of the input.
func UntilEnd[T any](in *Input, what string, limit int, read func() T) []T {
	items := []T{read()}
	for in.More() {
		if items = append(items, read()); len(items) > limit {
			in.Reject(fmt.Sprintf("more than %d %s", limit, what))
		}
	}
	return items
}
