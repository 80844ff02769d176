// Package cli is the gramsift command line. Each command has a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/pipe"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid"
)

var commands = map[string]func() command{
	"detect":          newDetectCommand,
	"languages":       newLanguagesCommand,
	"train-languages": newTrainLanguagesCommand,
	"cut-languages":   newCutLanguagesCommand,
	"vectorize":       newVectorizeCommand,
	"keywords":        newKeywordsCommand,
	"index":           newIndexCommand,
	"search":          newSearchCommand,
	"match":           newMatchCommand,
	"dedupe":          newDedupeCommand,
	"train":           newTrainCommand,
	"predict":         newPredictCommand,
	"eval":            newEvalCommand,
	"pick":            newPickCommand,
	"topics":          newTopicsCommand,
	"count":           newCountCommand,
	"merge":           newMergeCommand,
	"inspect":         newInspectCommand,
	"serve":           newServeCommand,
}

// NewRoot returns the gramsift command, with all the others under it.
func NewRoot() *cobra.Command { return newRoot(commands) }

// newRootFor makes only the command that args start with, if they do with one.
// Defining the flags of all of them takes longer than a first answer.
func newRootFor(args []string) *cobra.Command {
	if len(args) == 0 || commands[args[0]] == nil {
		return NewRoot()
	}
	return newRoot(map[string]func() command{args[0]: commands[args[0]]})
}

func newRoot(commands map[string]func() command) *cobra.Command {
	root := &cobra.Command{
		Use:           "gramsift",
		Short:         "Detect languages, and classify, search, dedupe and vectorize texts",
		Example:       `  echo "Paris vaut bien une messe" | gramsift detect`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand().cobra())
	}
	root.SetFlagErrorFunc(explainFlagError)
	addHelpAll(root)
	if runtime.GOOS == "windows" {
		for _, cmd := range root.Commands() {
			expandWildcards(cmd)
		}
	}
	return root
}

// Main runs the command line in os.Args and returns the exit status: 0 on
// success, 1 on failure and 2 on wrong usage.
func Main() int {
	if len(os.Args) == 2 && os.Args[1] == pipeArgument {
		return servePipe()
	}
	root := newRootFor(os.Args[1:])

	// Whatever fails before a command's own code starts is wrong usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		started = err == nil
		return err
	}

	var (
		cmd *cobra.Command
		err error
	)
	leavingNoFiles(func(ctx context.Context) { cmd, err = root.ExecuteContextC(ctx) })
	if err == nil {
		return 0
	}
	if isClosedPipe(err) {
		return signalStatus + int(syscall.SIGPIPE)
	}
	clearProgress(os.Stderr)
	message := fault.Spell(err, option.Flag)
	if errors.Is(err, langid.ErrUnknownLanguage) && !cmd.Flags().Changed("model") {
		message += " ('gramsift languages' lists them)"
	}
	fmt.Fprintln(os.Stderr, "gramsift:", message)
	if _, isBroken := errors.AsType[*records.BrokenError](err); isBroken && cmd.Flags().Lookup("lenient") != nil {
		fmt.Fprintln(os.Stderr, "To go on past broken records, add --lenient.")
	}
	if errors.Is(err, records.ErrNoLabel) && cmd.Flags().Lookup("skip-unlabelled") != nil {
		fmt.Fprintln(os.Stderr, "To pass over only the records that have no label yet, add --skip-unlabelled.")
	}
	if engine.CodeOf(err) == engine.BadOption || !started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// pipeArgument makes the binary serve the Python package. It is no command, as nothing about it is promised.
const pipeArgument = "--python-pipe"

func servePipe() int {
	if err := pipe.Serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "gramsift:", err)
		return 1
	}
	return 0
}

// release is the version that scripts/release gives the linker.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
