package cli

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/unicode/norm"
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

// warnOfOverriddenFlags says where a flag that takes one value was given several in args.
func warnOfOverriddenFlags(cmd *cobra.Command, args []string) {
	again := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	again.AddFlagSet(cmd.Flags())
	values := map[string][]string{}
	// These arguments have been parsed once, and this sets nothing.
	_ = again.ParseAll(args, func(flag *pflag.Flag, value string) error {
		values[flag.Name] = append(values[flag.Name], value)
		return nil
	})
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if given := slices.Compact(values[name]); len(given) > 1 && !gathers(again.Lookup(name)) {
			warnf(cmd, "--%s takes one value, so %q is used and not %s", name, given[len(given)-1], listSome(given[:len(given)-1], strconv.Quote))
		}
	}
}

// gathers reports whether a flag keeps every value that it is given.
func gathers(flag *pflag.Flag) bool {
	switch flag.Value.(type) {
	case pflag.SliceValue, *tagList, *modelFiles, *labelColumns, *labelShares:
		return true
	}
	return false
}

// labelShares is a flag that takes LABEL=NUMBER, any number of times.
type labelShares struct {
	cmd     *cobra.Command
	name    string
	byLabel *map[string]float64
}

func addLabelSharesFlag(cmd *cobra.Command, byLabel *map[string]float64, name, usage string) {
	cmd.Flags().Var(&labelShares{cmd, name, byLabel}, name, usage)
}

func (l *labelShares) Type() string   { return "LABEL=P" }
func (l *labelShares) String() string { return "" }

func (l *labelShares) Set(entry string) error {
	at := strings.LastIndex(entry, "=")
	number, err := strconv.ParseFloat(strings.TrimSpace(entry[at+1:]), 64)
	if at < 1 || err != nil || !(number >= 0 && number <= 1) {
		return errors.New("give a label and a number from 0 to 1, such as spam=0.9")
	}
	if *l.byLabel == nil {
		*l.byLabel = map[string]float64{}
	}
	label := norm.NFC.String(entry[:at])
	if old, isSet := (*l.byLabel)[label]; isSet && old != number {
		warnf(l.cmd, "--%s takes one value for %q, so %g is used and not %g", l.name, label, number, old)
	}
	(*l.byLabel)[label] = number
	return nil
}
