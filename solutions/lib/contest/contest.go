// Package contest turns a problem's input and output formats and a search
// algorithm into a program.
package contest

import (
	"fmt"
	"io"
	"log"
	"os"
	"strconv"

	"batchjudge/solutions/lib/search"
)

// Problem is a pair of formats over states of type S.
type Problem[S comparable] struct {
	// Read takes all the queries from the input and rejects what the statement
	// does not allow, so it serves the validator too.
	Read func(*Input) []search.Query[S]
	// Append appends one query's answer to out, without a line break.
	Append func(out []byte, q search.Query[S], r search.Result[S]) []byte
}

// AppendDistance is the Append of a problem that asks for the fewest moves, or -1.
func AppendDistance[S comparable](out []byte, _ search.Query[S], r search.Result[S]) []byte {
	return strconv.AppendInt(out, int64(r.Distance), 10)
}

// Answer returns the output for an input, and the number of states expanded.
func (p Problem[S]) Answer(input io.Reader, algorithm search.Algorithm[S]) (output []byte, expanded int, err error) {
	queries, err := p.Parse(input)
	if err != nil {
		return nil, 0, err
	}
	var searcher search.Searcher[S]
	for _, q := range queries {
		output = append(p.Append(output, q, algorithm(&searcher, q)), '\n')
	}
	return output, searcher.Expanded, nil
}

// Solve is the main function of a solution.
func Solve[S comparable](p Problem[S], algorithm search.Algorithm[S]) {
	output, expanded, err := p.Answer(os.Stdin, algorithm)
	ExitOn(err)
	_, err = os.Stdout.Write(output)
	ExitOn(err)
	fmt.Fprintln(os.Stderr, "@count expanded", expanded)
}

// ExitOn prints err and exits with status 1, unless err is nil.
func ExitOn(err error) {
	if err != nil {
		log.New(os.Stderr, "", 0).Fatal(err)
	}
}
