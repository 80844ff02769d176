package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/pipe"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/tfidf"
)

// pipeCommand is a task for Python whose keyword arguments are a command's flags, so
// that a new flag needs no code for Python.
type pipeCommand interface {
	// addFlags returns the flags for features, if it has them.
	addFlags(*cobra.Command) *featureFlags
	answer(*cobra.Command, *pipe.Call) (any, error)
}

// pipeTask makes a task of a pipeCommand. Its warnings and errors name Python's arguments.
func pipeTask(newCommand func() pipeCommand) pipe.Task {
	return func(call *pipe.Call) (any, error) {
		var printed bytes.Buffer
		cmd := new(cobra.Command)
		cmd.SetErr(&printed)
		cmd.SetContext(context.Background())
		value, err := runInFolder(call.Folder, func() (any, error) {
			command := newCommand()
			if err := setFlags(cmd, command.addFlags(cmd), call.Options); err != nil {
				return nil, err
			}
			return command.answer(cmd, call)
		})
		for line := range strings.Lines(printed.String()) {
			if warning, ok := strings.CutPrefix(line, warningPrefix); ok {
				call.Warnings = append(call.Warnings, respellFlags(cmd, call, strings.TrimSpace(warning)))
			}
		}
		if _, isUsage := errors.AsType[usageError](err); isUsage {
			var option fault.Option
			if bad, ok := errors.AsType[*fault.OptionError](err); ok {
				option = bad.Option
			}
			err = fault.BadOption(option, "%s", respellFlags(cmd, call, fault.Spell(err, call.Spell)))
		}
		return value, err
	}
}

// runInFolder goes back afterwards, so as to keep no folder of the user's from being removed.
func runInFolder(folder string, work func() (any, error)) (any, error) {
	if home, err := os.Getwd(); err == nil && os.Chdir(folder) == nil {
		defer func() { _ = os.Chdir(home) }()
	}
	return work()
}

func respellFlags(cmd *cobra.Command, call *pipe.Call, message string) string {
	return regexp.MustCompile(`--[a-z][a-z0-9-]*`).ReplaceAllStringFunc(message, func(flag string) string {
		if cmd.Flags().Lookup(flag[2:]) == nil {
			return flag
		}
		return call.Spell(fault.Option(flag[2:]))
	})
}

func setFlags(cmd *cobra.Command, features *featureFlags, options map[string]json.RawMessage) error {
	flags := map[string]*pflag.Flag{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags[pipe.Keyword(fault.Option(flag.Name))] = flag })
	for _, name := range slices.Sorted(maps.Keys(options)) {
		flag := flags[name]
		if flag == nil {
			return pipe.UnknownOption(name, slices.Sorted(maps.Keys(flags)))
		}
		if flag.Changed = true; features != nil && features.takeWords(flag.Name, options[name]) {
			continue
		}
		values := flagValues(options[name])
		if !gathers(flag) {
			values = []string{strings.Join(values, ",")}
		}
		for _, value := range values {
			if err := flag.Value.Set(value); err != nil {
				return usagef("invalid argument %q for --%s: %v", value, flag.Name, explainParsing(flag, err))
			}
		}
	}
	return nil
}

// explainParsing replaces the errors that pflag passes on from strconv.
func explainParsing(flag *pflag.Flag, err error) error {
	switch flag.Value.Type() {
	case "bool":
		return errors.New("give True or False")
	case "float64":
		return errors.New("give a number")
	}
	return err
}

// flagValues spells a value as a command line does: a list by its items, and a dict as KEY=VALUE.
func flagValues(value json.RawMessage) (values []string) {
	var (
		list []json.RawMessage
		dict map[string]json.RawMessage
	)
	switch text := string(value); {
	case json.Unmarshal(value, &list) == nil:
		for _, item := range list {
			values = append(values, flagValues(item)...)
		}
	case json.Unmarshal(value, &dict) == nil:
		for _, key := range slices.Sorted(maps.Keys(dict)) {
			values = append(values, key+"="+strings.Join(flagValues(dict[key]), ","))
		}
	default:
		_ = json.Unmarshal(value, &text) // A number keeps its digits, so 1.0 is not 1.
		values = []string{text}
	}
	return values
}

// takeWords lets a list stand for the file of words that a flag names, and reports whether it did.
func (f *featureFlags) takeWords(flag string, value json.RawMessage) bool {
	var words []string
	if json.Unmarshal(value, &words) != nil {
		return false
	}
	apply := map[string]func(*tfidf.Config){
		"stop-words": func(c *tfidf.Config) { c.Analysis.StopWords = words },
		"fixed-vocabulary": func(c *tfidf.Config) {
			clearPruning(c)
			c.Vocabulary = words
		},
	}[flag]
	if apply == nil {
		return false
	}
	f.overrides[slices.IndexFunc(f.overrides, func(o override) bool { return o.flag == flag })].apply = func(c *tfidf.Config) error {
		apply(c)
		return nil
	}
	return true
}
