package cli

import (
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/cli/langdata"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func newTrainLanguagesCommand() *cobra.Command {
	var (
		config              langid.TrainConfig
		decoding            records.Options
		maxSize             = byteSize(32_000_000)
		output, about, base string
	)
	cmd := &cobra.Command{
		Use:   "train-languages DIR... -o MODEL",
		Short: "Train a language detector on your own text",
		Long: `Train a language detector on the files under each DIR, at any depth:

  TAG.txt   running text; a few pages will do
  TAG.tsv   lines of word<TAB>count

TAG is a language tag such as fr or sr-Latn, or a code such as fra or srp_Latn.
Files may end in .gz or .zst. Files for one language in different folders are
averaged. With --base, the languages are added to those of another model.`,
		Example: "  gramsift train-languages examples/languages -o mine.model\n  gramsift train-languages examples/languages --base builtin -o more.model\n  gramsift train-languages texts wordlists --max-size 2MB -o small.model",
		Args:    cobra.MinimumNArgs(1),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "`FILE` for the model")
	cmd.Flags().Var(&maxSize, "max-size", "most that the model may take, beyond the size of --base unless given")
	cmd.Flags().StringVar(&base, "base", "", "`MODEL` to add the languages to: a file, or builtin")
	cmd.Flags().StringVar(&about, "about", "", "`FILE` of TAG<TAB>weight<TAB>name lines: how common each language is, and its name")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	addDecodingFlags(cmd, &decoding)
	addThreadsFlag(cmd, &config.Threads)

	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		decoding.Warn = func(message string) { warnf(cmd, "%s", message) }
		corpora, files, err := langdata.Find(dirs, about, decoding)
		if err != nil {
			return err
		}
		if err := checkOutput(output, append(files, about, base)...); err != nil {
			return err
		}
		if config.Base, err = readBase(base); err != nil {
			return err
		}
		if config.Progress = stageProgress(cmd); cmd.Flags().Changed("max-size") {
			config.MaxSize = int64(maxSize)
		}
		detector, err := langid.Train(cmd.Context(), corpora, config)
		if err != nil {
			clearProgress(cmd.ErrOrStderr())
			return err
		}
		return saveDetector(cmd, output, detector)
	}
	return cmd
}

func readBase(name string) (*langid.Detector, error) {
	switch name {
	case "":
		return nil, nil
	case "builtin":
		return full.Detector(), nil
	}
	return readModel(name, langid.Read)
}

// stageProgress shows a bar for each stage on a terminal, and elsewhere a line.
func stageProgress(cmd *cobra.Command) func(stage string, done, total int) {
	bar := new(progress)
	return func(stage string, done, total int) {
		switch {
		case done == 0 && !isTerminal(cmd.ErrOrStderr()):
			cmd.PrintErrln(stage)
		case done == 0:
			bar = newProgress(cmd, stage, total)
		case done == total:
			bar.Done()
		default:
			bar.Add(1)
		}
	}
}
