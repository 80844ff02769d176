package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid/full"
)

// command is one of gramsift's, apart from cobra.
type command struct {
	use, short, long, example string
	args                      cobra.PositionalArgs
	// everyday names the flags that --help shows, if there are too many to show all.
	everyday string
	action   interface {
		engine.Settings
		run(*invocation) error
	}
}

// invocation is one run of a command. It is the engine's host.
type invocation struct {
	ctx            context.Context
	args           []string
	flags          *option.Table
	stdout, stderr io.Writer
	outputs        *outputs

	records.Files
	stage stageBar
}

// printf writes a note to standard error.
func (inv *invocation) printf(format string, args ...any) {
	clearProgress(inv.stderr)
	fmt.Fprintf(inv.stderr, format+"\n", args...)
}

func (inv *invocation) warn(message string) { inv.printf("gramsift: warning: %s", message) }

func (inv *invocation) warnf(format string, args ...any) { inv.warn(fmt.Sprintf(format, args...)) }

func (inv *invocation) Warn(w engine.Warning) { inv.warn(w.Message(option.Flag)) }

func (inv *invocation) Progress(stage string, done, total int) {
	inv.stage.show(inv.stderr, stage, done, total)
}

func (inv *invocation) given(flag string) bool { return inv.flags.Given(flag) != "" }

func (inv *invocation) print(lines []byte) error {
	_, err := inv.stdout.Write(lines)
	return err
}

// inputName names the command's input in a message.
func (inv *invocation) inputName() string { return nameFiles(inv.args) }

func nameFiles(paths []string) string {
	if len(paths) == 0 || len(paths) == 1 && paths[0] == "-" {
		return "standard input"
	}
	return engine.ListSome(paths, func(name string) string { return name })
}

// usagef is for a fault in the command line rather than in the data.
func usagef(format string, args ...any) error { return fault.BadOption("", format, args...) }

// inData places an error in the data, which makes it no fault of the command line's.
func inData(place string, err error) error {
	return fmt.Errorf("%s: %s", place, fault.Spell(err, option.Flag))
}

// cobra returns c for the parser, with a flag for each of its options.
func (c command) cobra() *cobra.Command {
	cmd := &cobra.Command{Use: c.use, Short: c.short, Long: c.long, Example: c.example, Args: c.args}
	table := new(option.Table)
	c.action.Declare(table)
	for _, o := range table.Options {
		addFlag(cmd, o)
	}
	setUpHelp(cmd, table, strings.Fields(c.everyday))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inv := &invocation{ctx: cmd.Context(), args: args, flags: table, stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr()}
		inv.outputs = &outputs{
			inputs: slices.Concat(args, pathsOf(table, option.ReadFile)),
			paths:  pathsOf(table, option.WrittenFile), folders: pathsOf(table, option.WrittenFolder), warn: inv.warn,
		}
		defer inv.outputs.discard()
		if err := inv.outputs.check(); err != nil {
			return err
		}
		if err := c.action.run(inv); err != nil {
			return err
		}
		return inv.outputs.commit()
	}
	return cmd
}

func pathsOf(table *option.Table, role option.Role) (paths []string) {
	for _, o := range table.Options {
		if o.Role == role {
			paths = append(paths, slices.Compact(o.Texts)...)
		}
	}
	return paths
}

// flagValue is an option as pflag takes it.
type flagValue struct{ *option.Option }

func (f flagValue) String() string { return f.Default }

func (f flagValue) Type() string {
	if f.Takes == "" {
		return "bool"
	}
	return f.Takes
}

func addFlag(cmd *cobra.Command, o *option.Option) {
	help := o.Help
	if o.Choices != nil {
		help += ": " + strings.Join(o.Choices, ", ")
	}
	flag := cmd.Flags().VarPF(flagValue{o}, o.Name, o.Short, help)
	if o.Takes == "" {
		flag.NoOptDefVal = "true"
	}
	// These fail only for a flag that is missing, or has a completion already.
	if o.Required {
		_ = cmd.MarkFlagRequired(o.Name)
	}
	if o.Choices != nil {
		_ = cmd.RegisterFlagCompletionFunc(o.Name, cobra.FixedCompletions(o.Choices, cobra.ShellCompDirectiveNoFileComp))
	} else if o.Role == option.Languages {
		_ = cmd.RegisterFlagCompletionFunc(o.Name, completeLanguages)
	}
}

func completeLanguages(_ *cobra.Command, _ []string, typed string) (choices []string, _ cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	for _, language := range full.Detector().Languages() {
		if choice := earlier + language.Tag; strings.HasPrefix(choice, typed) {
			choices = append(choices, cobra.CompletionWithDesc(choice, language.Name))
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// declareOutput adds -o.
func declareOutput(t *option.Table, path *string, help string) *option.Option {
	o := t.Add("output", option.Output(path), help)
	o.Short = "o"
	return o
}
