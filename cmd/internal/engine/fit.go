package engine

import (
	"context"
	"io"
	"iter"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// Fit makes a vectorizer. It must be declared before it is used.
type Fit struct {
	Threads int
	// Weighting applies without a preset.
	Weighting tfidf.Weighting

	preset string
	features
}

// Declare implements [Settings].
func (f *Fit) Declare(t *option.Table) {
	t.Add("preset", option.Choice(&f.preset, "classic", "sklearn"), "recipe for the other flags to change")
	f.declare(t)
	DeclareThreads(t, &f.Threads)
}

// presetTerms returns nil for any other name.
func presetTerms(name string) *tfidf.Config {
	switch name {
	case "classic":
		return new(tfidf.Classic())
	case "sklearn":
		return new(tfidf.Sklearn())
	}
	return nil
}

func (f *Fit) base() tfidf.Config {
	if preset := presetTerms(f.preset); preset != nil {
		return *preset
	}
	return tfidf.Config{Weighting: f.Weighting}
}

// Config returns what the options ask to fit.
func (f *Fit) Config(host Host) (tfidf.Config, error) { return f.configFrom(host, f.base()) }

func (f *Fit) configFrom(host Host, base tfidf.Config) (tfidf.Config, error) {
	base.Threads = f.Threads
	return f.apply(host, base)
}

// RefuseBeside refuses the options whose choices were made by the model that other names.
func (f *Fit) RefuseBeside(other fault.Option) error {
	return refuseBeside(f.table, other, "which holds its own settings; leave one of them out", append(f.names(), "preset")...)
}

// ConfigOfCounts is Config for terms that were counted, whose settings stand in for a preset.
func (f *Fit) ConfigOfCounts(host Host, header *counts.Header) (tfidf.Config, error) {
	base := f.base()
	if f.preset == "" {
		inherit(&base, header)
		if f.table.Given("hash-columns", "fixed-vocabulary") != "" {
			base.Order = ""
		}
	}
	return f.configFrom(host, base)
}

// FitTexts fits config. It also returns the texts' vectors, if they take at most keepBytes.
func FitTexts(ctx context.Context, host Host, texts iter.Seq2[string, error], config tfidf.Config, keepBytes int) (*tfidf.Vectorizer, []tfidf.Vector, error) {
	blank := 0
	counted := func(yield func(string, error) bool) {
		for text, err := range texts {
			if strings.TrimSpace(text) == "" {
				blank++
			}
			if !yield(text, err) {
				return
			}
		}
	}
	vocab.LimitRows(&config, keepBytes)
	v, vectors, err := tfidf.FitTransform(ctx, counted, config)
	if err != nil {
		return nil, nil, err
	}
	if blank > 0 {
		warnf(host, BlankTexts, "blank documents: %d of %d; each keeps its place and counts towards the IDF", blank, v.Documents())
	}
	warnOfUnusedTerms(host, v, config.Vocabulary)
	return v, vectors, nil
}

// FitCounts fits config to a counts file.
func FitCounts(ctx context.Context, host Host, file io.Reader, config tfidf.Config) (*tfidf.Vectorizer, error) {
	v, err := tfidf.FitCounts(ctx, file, config)
	if err != nil {
		return nil, blameCountedSettings(err)
	}
	warnOfUnusedTerms(host, v, config.Vocabulary)
	return v, nil
}

func warnOfUnusedTerms(host Host, v *tfidf.Vectorizer, fixed []string) {
	var unused []string
	for column, term := range fixed {
		if v.DF(column) == 0 {
			unused = append(unused, term)
		}
	}
	if len(unused) > 0 {
		warnf(host, UnusedTerms, "no document has %d of the %d fixed terms, such as %q; they must be spelt as the analysis gives them (lower-case, stemmed)",
			len(unused), len(fixed), unused[0])
	}
}
