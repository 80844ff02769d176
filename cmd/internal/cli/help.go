package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/suggest"
)

// flagSection is flags that several commands share, which help lists under a title.
type flagSection struct {
	title string
	add   func(*cobra.Command)
}

func flagSections() []flagSection {
	return []flagSection{
		{"Flags for finding terms", new(featureFlags).addAnalysis},
		{"Flags for choosing columns", new(featureFlags).addColumns},
		{"Flags for weighting", new(featureFlags).addWeighting},
		{"Flags for cleaning a crawl", new(crawlFlags).add},
		{"Flags for reading input", func(cmd *cobra.Command) { addInputFlags(cmd, records.LabelsOptional) }},
	}
}

// setUpHelp makes every command list its flags in sections, and correct a mistyped one.
func setUpHelp(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
		cmd.SetUsageFunc(printUsage)
	}
	root.SetFlagErrorFunc(suggestFlag)
}

func printUsage(cmd *cobra.Command) error {
	var own []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { own = append(own, flag) })
	var shared strings.Builder
	for _, section := range flagSections() {
		var sample cobra.Command
		section.add(&sample)
		isMember := func(flag *pflag.Flag) bool { return sample.Flags().Lookup(flag.Name) != nil }
		members := slices.DeleteFunc(slices.Clone(own), func(flag *pflag.Flag) bool { return !isMember(flag) })
		own = slices.DeleteFunc(own, isMember)
		shared.WriteString(listFlags(section.title, members))
	}
	_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n%s%s", cmd.UseLine(), cmd.Example, listFlags("Flags", own), shared.String())
	return err
}

func listFlags(title string, flags []*pflag.Flag) string {
	if len(flags) == 0 {
		return ""
	}
	var set pflag.FlagSet
	for _, flag := range flags {
		set.AddFlag(flag)
	}
	const width = 100
	return "\n" + title + ":\n" + set.FlagUsagesWrapped(width)
}

func suggestFlag(cmd *cobra.Command, err error) error {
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
