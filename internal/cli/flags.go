package cli

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseEmptyPaths keeps an unset shell variable, as in --model "$M", from passing
// for a flag that was not given.
func refuseEmptyPaths(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		takes, _ := pflag.UnquoteUsage(flag)
		if slices.Contains([]string{"FILE", "DIR", "MODEL"}, takes) && flag.Value.String() == "" {
			err = fmt.Errorf("--%s is empty; give it a path, or leave it out", flag.Name)
		}
	})
	return err
}

// positive is a flag that takes a whole number from 1 up.
type positive int

func (p *positive) String() string { return strconv.Itoa(int(*p)) }
func (p *positive) Type() string   { return "N" }

func (p *positive) Set(value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 {
		return errors.New("give a whole number from 1 up")
	}
	*p = positive(n)
	return nil
}

// addThreadsFlag adds --threads, and sets threads to its default.
func addThreadsFlag(cmd *cobra.Command, threads *int) {
	cmd.Flags().Var((*positive)(threads), "threads", "cores to use (default all)")
	*threads = runtime.GOMAXPROCS(0)
}

// byteSize is a flag that takes a size such as 2MB or 64MiB.
type byteSize int64

func (b *byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	switch {
	case *b == 0:
		return "0"
	case *b%1000 == 0:
		return humanize.Bytes(uint64(*b))
	}
	return humanize.IBytes(uint64(*b))
}

func (b *byteSize) Set(value string) error {
	n, err := humanize.ParseBytes(value)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return errors.New("give a size such as 500kB, 2MB or 64MiB")
	}
	*b = byteSize(n)
	return nil
}

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	allowed []string
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "NAME" }

func (c choice[T]) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose from %s", strings.Join(c.allowed, ", "))
	}
	*c.value = T(value)
	return nil
}

// addChoiceFlag adds a flag that takes one of allowed. Its default is *value.
func addChoiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed ...T) {
	flag := choice[T]{value: value}
	for _, word := range allowed {
		flag.allowed = append(flag.allowed, string(word))
	}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.allowed, ", "))
	// This fails only for a flag that is missing or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.allowed, cobra.ShellCompDirectiveNoFileComp))
}
