package cli

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func newLanguagesCommand() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:     "languages",
		Short:   "List the languages that a model knows",
		Long:    "List the languages that a model knows: tag, name, scripts, the number of distinct\nwords learnt, and what from. Where the built-in model has been tested on a language,\nthe share of sentences that it got right follows, and how many there were.",
		Example: "  gramsift languages\n  gramsift languages --model mine.model --format jsonl",
		Args:    cobra.NoArgs,
	}
	model := addDetectorFlag(cmd)
	var codes langid.Codes
	addCodesFlag(cmd, &codes)
	addChoiceFlag(cmd, &format, "format", "format of the list", "text", "jsonl")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		detector, err := model.load()
		if err != nil {
			return err
		}
		var list []byte
		for _, language := range detector.Languages() {
			var r result.Result
			accuracy, sentences := full.Accuracy(language.Tag)
			language.Tag = codes.Of(language)
			engine.AddLanguageFacts(&r, language)
			if sentences > 0 && model.path == "" {
				r.Probability("accuracy", accuracy)
				r.Int("test_sentences", sentences)
			}
			if format == "jsonl" {
				list = append(r.AppendJSON(list), '\n')
			} else {
				list = append(r.AppendText(list), '\n')
			}
		}
		_, err = cmd.OutOrStdout().Write(list)
		return err
	}
	return cmd
}

func newCutLanguagesCommand() *cobra.Command {
	var tags []string
	var output string
	cmd := &cobra.Command{
		Use:     "cut-languages --languages TAGS -o MODEL",
		Short:   "Cut a language model down to the languages you need",
		Example: "  gramsift cut-languages --languages en,fr,de -o three.model\n  gramsift detect --model three.model",
		Args:    cobra.NoArgs,
	}
	model := addDetectorFlag(cmd)
	addLanguagesFlag(cmd, &tags, "languages", "`TAGS` of the languages to keep")
	cmd.Flags().StringVarP(&output, "output", "o", "", "`FILE` for the smaller model")
	cobra.CheckErr(cmd.MarkFlagRequired("languages"))
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkOutput(output, model.path); err != nil {
			return err
		}
		detector, err := model.load()
		if err != nil {
			return err
		}
		if detector, err = detector.Cut(tags...); err != nil {
			return usageError{err}
		}
		return saveDetector(cmd, output, detector)
	}
	return cmd
}

func saveDetector(cmd *cobra.Command, path string, detector *langid.Detector) error {
	size, err := saveModel(path, detector)
	if err == nil {
		cmd.PrintErrf("Wrote %s: %s, %s.\n", path, english.Plural(len(detector.Languages()), "language", ""), humanize.Bytes(uint64(size)))
	}
	return err
}
