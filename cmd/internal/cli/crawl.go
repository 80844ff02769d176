package cli

import (
	"cmp"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/engine/sieve"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
)

// crawlFlags are the flags of detect that choose, clean, sort and count records.
type crawlFlags struct {
	sieve.Options
	thresholds                   string
	rejected, summary            string
	annotate                     bool
	splitDir, splitFormat, shard string
}

func (f *crawlFlags) declare(t *option.Table) {
	f.Declare(t)
	t.Add("thresholds", option.Input(&f.thresholds), "`FILE` of lines such as \"en 0.9\", each in place of --min-confidence for one language")
	t.Add("annotate", option.Switch(&f.annotate), "add the language and confidence to each record that is written")
	t.Add("rejected", option.Output(&f.rejected), "write the records that are not kept, or are und, to `FILE`, each with the reason")
	t.Add("summary", option.Output(&f.summary), "write a table to `FILE` of each language's records, bytes, losses and spread of confidence")
	t.Add("split-dir", option.Text(&f.splitDir).As(option.WrittenFolder), "write the records to one file a language in `DIR`")
	t.Add("split-format", option.Text(&f.splitFormat), "`EXTENSION` of those files, to convert or compress them: zst, gz, jsonl.zst, parquet and so on")
	t.Add("shard", option.Text(&f.shard), "`NAME` for this input among others that share the folder, as in DIR/en/NAME.jsonl")
}

func (f *crawlFlags) areUsed() bool {
	return len(f.Keep) > 0 || f.DropLines || f.annotate || f.thresholds+f.rejected+f.summary+f.splitDir != ""
}

// check refuses the flags that could not apply.
func (f *crawlFlags) check(inv *invocation) error {
	for _, name := range []string{"split-format", "shard"} {
		if flag := inv.flags.Lookup(name); flag.Given && f.splitDir == "" {
			return usagef("--%s applies only with --split-dir", name)
		} else if flag.Given && flag.Texts[0] == "" {
			return usagef("--%s is empty; give it a value, or leave it out", name)
		}
	}
	return nil
}

// crawl is a run of detect in which records pass through a sieve.
type crawl struct {
	*crawlFlags
	*runner
	model   *engine.Model
	request engine.Detect
	sieve   *sieve.Sieve
}

func (c *crawl) run(inv *invocation) (err error) {
	toFile := c.out.path != "" && c.out.path != "-"
	copies := len(c.Keep) > 0 || c.splitDir != "" || c.annotate || c.DropLines && !toFile
	switch {
	case toFile && c.splitDir != "":
		return usagef("give -o or --split-dir, not both")
	case c.rejected != "" && !copies && !toFile:
		return usagef("--rejected needs a place for the other records; give --keep, --split-dir or -o")
	}
	if err := cmp.Or(c.out.checkFormat(inv, copies), checkTables(c.rejected, c.summary)); err != nil {
		return err
	}
	if c.sieve, err = c.newSieve(); err != nil {
		return err
	}
	c.in.ExactText = c.in.ExactText || c.DropLines
	corpus, err := c.open(inv, !toFile && c.splitDir == "")
	if err != nil {
		return err
	}
	defer corpus.Close()
	if copies || toFile {
		err = c.writeRecords(inv, corpus, c.destination(copies))
	} else {
		err = c.print(inv, corpus, func() answerer { return c.newWorker().answer })
	}
	if err != nil || c.summary == "" {
		return err
	}
	table, err := inv.outputs.table(c.summary, sieve.SummaryColumns()...)
	if err != nil {
		return err
	}
	return c.sieve.WriteSummary(table.Write)
}

func (c *crawl) newSieve() (_ *sieve.Sieve, err error) {
	c.Summarize = c.summary != ""
	if c.thresholds != "" {
		if c.Thresholds, err = readThresholds(c.thresholds, c.model.Detector); err != nil {
			return nil, err
		}
	}
	return sieve.New(c.model, c.request, c.Options)
}

func (c *crawl) destination(copies bool) records.Destination {
	to := c.out.destination(nil)
	to.Threads = parallel.Workers(c.threads)
	to.Folder, to.Extension, to.Shard = c.splitDir, strings.TrimPrefix(c.splitFormat, "."), c.shard
	if c.annotate || !copies {
		to.Results = new(result.Result)
		c.sieve.NewWorker().AddAnswer(to.Results, "", &sieve.Verdict{})
		c.addError(to.Results, nil)
	}
	return to
}

// addRejection adds the fields that a rejected record gains.
func (c *crawl) addRejection(fields *result.Result, v *sieve.Verdict, broken error) {
	engine.AddLanguage(fields, c.sieve.Written(v.Guess))
	fields.String("reason", v.Reason.String())
	c.addError(fields, broken)
}

func (c *crawl) writeRecords(inv *invocation, corpus *records.Corpus, to records.Destination) error {
	var sample result.Result
	c.addRejection(&sample, &sieve.Verdict{}, nil)
	out, err := c.out.newSorter(inv, corpus, to, c.rejected, &sample)
	if err != nil {
		return err
	}
	newWorker := func() func([]records.Row, *records.Part) error {
		w := c.newWorker()
		w.sortEncoder, w.annotates = out.newEncoder(), to.Results != nil
		return w.sort
	}
	return corpus.Process(inv.ctx, c.threads, newWorker, out.write)
}
