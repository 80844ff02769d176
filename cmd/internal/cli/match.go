package cli

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

type matchCommand struct {
	job              engine.Match
	in               input
	rightTextColumns []string
	rightSame        []string
	rightIDColumn    string
	out              tableFlags

	left, right []records.Record
	pairsOf     [][]rank.Pair // by left record
}

func newMatchCommand() command {
	return command{
		use:   "match LEFT RIGHT",
		short: "Find each record of one file in another, however it is spelt",
		long: `Give each record of LEFT the records of RIGHT that are most like it, with a score from
0 to 1. A record that has none is kept, with no score. Without -o, print both ids or
numbers, the score, and both openings.`,
		example: `  gramsift match payments.csv vendors.csv --text-column payee --right-text-column name -o pairs.csv
  gramsift match today.jsonl news.jsonl --one-to-one --min-score 0.5`,
		args:   cobra.ExactArgs(2),
		action: new(matchCommand),
	}
}

func (c *matchCommand) Declare(t *option.Table) {
	c.out.declare(t, "both sides' columns and the score")
	c.job.Declare(t)
	t.Add("right-text-column", option.List(&c.rightTextColumns), "`COLUMN` of the text in RIGHT (default --text-column)")
	declareSame(t, &c.in)
	t.Add("right-same", option.List(&c.rightSame), "`COLUMN` in RIGHT for each --same (default the same name)")
	t.Add("right-id-column", option.Text(&c.rightIDColumn), "`COLUMN` of the id in RIGHT (default --id-column)")
	c.in.declare(t, records.LabelsIgnored)
}

func (c *matchCommand) run(inv *invocation) error {
	args := inv.args
	if args[0] == "-" && args[1] == "-" {
		return usagef("standard input cannot hold both sides; name a file for one")
	}
	if c.rightSame != nil && len(c.rightSame) != len(c.in.SameColumns) {
		return usagef("give one --right-same for each --same")
	}
	if err := cmp.Or(c.job.Check(), c.out.check(inv)); err != nil {
		return err
	}
	rightRows, err := c.readRight(inv, args[1], args[0])
	if err != nil {
		return err
	}
	if len(rightRows) == 0 {
		inv.warnf("%s has no records, so nothing can match", nameFiles(args[1:]))
	}
	c.in.Options = records.ShareOptions(c.in.Options, args[0], args[1])
	c.in.Reread = c.out.path != ""
	corpus, err := c.in.open(inv, args[:1])
	if err != nil {
		return err
	}
	defer corpus.Close()
	left, leftRows, err := collectRows(corpus.Records(inv.ctx))
	if err != nil {
		return err
	}
	c.left = left
	pairs, err := c.job.Run(inv.ctx, leftRows, rightRows)
	if err != nil {
		return err
	}
	c.pairsOf = make([][]rank.Pair, len(c.left))
	for _, pair := range pairs {
		c.pairsOf[pair.Left] = append(c.pairsOf[pair.Left], pair)
	}
	if c.out.path == "" {
		return c.print(inv)
	}
	if err := c.write(inv, corpus); err != nil {
		return err
	}
	matched := len(slices.DeleteFunc(c.pairsOf, func(pairs []rank.Pair) bool { return pairs == nil }))
	inv.printf("%s, for %d of %s", engine.Plural(len(pairs), "pair"), matched, engine.Plural(len(c.left), "left record"))
	return nil
}

func (c *matchCommand) readRight(inv *invocation, path, leftPath string) (rows []rank.Row, err error) {
	in := c.in
	in.Options = records.ShareOptions(in.Options, path, leftPath)
	if c.rightTextColumns != nil {
		in.TextColumns = c.rightTextColumns
	}
	if c.rightSame != nil {
		in.SameColumns = c.rightSame
	}
	if c.rightIDColumn != "" {
		in.IDColumn = c.rightIDColumn
	}
	corpus, err := in.open(inv, []string{path})
	if err != nil {
		return nil, err
	}
	defer corpus.Close()
	if c.out.path != "" {
		corpus.KeepColumns()
	}
	c.right, rows, err = collectRows(corpus.Records(inv.ctx))
	return rows, renameFlags(err, "--text-column", "--right-text-column", "--id-column", "--right-id-column", "--same", "--right-same")
}

func rowOf(record records.Record) rank.Row { return rank.Row{Fields: record.Fields, Same: record.Same} }

// collectRows reads all the records, and also returns what is compared of them.
func collectRows(all iter.Seq2[records.Record, error]) (kept []records.Record, rows []rank.Row, _ error) {
	for record, err := range all {
		if err != nil {
			return nil, nil, err
		}
		kept, rows = append(kept, record), append(rows, rowOf(record))
	}
	return kept, rows, nil
}

func (c *matchCommand) print(inv *invocation) error {
	return c.out.print(inv, func(line func(*result.Result)) {
		fields := new(result.Result)
		for i, left := range c.left {
			for _, pair := range c.pairsOf[i] {
				fields.String("left", left.Name())
				fields.String("right", c.right[pair.Right].Name())
				fields.Probability("score", pair.Score)
				fields.String("left_opening", engine.Opening(left.Text))
				fields.String("right_opening", engine.Opening(c.right[pair.Right].Text))
				line(fields)
			}
			if c.pairsOf[i] == nil {
				fields.String("left", left.Name())
				fields.Null("right")
				fields.Null("score")
				fields.String("left_opening", engine.Opening(left.Text))
				fields.Null("right_opening")
				line(fields)
			}
		}
	})
}
