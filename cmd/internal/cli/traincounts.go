package cli

import (
	"errors"
	"fmt"
	"os"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/tfidf"
)

func (c *trainCommand) trainOnCounts(cmd *cobra.Command, args []string, config classify.Config) error {
	if err := checkNoDocuments(cmd, args, "count it and merge"); err != nil {
		return err
	}
	header, err := readCountsHeader(c.counts)
	if err != nil {
		return err
	}
	if !c.recipe.choosesTerms(cmd, config) {
		config = withCountedTerms(config, header)
	}
	file, err := os.Open(c.counts)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	model, err := classify.TrainCounts(cmd.Context(), file, config)
	if err != nil {
		err = fmt.Errorf("%s: %w", c.counts, err)
		if _, isOption := errors.AsType[*fault.OptionError](err); isOption && !errors.Is(err, fault.ErrLimit) {
			return usageError{err}
		}
		return blameSettings(err)
	}
	_, err = c.save(cmd, model)
	return err
}

// choosesTerms reports whether the flags, which made config, say what the terms are.
func (f *recipeFlags) choosesTerms(cmd *cobra.Command, config classify.Config) bool {
	terms := config.Analysis
	if config.TFIDF != nil {
		terms = config.TFIDF.Analysis
	}
	return f.preset != "" || !reflect.ValueOf(terms).IsZero() || config.TFIDF != nil && cmd.Flags().Changed("hash-columns")
}

// withCountedTerms returns config with the terms that were counted.
func withCountedTerms(config classify.Config, header *counts.Header) classify.Config {
	wantsBuiltIn, countedBuiltIn := config.TFIDF == nil, len(header.Tables) > 1
	if wantsBuiltIn && countedBuiltIn {
		config.Analysis = header.Tables[0].Analysis
		return config
	}
	if wantsBuiltIn {
		plainCounts := tfidf.Weighting{IDF: tfidf.NoIDF, Norm: tfidf.NoNorm}
		config.TFIDF = &tfidf.Config{Weighting: plainCounts}
	}
	inherit(config.TFIDF, header)
	return config
}
