// Package setter holds the main functions of generators and validators.
package setter

import (
	"bufio"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"os"
	"strconv"

	"batchjudge/solutions/lib/contest"
)

// Validate exits with status 1 and a reason unless stdin is a legal input of p.
func Validate[S comparable](p contest.Problem[S]) {
	_, err := p.Parse(os.Stdin)
	contest.ExitOn(err)
}

// Generate reads the arguments SEED SIZE and has write print one input. The same
// arguments always give the same random numbers; any text will do for a seed.
func Generate(minSize, maxSize int, write func(out io.Writer, random *rand.Rand, size int)) {
	if len(os.Args) != 3 {
		contest.ExitOn(errors.New("usage: gen SEED SIZE"))
	}
	seed := fnv.New64a()
	seed.Write([]byte(os.Args[1]))
	size, err := strconv.Atoi(os.Args[2])
	if err != nil || size < minSize || size > maxSize {
		contest.ExitOn(fmt.Errorf("SIZE must be from %d to %d, not %q", minSize, maxSize, os.Args[2]))
	}
	out := bufio.NewWriter(os.Stdout)
	write(out, rand.New(rand.NewPCG(seed.Sum64(), uint64(size))), size)
	contest.ExitOn(out.Flush())
}

// Word draws length characters from alphabet.
func Word(random *rand.Rand, alphabet string, length int) string {
	word := make([]byte, length)
	for i := range word {
		word[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(word)
}

// Pick draws one of the items.
func Pick[T any](random *rand.Rand, items []T) T {
	return items[random.IntN(len(items))]
}
