package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/tfidf"
)

func readCountsHeader(path string) (*counts.Header, error) {
	if info, err := os.Stat(path); err == nil && !disk.IsFile(info) {
		return nil, fmt.Errorf("%s is a folder or a pipe; name one counts file, which merge makes of many", path)
	}
	file, err := readModel(path, counts.NewReader)
	if err != nil {
		return nil, err
	}
	return &file.Header, nil
}

// inherit gives config the settings that the counts were made with.
func inherit(config *tfidf.Config, header *counts.Header) {
	counted := header.Tables[0]
	config.Analysis, config.HashColumns = counted.Analysis, counted.HashColumns
	if counted.Ordered && config.Order == "" && config.Vocabulary == nil {
		config.Order = tfidf.ByAppearance
	}
}

// checkNoDocuments refuses files, and flags for reading them, where only counts are read.
func checkNoDocuments(cmd *cobra.Command, args []string, remedy string) (err error) {
	if len(args) > 0 {
		return usagef("%s would not be read, since the model comes from --counts; %s", args[0], remedy)
	}
	inputFlags := new(cobra.Command)
	addInputFlags(inputFlags, records.LabelsOptional)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if inputFlags.Flags().Lookup(flag.Name) != nil {
			err = usagef("--%s cannot apply, since only --counts is read; give it to count", flag.Name)
		}
	})
	return err
}

// baseOfCounts returns what the flags change: a preset, or else the counts' own settings.
func (c *vectorizeCommand) baseOfCounts(cmd *cobra.Command, args []string) (tfidf.Config, error) {
	base := c.base(tfidf.Weighting{})
	if c.counts == "" {
		return base, nil
	}
	if c.format == "" {
		if err := checkNoDocuments(cmd, args, "add -o for its matrix, or count it and merge"); err != nil {
			return base, err
		}
	}
	header, err := readCountsHeader(c.counts)
	if err == nil && c.preset == "" {
		if inherit(&base, header); cmd.Flags().Changed("hash-columns") || cmd.Flags().Changed("fixed-vocabulary") {
			base.Order = ""
		}
	}
	return base, err
}

func (c *vectorizeCommand) fitCounts(cmd *cobra.Command, config tfidf.Config) (*tfidf.Vectorizer, error) {
	v, err := readModel(c.counts, func(r io.Reader) (*tfidf.Vectorizer, error) { return tfidf.FitCounts(cmd.Context(), r, config) })
	if err == nil {
		warnOfUnusedTerms(cmd, v, config.Vocabulary)
	}
	return v, blameSettings(err)
}

func blameSettings(err error) error {
	if _, isSetting := errors.AsType[counts.SettingError](err); isSetting {
		return usageError{err}
	}
	return err
}

func describeCountsFile(path string) (report, error) {
	return readModel(path, func(r io.Reader) (report, error) {
		file, err := counts.NewReader(r)
		if err != nil {
			return nil, err
		}
		terms, occurrences := make([]int64, len(file.Tables)), make([]int64, len(file.Tables))
		for file.Next() {
			terms[file.Entry.Table()]++
			occurrences[file.Entry.Table()] += file.Entry.Total
		}
		facts := report{{"documents", file.Documents}, {"labelled", file.Labelled}}
		var labels report
		for _, label := range file.Labels {
			labels = append(labels, fact{label.Name, label.Documents})
		}
		if labels != nil {
			facts = append(facts, fact{"labels", labels})
		}
		for i, name := range []string{"counted", "naive_bayes_features"}[:len(file.Tables)] {
			settings, err := reportOf(file.Tables[i])
			if err != nil {
				return nil, err
			}
			facts = append(facts, fact{name, report{{"terms", terms[i]}, {"occurrences", occurrences[i]}, {"settings", settings}}})
		}
		return facts, file.Err()
	})
}
