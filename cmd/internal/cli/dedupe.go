package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

type dedupeCommand struct {
	job     engine.Dedupe
	keepOne bool
	in      input
	out     tableFlags
}

func newDedupeCommand() command {
	return command{
		use:   "dedupe [FILE...]",
		short: "Group the records that are near duplicates",
		long: `Give each record a group, numbered from 1. The records of a group are spellings of
one name, or copies of one document. Without -o, print id, group and opening words.`,
		example: `  gramsift dedupe vendors.csv --text-column name --text-column city -o grouped.csv
  gramsift dedupe news.jsonl --keep-one -o unique.jsonl`,
		action: new(dedupeCommand),
	}
}

func (c *dedupeCommand) Declare(t *option.Table) {
	c.out.declare(t, "the input's columns and the group")
	t.Add("keep-one", option.Switch(&c.keepOne), "keep only the first record of each group")
	c.job.Declare(t)
	c.in.declare(t, records.LabelsIgnored)
}

func (c *dedupeCommand) run(inv *invocation) error {
	if !c.copiesLines() {
		if err := c.out.check(inv); err != nil {
			return err
		}
	}
	c.in.Reread = c.out.path != ""
	corpus, err := c.in.open(inv, inv.args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	all, texts, err := collectRecords(corpus.Records(inv.ctx))
	if err != nil {
		return err
	}
	groups, err := c.job.Run(inv.ctx, texts)
	if err != nil {
		return err
	}
	if c.out.path == "" {
		return c.print(inv, all, groups)
	}
	if err := c.write(inv, corpus, all, groups); err != nil {
		return err
	}
	inv.printf("%s in %s", engine.Plural(len(all), "record"), engine.Plural(slices.Max(append(groups, -1))+1, "group"))
	return nil
}

// copiesLines reports whether the output is plain text, which has no place for a group.
func (c *dedupeCommand) copiesLines() bool {
	return c.keepOne && strings.EqualFold(filepath.Ext(records.TrimCompression(c.out.path)), ".txt")
}

// keeper returns a function that is given each record's group in turn, and says whether to keep it.
func (c *dedupeCommand) keeper() func(group int) bool {
	next := 0
	return func(group int) bool {
		isFirst := group == next
		next = max(next, group+1)
		return isFirst || !c.keepOne
	}
}

func (c *dedupeCommand) print(inv *invocation, all []records.Record, groups []int) error {
	return c.out.print(inv, func(line func(*result.Result)) {
		fields, keeps := new(result.Result), c.keeper()
		for i, record := range all {
			if keeps(groups[i]) {
				fields.String("id", record.Name())
				fields.Int("group", groups[i]+1)
				fields.String("opening", engine.Opening(record.Text))
				line(fields)
			}
		}
	})
}

func (c *dedupeCommand) write(inv *invocation, corpus *records.Corpus, all []records.Record, groups []int) error {
	sample, fields, keeps := new(result.Result), new(result.Result), c.keeper()
	sample.Int("group", 0)
	if c.copiesLines() {
		sample = nil
	}
	return c.out.rewrite(inv, corpus, c.in.Lenient, sample, func(number int, add func(*result.Result) error) error {
		fields.Reset()
		if isBroken := len(all) == 0 || all[0].Number != number; isBroken {
			fields.Null("group")
			return add(fields)
		}
		group := groups[0]
		all, groups = all[1:], groups[1:]
		if !keeps(group) {
			return nil
		}
		fields.Int("group", group+1)
		return add(fields)
	})
}
