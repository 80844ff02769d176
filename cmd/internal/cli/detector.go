package cli

import (
	"errors"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

// detectorFlag is --model for the commands that have a built-in one.
type detectorFlag struct{ path string }

func addDetectorFlag(cmd *cobra.Command) *detectorFlag {
	f := new(detectorFlag)
	cmd.Flags().StringVar(&f.path, "model", "", "`FILE` from train-languages or cut-languages (default built in)")
	return f
}

func (f *detectorFlag) load() (*langid.Detector, error) {
	if f.path == "" {
		return full.Detector(), nil
	}
	return readModel(f.path, langid.Read)
}

// tagList is a flag that takes language tags between commas, and may repeat.
type tagList []string

func (l *tagList) String() string { return strings.Join(*l, ",") }
func (l *tagList) Type() string   { return "TAGS" }

func (l *tagList) Set(value string) error {
	tags := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(tags) == 0 {
		return errors.New("give language tags such as en,fr")
	}
	*l = append(*l, tags...)
	return nil
}

// addLanguagesFlag adds a tagList that the shell completes from the built-in model.
func addLanguagesFlag(cmd *cobra.Command, tags *[]string, name, usage string) {
	cmd.Flags().Var((*tagList)(tags), name, usage)
	// This fails only for a flag that is missing or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) (choices []string, _ cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndexByte(typed, ',')+1]
		for _, language := range full.Detector().Languages() {
			if choice := earlier + language.Tag; strings.HasPrefix(choice, typed) {
				choices = append(choices, cobra.CompletionWithDesc(choice, language.Name))
			}
		}
		return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	})
}

func addCodesFlag(cmd *cobra.Command, codes *langid.Codes) {
	*codes = langid.BCP47
	addChoiceFlag(cmd, codes, "codes", "write languages as in es, spa or spa_Latn", langid.BCP47, langid.ISO6393, langid.Flores)
}

func describeDetectorFile(path string) (report, error) {
	detector, err := readModel(path, langid.Read)
	if err != nil {
		return nil, err
	}
	var tags []string
	for _, language := range detector.Languages() {
		tags = append(tags, language.Tag)
	}
	return report{{"languages", tags}}, nil
}
