package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/tfidf"
)

// vectorizerFlags are the flags of a command that fits a vectorizer or loads one.
type vectorizerFlags struct {
	in       *input
	features featureFlags
	preset   string
	model    string
	threads  int
}

func addVectorizerFlags(cmd *cobra.Command, labels records.LabelUse) *vectorizerFlags {
	f := new(vectorizerFlags)
	cmd.Flags().StringVar(&f.model, "model", "", "apply the `FILE` that vectorize --save-model wrote, instead of fitting")
	f.addRecipe(cmd)
	f.in = addInputFlags(cmd, labels)
	addThreadsFlag(cmd, &f.threads)
	return f
}

// addRecipe adds the flags that say what to fit.
func (f *vectorizerFlags) addRecipe(cmd *cobra.Command) {
	addChoiceFlag(cmd, &f.preset, "preset", "recipe for the flags below to change", "classic", "sklearn")
	f.features.add(cmd)
}

// base returns the preset, or without one the default with the given weighting.
func (f *vectorizerFlags) base(weighting tfidf.Weighting) tfidf.Config {
	switch f.preset {
	case "classic":
		return tfidf.Classic()
	case "sklearn":
		return tfidf.Sklearn()
	}
	return tfidf.Config{Weighting: weighting}
}

// resolve returns the model to apply, or else nil and the configuration to fit.
func (f *vectorizerFlags) resolve(cmd *cobra.Command, base tfidf.Config) (*tfidf.Vectorizer, tfidf.Config, error) {
	if f.model == "" {
		base.Threads = f.threads
		config, err := f.features.apply(cmd, base)
		return nil, config, err
	}
	given := f.features.changed(cmd)
	if f.preset != "" {
		given = append(given, "preset")
	}
	if len(given) > 0 {
		return nil, base, usagef("--%s cannot apply with --model, which holds its own settings; leave one of them out", given[0])
	}
	v, err := readModel(f.model, tfidf.Read)
	if err != nil {
		return nil, base, err
	}
	return v, v.Config(), nil
}

// reads lists every file that the command reads.
func (f *vectorizerFlags) reads(args []string) []string {
	return slices.Concat(args, []string{f.model}, f.features.files())
}

// fitVectorizer fits config, and warns of blank texts, which change every IDF.
// It also returns the vectors, if they take at most keepBytes.
func fitVectorizer(cmd *cobra.Command, texts iter.Seq2[string, error], config tfidf.Config, keepBytes int) (*tfidf.Vectorizer, []tfidf.Vector, error) {
	blank := 0
	v, vectors, err := tfidf.FitTransformWithin(cmd.Context(), func(yield func(string, error) bool) {
		for text, err := range texts {
			if strings.TrimSpace(text) == "" {
				blank++
			}
			if !yield(text, err) {
				return
			}
		}
	}, config, keepBytes)
	if err == nil && blank > 0 {
		warnf(cmd, "blank documents: %d of %d; each keeps its place and counts towards the IDF", blank, v.Documents())
	}
	return v, vectors, blameInput(cmd, err)
}

// blameInput names the command's input in an error about the corpus as a whole.
func blameInput(cmd *cobra.Command, err error) error {
	if !errors.Is(err, tfidf.ErrNoTerms) {
		return err
	}
	switch paths := cmd.Flags().Args(); {
	case len(paths) > 1:
		return fmt.Errorf("%s and %d more: %w", paths[0], len(paths)-1, err)
	case len(paths) == 1 && paths[0] != "-":
		return fmt.Errorf("%s: %w", paths[0], err)
	}
	return fmt.Errorf("standard input: %w", err)
}

// textsOf yields each record's text, after passing the record to note unless that is nil.
func textsOf(all iter.Seq2[records.Record, error], note func(records.Record) error) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for record, err := range all {
			if err == nil && note != nil {
				err = note(record)
			}
			if !yield(record.Text, err) || err != nil {
				return
			}
		}
	}
}

func describeVectorizerFile(path string) (report, error) {
	v, err := readModel(path, tfidf.Read)
	if err != nil {
		return nil, err
	}
	stamp, err := readModel(path, func(r io.Reader) (stamp report, err error) {
		file, err := modelfile.Read(r, modelfile.Vectorizer, ^uint32(0))
		if err == nil {
			err = file.JSON("analyzer", &stamp)
		}
		return stamp, err
	})
	if err != nil {
		return nil, err
	}
	details, err := describeVectorizer(v)
	return append(report{{"analyzer", stamp}}, details...), err
}

func describeVectorizer(v *tfidf.Vectorizer) (report, error) {
	config, err := reportOf(v.Config())
	r := report{{"documents", v.Documents()}, {"columns", v.Len()}, {"config", config}}
	if v.Config().HashColumns > 0 {
		return r, err
	}
	const shown = 10
	var commonest []int
	for column := range v.Len() {
		if len(commonest) < shown || v.DF(column) > v.DF(commonest[shown-1]) {
			commonest = append(commonest[:min(len(commonest), shown-1)], column)
			slices.SortStableFunc(commonest, func(a, b int) int { return cmp.Compare(v.DF(b), v.DF(a)) })
		}
	}
	terms := make([]string, len(commonest))
	for i, column := range commonest {
		terms[i] = v.Term(column)
	}
	return append(r, fact{"commonest_terms", terms}), err
}
