package cli

import (
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/option"
)

type detectCommand struct {
	request  engine.Detect
	model    detectorFlag
	crawling crawlFlags
	runner
}

func newDetectCommand() command {
	return command{
		use:   "detect [FILE...]",
		short: "Say what language each text is in",
		long: `Say what language each text is in: one line of TAG and confidence for each line
or record. The tag is "und" for text in no language, or in none that was asked for.`,
		example: `  echo "Paris vaut bien une messe" | gramsift detect
  gramsift detect reviews.csv --languages en,fr,de -o tagged.csv
  gramsift detect --whole letters/*.txt
  gramsift detect crawl.jsonl.gz --keep en --min-confidence 0.9 -o english.jsonl
  gramsift detect 00042.warc.wet.gz --split-dir corpus --shard 00042 --split-format jsonl.zst`,
		everyday: `output format text-column languages hint min-confidence top spans whole codes model
			keep annotate rejected summary split-dir input-format encoding lenient threads`,
		action: new(detectCommand),
	}
}

func (c *detectCommand) Declare(t *option.Table) {
	c.model.declare(t)
	c.request.Declare(t)
	t.Add("whole", option.Switch(&c.in.Whole), "take each file as one text, and add each language's share of it")
	t.Section("cleaning a crawl", c.crawling.declare)
	c.declare(t)
}

func (c *detectCommand) run(inv *invocation) error {
	heap.PostponeFirstCollection()
	detector, err := c.model.load()
	if err != nil {
		return err
	}
	c.request.Shares, c.in.ExactText = c.in.Whole, c.request.Spans
	model := &engine.Model{Detector: detector}
	job, err := model.Prepare(&c.request)
	if err != nil {
		return err
	}
	if err := c.crawling.check(inv); err != nil {
		return err
	}
	if c.crawling.areUsed() {
		return (&crawl{crawlFlags: &c.crawling, runner: &c.runner, model: model, request: c.request}).run(inv)
	}
	return c.answerEach(inv, job)
}
