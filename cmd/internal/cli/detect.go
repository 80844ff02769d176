package cli

import (
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
)

func newDetectCommand() *cobra.Command {
	var (
		request  engine.Detect
		crawling crawlFlags
	)
	cmd := &cobra.Command{
		Use:   "detect [FILE...]",
		Short: "Say what language each text is in",
		Long: `Say what language each text is in: one line of TAG and confidence for each line
or record. The tag is "und" for text in no language, or in none that was asked for.`,
		Example: `  echo "Paris vaut bien une messe" | gramsift detect
  gramsift detect reviews.csv --languages en,fr,de -o tagged.csv
  gramsift detect --whole letters/*.txt
  gramsift detect crawl.jsonl.gz --keep en --min-confidence 0.9 -o english.jsonl
  gramsift detect 00042.warc.wet.gz --split-dir corpus --shard 00042 --split-format jsonl.zst`,
	}
	model, run, flags := addDetectorFlag(cmd), addRunnerFlags(cmd), cmd.Flags()
	addLanguagesFlag(cmd, &request.Languages, "languages", "answer only these `TAGS`, or und")
	addLanguagesFlag(cmd, &request.Hints, "hint", "favour these `TAGS`, each by a factor of 20 or as in de=100")
	flags.BoolVar(&request.Force, "force", false, "answer with the nearest language rather than und")
	flags.Float64Var(&request.MinConfidence, "min-confidence", 0, "answer und below this `PROBABILITY`")
	flags.Var((*positive)(&request.Top), "top", "list up to this many languages, the likeliest first")
	flags.BoolVar(&request.Spans, "spans", false, "add each stretch of one language, with its byte offsets")
	flags.BoolVar(&run.in.Whole, "whole", false, "take each file as one text, and add each language's share of it")
	addCodesFlag(cmd, &request.Codes)
	crawling.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		postponeCollection()
		detector, err := model.load()
		if err != nil {
			return err
		}
		request.Shares, run.in.ExactText = run.in.Whole, request.Spans
		loaded, work := &engine.Model{Detector: detector}, job{reads: []string{model.path}}
		if work.newWorker, err = prepare(loaded, &request); err != nil {
			return err
		}
		if err := crawling.check(cmd, &request); err != nil {
			return err
		}
		if crawling.areUsed() {
			return (&crawl{crawlFlags: &crawling, runner: run, model: loaded, request: request}).run(cmd, args, work)
		}
		return run.run(cmd, args, work)
	}
	return cmd
}
