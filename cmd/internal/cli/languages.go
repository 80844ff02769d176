package cli

import (
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

type languagesCommand struct {
	model  detectorFlag
	codes  langid.Codes
	format string
}

func newLanguagesCommand() command {
	return command{
		use:     "languages",
		short:   "List the languages that a model knows",
		long:    "List the languages that a model knows: tag, name, scripts, the number of distinct\nwords learnt, and what from. Where the built-in model has been tested on a language,\nthe share of sentences that it got right follows, and how many there were.",
		example: "  gramsift languages\n  gramsift languages --model mine.model --format jsonl",
		args:    cobra.NoArgs,
		action:  &languagesCommand{format: "text"},
	}
}

func (c *languagesCommand) Declare(t *option.Table) {
	c.model.declare(t)
	engine.DeclareCodes(t, &c.codes)
	t.Add("format", option.Choice(&c.format, "text", "jsonl"), "format of the list")
}

func (c *languagesCommand) run(inv *invocation) error {
	detector, err := c.model.load()
	if err != nil {
		return err
	}
	var list []byte
	fields := new(result.Result)
	for _, language := range detector.Languages() {
		accuracy, sentences := full.Accuracy(language.Tag)
		language.Tag = c.codes.Of(language)
		engine.AddLanguageFacts(fields, language)
		if sentences > 0 && c.model.path == "" {
			fields.Probability("accuracy", accuracy)
			fields.Int("test_sentences", sentences)
		}
		list = appendResultLine(list, fields, c.format)
	}
	return inv.print(list)
}

type cutLanguagesCommand struct {
	job    engine.CutLanguages
	model  detectorFlag
	output string
}

func newCutLanguagesCommand() command {
	return command{
		use:     "cut-languages --languages TAGS -o MODEL",
		short:   "Cut a language model down to the languages you need",
		example: "  gramsift cut-languages --languages en,fr,de -o three.model\n  gramsift detect --model three.model",
		args:    cobra.NoArgs,
		action:  new(cutLanguagesCommand),
	}
}

func (c *cutLanguagesCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` for the smaller model").Required = true
	c.job.Declare(t)
	c.model.declare(t)
}

func (c *cutLanguagesCommand) run(inv *invocation) error {
	detector, err := c.model.load()
	if err != nil {
		return err
	}
	cut, err := c.job.Run(detector)
	if err != nil {
		return err
	}
	return saveDetector(inv, c.output, cut)
}

func saveDetector(inv *invocation, path string, detector *langid.Detector) error {
	size, err := inv.outputs.save(path, detector)
	if err == nil {
		err = inv.outputs.commit()
	}
	if err == nil {
		inv.printf("Wrote %s: %s, %s.", path, engine.Plural(len(detector.Languages()), "language"), humanize.Bytes(uint64(size)))
	}
	return err
}
