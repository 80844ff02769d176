package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

type dedupeCommand struct {
	config  rank.DedupeConfig
	keepOne bool
	in      *input
	out     tableFlags
}

func newDedupeCommand() *cobra.Command {
	c := new(dedupeCommand)
	cmd := &cobra.Command{
		Use:   "dedupe [FILE...]",
		Short: "Group the records that are near duplicates",
		Long: `Give each record a group, numbered from 1. The records of a group are spellings of
one name, or copies of one document. Without -o, print id, group and opening words.`,
		Example: `  gramsift dedupe vendors.csv --text-column name --text-column city -o grouped.csv
  gramsift dedupe news.jsonl --keep-one -o unique.jsonl`,
		RunE: c.run,
	}
	cmd.Flags().Float64Var(&c.config.MinScore, "min-score", 0.7, "how alike the records of a group are on average: a `NUMBER` up to 1")
	cmd.Flags().BoolVar(&c.keepOne, "keep-one", false, "keep only the first record of each group")
	c.out.add(cmd, "the input's columns and the group")
	addThreadsFlag(cmd, &c.config.Threads)
	c.in = addInputFlags(cmd, records.LabelsIgnored)
	return cmd
}

func (c *dedupeCommand) run(cmd *cobra.Command, args []string) error {
	if !(c.config.MinScore > 0 && c.config.MinScore <= 1) {
		return usagef("--min-score must be above 0, and at most 1")
	}
	if c.copiesLines() {
		if err := checkOutput(c.out.path, args...); err != nil {
			return err
		}
	} else if err := c.out.check(cmd, args...); err != nil {
		return err
	}
	c.in.Reread = c.out.path != ""
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	all, texts, err := collectRecords(corpus.Records(cmd.Context()))
	if err != nil {
		return err
	}
	groups, err := rank.Dedupe(cmd.Context(), texts, c.config)
	if err != nil {
		return err
	}
	if c.out.path == "" {
		return c.print(cmd, all, groups)
	}
	if err := c.write(cmd, corpus, all, groups); err != nil {
		return err
	}
	cmd.PrintErrf("%s in %s\n", plural(len(all), "record"), plural(slices.Max(append(groups, -1))+1, "group"))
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

func (c *dedupeCommand) print(cmd *cobra.Command, all []records.Record, groups []int) error {
	return c.out.print(cmd, func(line func(*result.Result)) {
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

func (c *dedupeCommand) write(cmd *cobra.Command, corpus *records.Corpus, all []records.Record, groups []int) error {
	sample, fields, keeps := new(result.Result), new(result.Result), c.keeper()
	if sample.Int("group", 0); c.copiesLines() {
		sample = nil
	}
	return c.out.rewrite(cmd, corpus, c.in.Lenient, sample, func(number int, add func(*result.Result) error) error {
		fields.Reset()
		if isBroken := len(all) == 0 || all[0].Number != number; isBroken {
			fields.Null("group")
			return add(fields)
		}
		group := groups[0]
		if all, groups = all[1:], groups[1:]; !keeps(group) {
			return nil
		}
		fields.Int("group", group+1)
		return add(fields)
	})
}
