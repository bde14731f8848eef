// Calibrate measures how far the timing experiments can be trusted on this
// machine, idle and beside a busy neighbour. Run it from the repository's root:
//
//	go run ./scripts/calibrate
//
// It needs gcc, and exits 1 if a target is missed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
)

func main() {
	var b bench
	flag.IntVar(&b.sameTrials, "same", 100, "trials with two copies of one program")
	flag.IntVar(&b.differentTrials, "different", 40, "trials with a true difference of 10%")
	flag.IntVar(&b.scaleTrials, "scale", 5, "trials of each growth law")
	flag.IntVar(&b.puzzleTrials, "puzzle", 1, "trials of the eight-puzzle comparison")
	flag.StringVar(&b.judge, "judge", "", "the judge to measure (default: build it)")
	load := flag.String("load", "idle,busy", "the conditions to measure under")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.calibrate(ctx, strings.Split(*load, ","))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		os.Exit(2)
	}
	if b.missed {
		os.Exit(1)
	}
}

func (b *bench) calibrate(ctx context.Context, conditions []string) (err error) {
	if slices.ContainsFunc(conditions, func(c string) bool { return c != "idle" && c != "busy" }) {
		return errors.New("-load takes idle, busy or idle,busy")
	}
	if b.dir, err = os.MkdirTemp("", "calibrate"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.judge == "" {
		b.judge = filepath.Join(b.dir, "judge")
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", b.judge, "./judge").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
	}
	if err := b.tune(ctx); err != nil {
		return err
	}
	fmt.Println("| Load | Measure | Result | Target | |\n|---|---|---|---|---|")
	for _, b.condition = range conditions {
		if err := b.measureAll(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) measureAll(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var neighbours sync.WaitGroup
	defer neighbours.Wait()
	defer stop()
	if b.condition == "busy" {
		for range runtime.NumCPU() {
			neighbours.Go(func() { churn(ctx) })
		}
	}
	for _, measure := range []func(context.Context) error{b.falseFindings, b.power, b.growth, b.puzzle} {
		if err := measure(ctx); err != nil {
			return err
		}
	}
	return nil
}

// churn keeps a core busy, and the memory caches cold.
func churn(ctx context.Context) {
	memory := make([]uint64, 4<<20)
	for x := uint64(1); ctx.Err() == nil; {
		for range 1 << 16 {
			x = x*6364136223846793005 + 1442695040888963407
			memory[x>>42] += x
		}
	}
}
