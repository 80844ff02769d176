package cli

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/tfidf"
)

type countCommand struct {
	output   string
	noLabels bool
	recipe   recipeFlags
	in       *input
}

func newCountCommand() *cobra.Command {
	c := new(countCommand)
	cmd := &cobra.Command{
		Use:   "count [FILE...] -o PART.counts",
		Short: "Count the terms of part of a corpus, to merge with other parts",
		Long: `Count the terms of documents, by label if they have labels. Join such files with
merge, and build a model from one with vectorize --counts or train --counts.

Give the flags for finding terms that you would give vectorize or train. Pruning and
weighting are chosen later, when a model is built; so give a preset both times.`,
		Example: `  gramsift count monday.jsonl -o monday.counts
  gramsift count crawl/part-0001.jsonl.zst --ngrams 1-2 --no-labels -o 0001.counts`,
		RunE: c.run,
	}
	flags, features := cmd.Flags(), &c.recipe.features
	flags.SortFlags = false
	flags.StringVarP(&c.output, "output", "o", "", "`FILE` to write the counts to")
	_ = cmd.MarkFlagRequired("output") // The flag exists.
	flags.BoolVar(&c.noLabels, "no-labels", false, "do not read labels: quicker and smaller, and enough for vectorize")
	addChoiceFlag(cmd, &c.recipe.preset, "preset", "recipe for the other flags to change", "letter-ngrams", "classic", "sklearn")
	features.addAnalysis(cmd)
	features.addInt(cmd, "hash-columns", "hash terms into `N` columns, and keep no vocabulary", func(c *tfidf.Config) *int { return &c.HashColumns })
	features.on("hash-columns", func(c *tfidf.Config) error {
		clearPruning(c)
		return nil
	})
	features.addInt(cmd, "max-vocabulary", "refuse more than `N` hashed columns (default 5000000)", func(c *tfidf.Config) *int { return &c.MaxVocabulary })
	order, flag := bind(features, "order", func(c *tfidf.Config) *tfidf.Order { return &c.Order })
	addChoiceFlag(cmd, order, flag, "order that the columns will have", tfidf.ByTerm, tfidf.ByAppearance)
	flags.Var((*positive)(&c.recipe.given.MaxLabels), "max-labels", "refuse more labels than this (default 2000)")
	addThreadsFlag(cmd, &c.recipe.given.Threads)
	c.in = addInputFlags(cmd, records.LabelsOptional)
	cmd.MarkFlagsMutuallyExclusive("no-labels", "label-column")
	cmd.MarkFlagsMutuallyExclusive("no-labels", "label-separator")
	return cmd
}

func (c *countCommand) run(cmd *cobra.Command, args []string) error {
	config, err := c.recipe.config(cmd)
	if err != nil {
		return err
	}
	if err := checkOutput(c.output, slices.Concat(args, c.recipe.features.files())...); err != nil {
		return err
	}
	if c.noLabels {
		c.in.Labels = records.LabelsIgnored
	}
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	var read streamedRecords
	err = writeFile(c.output, func(w io.Writer) error {
		err := classify.Count(cmd.Context(), w, read.examples(corpus.Records(cmd.Context())), config)
		if err != nil && read.stopped && read.readErr == nil {
			return fmt.Errorf("%s: %w", inputName(args), err)
		}
		return err
	})
	if err == nil {
		printCounted(cmd, c.output, read.documents, read.labelled)
	}
	return err
}

func printCounted(cmd *cobra.Command, path string, documents, labelled int64) {
	cmd.PrintErrf("Wrote %s: %d %s, %d with labels\n", path, documents, english.PluralWord(int(min(documents, 2)), "document", ""), labelled)
}

// streamedRecords notes what was read, and keeps no record.
type streamedRecords struct {
	documents, labelled int64
	started, stopped    bool // stopped before the last record
	readErr             error
}

func (s *streamedRecords) examples(all iter.Seq2[records.Record, error]) iter.Seq2[classify.Example, error] {
	return func(yield func(classify.Example, error) bool) {
		s.started = true
		for record, err := range all {
			example := classify.Example{Text: record.Text}
			if len(record.Labels) > 0 || record.Multi {
				example = exampleOf(record)
				s.labelled++
			}
			s.documents, s.readErr = s.documents+1, err
			if s.stopped = !yield(example, err); s.stopped {
				return
			}
		}
	}
}
