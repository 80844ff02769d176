package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// setUpHelp has --help list the everyday flags, if there are any, and --help-all list them all in sections.
func setUpHelp(cmd *cobra.Command, table *option.Table, everyday []string) {
	cmd.Flags().SortFlags = false
	wantsAll := addHelpAll(cmd)
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		flags := listAllFlags(cmd, table)
		if len(everyday) > 0 && !*wantsAll {
			flags = listFlags(cmd, "Flags", everyday) + fmt.Sprintf("\n--help-all lists the other %d flags too.\n", len(table.Options)-len(everyday))
		}
		_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n%s", cmd.UseLine(), cmd.Example, flags)
		return err
	})
}

func addHelpAll(cmd *cobra.Command) (given *bool) {
	given = new(bool)
	flag := cmd.Flags().VarPF(helpAll{cmd, given}, "help-all", "", "help with every flag")
	flag.NoOptDefVal, flag.Hidden = "true", true
	return given
}

// helpAll is a flag that also gives --help.
type helpAll struct {
	cmd   *cobra.Command
	given *bool
}

func (helpAll) String() string { return "" }
func (helpAll) Type() string   { return "bool" }

func (h helpAll) Set(value string) error {
	*h.given = true
	return h.cmd.Flags().Set("help", value)
}

func listAllFlags(cmd *cobra.Command, table *option.Table) string {
	list := listFlags(cmd, "Flags", table.Names(""))
	var titles []string
	for _, o := range table.Options {
		if o.Section != "" && !slices.Contains(titles, o.Section) {
			titles = append(titles, o.Section)
		}
	}
	var sections strings.Builder
	for _, title := range titles {
		sections.WriteString(listFlags(cmd, "Flags for "+title, table.Names(title)))
	}
	return list + sections.String()
}

func listFlags(cmd *cobra.Command, title string, names []string) string {
	var set pflag.FlagSet
	for _, name := range names {
		set.AddFlag(cmd.Flags().Lookup(name))
	}
	const width = 100
	return "\n" + title + ":\n" + set.FlagUsagesWrapped(width)
}

// explainFlagError corrects a mistyped flag, and lets an option's own error stand alone.
func explainFlagError(cmd *cobra.Command, err error) error {
	if own, ok := errors.AsType[*fault.OptionError](err); ok {
		return own
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if nearest := suggest.Nearest(unknown.GetSpecifiedName(), names); len(nearest) > 0 {
		return fmt.Errorf("%w; did you mean --%s?", err, strings.Join(nearest, " or --"))
	}
	return err
}
