package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/tfidf"
)

// Count makes a counts file. It must be declared before it is used.
type Count struct{ recipe }

// Declare implements [Settings].
func (c *Count) Declare(t *option.Table) {
	c.declarePresetAndLimits(t)
	c.declareForCounts(t)
}

// Run writes the counts of examples, which need have no labels.
func (c *Count) Run(ctx context.Context, host Host, w io.Writer, examples iter.Seq2[classify.Example, error]) error {
	config, err := c.config(host)
	if err != nil {
		return err
	}
	return classify.Count(ctx, w, examples, config)
}

// FromCounts builds naive Bayes from a counts file, which has that name and header.
func (t *Train) FromCounts(ctx context.Context, host Host, name string, header *counts.Header, file io.ReadSeeker) (*classify.Model, error) {
	if t.given.Algorithm == "" {
		t.given.Algorithm = classify.NaiveBayes
	}
	if err := refuseBeside(t.table, "counts", "which has no examples to go through; leave one of them out",
		t.withMethods("vectors", "reject-rate", "target-precision", "target-recall", "optimize")...); err != nil {
		return nil, err
	}
	config, err := t.plan(host, Examples{})
	if err != nil {
		return nil, err
	}
	if !t.choosesTerms(config) {
		config = withCountedTerms(config, header)
	}
	model, err := classify.TrainCounts(ctx, file, config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, blameCountedSettings(err))
	}
	return t.withRejection(model)
}

// choosesTerms reports whether the options, which made config, say what the terms are.
func (r *recipe) choosesTerms(config classify.Config) bool {
	terms := config.Analysis
	if config.TFIDF != nil {
		terms = config.TFIDF.Analysis
	}
	return r.preset != "" || !reflect.ValueOf(terms).IsZero() || config.TFIDF != nil && r.table.Given("hash-columns") != ""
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

// inherit gives config the settings that the counts were made with.
func inherit(config *tfidf.Config, header *counts.Header) {
	counted := header.Tables[0]
	config.Analysis, config.HashColumns = counted.Analysis, counted.HashColumns
	if counted.Ordered && config.Order == "" && config.Vocabulary == nil {
		config.Order = tfidf.ByAppearance
	}
}

// blameCountedSettings blames the options where they differ from those of the counts.
func blameCountedSettings(err error) error {
	if _, isSetting := errors.AsType[counts.SettingError](err); isSetting {
		return blameOptions(err)
	}
	return err
}
