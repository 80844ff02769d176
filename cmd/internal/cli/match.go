package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

type matchCommand struct {
	config           rank.MatchConfig
	in               *input
	rightTextColumns []string
	rightIDColumn    string
	out              tableFlags

	left, right []records.Record
	pairsOf     [][]rank.Pair // by left record
}

func newMatchCommand() *cobra.Command {
	c := &matchCommand{config: rank.MatchConfig{Top: 1}}
	cmd := &cobra.Command{
		Use:   "match LEFT RIGHT",
		Short: "Find each record of one file in another, however it is spelt",
		Long: `Give each record of LEFT the records of RIGHT that are most like it, with a score from
0 to 1. A record that has none is kept, with no score. Without -o, print both ids or
numbers, the score, and both openings.`,
		Example: `  gramsift match payments.csv vendors.csv --text-column payee --right-text-column name -o pairs.csv
  gramsift match today.jsonl news.jsonl --one-to-one --min-score 0.5`,
		Args: cobra.ExactArgs(2),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var((*positive)(&c.config.Top), "top", "right records for each left one")
	flags.Float64Var(&c.config.MinScore, "min-score", 0, "leave out pairs that score below this `NUMBER`")
	flags.BoolVar(&c.config.OneToOne, "one-to-one", false, "use no right record twice; the best pairs choose first")
	flags.StringArrayVar(&c.rightTextColumns, "right-text-column", nil, "`COLUMN` of the text in RIGHT (default --text-column)")
	flags.StringVar(&c.rightIDColumn, "right-id-column", "", "`COLUMN` of the id in RIGHT (default --id-column)")
	c.out.add(cmd, "both sides' columns and the score")
	addThreadsFlag(cmd, &c.config.Threads)
	c.in = addInputFlags(cmd, records.LabelsIgnored)
	return cmd
}

func (c *matchCommand) run(cmd *cobra.Command, args []string) error {
	if args[0] == "-" && args[1] == "-" {
		return usagef("standard input cannot hold both sides; name a file for one")
	}
	if _, err := rank.Match(cmd.Context(), nil, nil, c.config); err != nil {
		return usageError{err}
	}
	if err := c.out.check(cmd, args...); err != nil {
		return err
	}
	rightTexts, err := c.readRight(cmd, args[1], args[0])
	if err != nil {
		return err
	}
	if len(rightTexts) == 0 {
		warnf(cmd, "%s has no records, so nothing can match", inputName(args[1:]))
	}
	c.in.Options = records.ShareOptions(c.in.Options, args[0], args[1])
	c.in.Reread = c.out.path != ""
	corpus, err := c.in.open(cmd, args[:1])
	if err != nil {
		return err
	}
	defer corpus.Close()
	var leftTexts []string
	if c.left, leftTexts, err = collectRecords(corpus.Records(cmd.Context())); err != nil {
		return err
	}
	pairs, err := rank.Match(cmd.Context(), leftTexts, rightTexts, c.config)
	if err != nil {
		return err
	}
	c.pairsOf = make([][]rank.Pair, len(c.left))
	for _, pair := range pairs {
		c.pairsOf[pair.Left] = append(c.pairsOf[pair.Left], pair)
	}
	if c.out.path == "" {
		return c.print(cmd)
	}
	if err := c.write(cmd, corpus); err != nil {
		return err
	}
	matched := len(slices.DeleteFunc(c.pairsOf, func(pairs []rank.Pair) bool { return pairs == nil }))
	cmd.PrintErrf("%s, for %d of %s\n", plural(len(pairs), "pair"), matched, plural(len(c.left), "left record"))
	return nil
}

func (c *matchCommand) readRight(cmd *cobra.Command, path, leftPath string) (texts []string, err error) {
	in := *c.in
	in.Options = records.ShareOptions(in.Options, path, leftPath)
	if c.rightTextColumns != nil {
		in.TextColumns = c.rightTextColumns
	}
	if c.rightIDColumn != "" {
		in.IDColumn = c.rightIDColumn
	}
	corpus, err := in.open(cmd, []string{path})
	if err != nil {
		return nil, err
	}
	defer corpus.Close()
	if c.out.path != "" {
		corpus.KeepColumns()
	}
	c.right, texts, err = collectRecords(corpus.Records(cmd.Context()))
	return texts, renameFlags(err, "--text-column", "--right-text-column", "--id-column", "--right-id-column")
}

func (c *matchCommand) print(cmd *cobra.Command) error {
	return c.out.print(cmd, func(line func(*result.Result)) {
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
