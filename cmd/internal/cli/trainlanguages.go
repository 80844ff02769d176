package cli

import (
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/cli/langdata"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

type trainLanguagesCommand struct {
	job                 engine.TrainLanguages
	in                  input
	output, about, base string
}

func newTrainLanguagesCommand() command {
	return command{
		use:   "train-languages DIR... -o MODEL",
		short: "Train a language detector on your own text",
		long: `Train a language detector on the files under each DIR, at any depth:

  TAG.txt   running text; a few pages will do
  TAG.tsv   lines of word<TAB>count

TAG is a language tag such as fr or sr-Latn, or a code such as fra or srp_Latn.
Files may end in .gz or .zst. Files for one language in different folders are
averaged. With --base, the languages are added to those of another model.`,
		example: "  gramsift train-languages examples/languages -o mine.model\n  gramsift train-languages examples/languages --base builtin -o more.model\n  gramsift train-languages texts wordlists --max-size 2MB -o small.model",
		args:    cobra.MinimumNArgs(1),
		action:  new(trainLanguagesCommand),
	}
}

func (c *trainLanguagesCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` for the model").Required = true
	t.Add("base", option.Input(&c.base), "`MODEL` to add the languages to: a file, or builtin")
	t.Add("about", option.Input(&c.about), "`FILE` of TAG<TAB>weight<TAB>name lines: how common each language is, and its name")
	c.job.Declare(t)
	t.Section(inputOptions, c.in.declareDecoding)
}

func (c *trainLanguagesCommand) run(inv *invocation) error {
	c.in.Warn = inv.warn
	corpora, err := langdata.Find(inv.args, c.about, c.in.Options)
	if err != nil {
		return err
	}
	c.job.Base, err = readBase(c.base)
	if err != nil {
		return err
	}
	detector, err := c.job.Run(inv.ctx, inv, corpora)
	if err != nil {
		return err
	}
	return saveDetector(inv, c.output, detector)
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
