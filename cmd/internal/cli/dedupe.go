package cli

import (
	"cmp"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

type dedupeCommand struct {
	job        engine.Dedupe
	keepOne    bool
	rejected   string
	signatures string
	in         input
	out        tableFlags
}

func newDedupeCommand() command {
	return command{
		use:   "dedupe [FILE...]",
		short: "Group the records that are near duplicates, or drop the copies",
		long: `Write each record with a group, numbered from 1, and its score against that group. The
records of a group seem to be spellings of one name, or versions of one document.

--keep-one writes the records as they are, without the copies: short texts that differ only
in case, spacing and plain punctuation, and long ones that share nearly all their runs of
words. It streams. With --min-score it keeps only the first record of each group instead.`,
		example: `  gramsift dedupe vendors.csv --text-column name --same city -o grouped.csv
  gramsift dedupe news.jsonl --text-column text --keep-one --rejected copies.jsonl -o unique.jsonl
  gramsift dedupe 00042.warc.wet.gz --keep-one --min-overlap 0.75 -o unique.jsonl.zst`,
		everyday: `output text-column same keep-one rejected min-score min-overlap id-column
			input-format no-header delimiter sheet encoding lenient threads`,
		action: new(dedupeCommand),
	}
}

func (c *dedupeCommand) Declare(t *option.Table) {
	declareOutput(t, &c.out.path, "write the records to `FILE`: .csv, .tsv, .jsonl, .json, .parquet or .xlsx")
	declareNoFormulaEscape(t, &c.out.noFormulaEscape)
	t.Add("keep-one", option.Switch(&c.keepOne), "drop the copies of earlier records; with --min-score, all but the first of each group")
	t.Add("rejected", option.Output(&c.rejected), "write the records that are dropped to `FILE`, each with the one that stands for it")
	declareSame(t, &c.in)
	c.job.Declare(t)
	t.Add("signatures", option.Choice(&c.signatures, printSignatures, readSignatures), "for a cluster: print each record's signature, or take each text as one")
	c.in.declare(t, records.LabelsIgnored)
}

func declareSame(t *option.Table, in *input) {
	in.KeepFields = true
	t.Add("same", option.List(&in.SameColumns), "`COLUMN` that must agree, such as a postcode; repeatable")
}

func (c *dedupeCommand) check(inv *invocation) error {
	for _, name := range []string{"rejected", "min-overlap", "signatures"} {
		if inv.given(name) && !c.keepOne {
			return usagef("--%s applies only with --keep-one", name)
		}
	}
	switch {
	case c.signatures != "" && c.job.DropsGroups():
		return usagef("--signatures find only copies, so --min-score cannot apply; give --min-overlap")
	case c.signatures == printSignatures && c.out.path+c.rejected != "":
		return usagef("--signatures print writes no records; leave out -o and --rejected")
	case c.keepOne: // Lines of text may go to a file of any name.
		return cmp.Or(c.job.Check(), checkTables(c.rejected))
	}
	return checkTables(c.out.path)
}

func (c *dedupeCommand) run(inv *invocation) error {
	if c.out.path == "-" {
		c.out.path = ""
	}
	if err := c.check(inv); err != nil {
		return err
	}
	streams := c.keepOne && !c.job.DropsGroups()
	c.in.Reread, c.in.Deletes, c.in.noProgress = !streams, c.keepOne, c.out.path == ""
	corpus, err := c.in.open(inv, inv.args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	if streams {
		return c.dropCopies(inv, corpus)
	}
	var numbers []int // of the sound records
	var rows []rank.Row
	for record, err := range corpus.Records(inv.ctx) {
		if err != nil {
			return err
		}
		numbers, rows = append(numbers, record.Number), append(rows, rowOf(record))
	}
	placements, err := c.job.Group(inv.ctx, rows)
	if err != nil {
		return err
	}
	if c.keepOne {
		return c.dropGroups(inv, corpus, rows, placements)
	}
	return c.writeGroups(inv, corpus, numbers, placements)
}

func (c *dedupeCommand) writeGroups(inv *invocation, corpus *records.Corpus, numbers []int, placements []rank.Placement) error {
	sample, fields, next, groups := new(result.Result), new(result.Result), 0, 0
	sample.Int("group", 0)
	sample.Probability("score", 0)
	err := c.out.rewrite(inv, corpus, c.in.Lenient, sample, func(number int, add func(*result.Result) error) error {
		fields.Reset()
		if next == len(numbers) || numbers[next] != number { // It is broken.
			fields.Null("group")
			fields.Null("score")
			return add(fields)
		}
		p := placements[next]
		next, groups = next+1, max(groups, p.Group+1)
		fields.Int("group", p.Group+1)
		fields.Probability("score", p.Score)
		return add(fields)
	})
	if err == nil {
		inv.printf("%s in %s", engine.Plural(len(numbers), "record"), engine.Plural(groups, "group"))
	}
	return err
}
