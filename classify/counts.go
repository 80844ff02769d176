package classify

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// Count is tfidf.Count for labelled texts: the file also has each term's counts by
// label. Merge such files with tfidf.MergeCounts, and build from them with
// TrainCounts or tfidf.FitCounts. An example with neither Label nor Labels is
// counted as unlabelled, which suits only the latter.
//
// With config.TFIDF, its terms are counted. Without, the words of config.Analysis
// are, and the built-in features of naive Bayes too. Of the rest of config, only
// MaxLabels and Threads apply here.
func Count(ctx context.Context, w io.Writer, examples iter.Seq2[Example, error], config Config) error {
	config.Algorithm = cmp.Or(config.Algorithm, NaiveBayes)
	terms := config.vectorizer()
	if config.TFIDF != nil {
		// Weights that naive Bayes refuses may still be wanted of tfidf.FitCounts.
		config.TFIDF = new(terms)
		config.TFIDF.Weighting = tfidf.Weighting{}
	}
	if err := config.Validate(); err != nil {
		return err
	}
	job := counts.Job{Tables: []counts.Settings{counted(terms)}, Threads: terms.Threads}
	if config.TFIDF == nil {
		job.Tables = []counts.Settings{{Analysis: config.Analysis}, counted(terms)}
	}
	return job.Count(ctx, w, func(yield func(counts.Document, error) bool) {
		census := newLabelCensus(config.MaxLabels)
		for example, err := range examples {
			document := counts.Document{Text: example.Text}
			census.examples++
			if err == nil && (example.Label != "" || example.Labels != nil) {
				document.Labels, err = census.add(example)
			}
			if !yield(document, err) {
				return
			}
		}
	})
}

func counted(c tfidf.Config) counts.Settings {
	return counts.Settings{Analysis: c.Analysis, HashColumns: c.HashColumns, Ordered: c.Order == tfidf.ByAppearance}
}

// labelCensus checks and numbers the labels of examples that are not kept.
type labelCensus struct {
	ids      map[string]int32 // in order of appearance
	limit    int
	examples int64 // the number of the current one
}

func newLabelCensus(maxLabels int) *labelCensus {
	return &labelCensus{ids: map[string]int32{}, limit: cmp.Or(maxLabels, defaultMaxLabels)}
}

// add returns the example's distinct labels in a new slice, which is not nil.
func (c *labelCensus) add(example Example) ([]string, error) {
	labels, err := example.labels()
	if err != nil {
		return nil, fmt.Errorf("example %d %w", c.examples, err)
	}
	if example.Group != "" || cmp.Or(example.Weight, 1) != 1 {
		return nil, fmt.Errorf("example %d has a Group or a Weight, which only Train takes", c.examples)
	}
	labels = slices.Clone(labels)
	for _, label := range labels {
		if _, seen := c.ids[label]; seen {
			continue
		}
		if len(c.ids) == c.limit {
			return nil, tooManyLabels(c.examples, c.limit, label)
		}
		c.ids[label] = int32(len(c.ids))
	}
	slices.Sort(labels)
	return slices.Compact(labels), nil
}

// TrainCounts builds naive Bayes from the file that Count wrote, which it reads
// twice. The Algorithm is NaiveBayes unless config says ComplementNaiveBayes.
//
// The model is the one that Train gives with Folds 1, byte for byte; with an IDF,
// but for rounding. Counts have no single documents, so it is an error to ask for
// what needs them: cross-validation, a norm, or a TF other than raw or binary.
func TrainCounts(ctx context.Context, r io.ReadSeeker, config Config) (*Model, error) {
	config.Algorithm, config.Folds = cmp.Or(config.Algorithm, NaiveBayes), cmp.Or(config.Folds, 1)
	if err := cmp.Or(config.checkCountable(), config.Validate()); err != nil {
		return nil, err
	}
	start, err := r.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, fmt.Errorf("counts are read twice, so they must be in a file: %w", err)
	}
	open := func() (*counts.Reader, error) {
		if _, err := r.Seek(start, io.SeekStart); err != nil {
			return nil, err
		}
		return counts.NewReader(r)
	}
	file, err := open()
	if err != nil {
		return nil, err
	}
	f, err := factsOfCounts(&file.Header, config)
	if err != nil {
		return nil, err
	}
	if _, err := r.Seek(start, io.SeekStart); err != nil {
		return nil, err
	}
	vectorizer, err := tfidf.FitCounts(ctx, r, config.vectorizer())
	if err != nil {
		return nil, err
	}
	file, err = open()
	if err != nil {
		return nil, err
	}
	sums, err := sumByLabel(ctx, file, vectorizer)
	if err != nil {
		return nil, err
	}
	model, _, err := config.corpusBuilder(vectorizer, sums, nil).fit(ctx, f)
	return model, err
}

func (c Config) checkCountable() error {
	switch weighting := c.vectorizer().Weighting; {
	case !c.Algorithm.isBayes():
		return fault.BadOption(algorithmOption, "counts cannot train %s, which needs the documents; choose nb or complement-nb, or train on a stream", c.Algorithm)
	case c.Folds > 1:
		return fault.BadOption(foldsOption, "counts cannot support cross-validation, which needs the documents; leave out %s", foldsOption)
	case weighting.TF == tfidf.SublinearTF || weighting.TF == tfidf.BM25TF:
		return fault.BadOption(tfOption, `counts cannot support %s %q, which needs each document's own counts; choose "raw" or "binary"`, tfOption, weighting.TF)
	case weighting.Norm != tfidf.NoNorm:
		return fault.BadOption(normOption, `counts cannot support %s %q, which needs each document's own counts; choose %s "none" (and %s "none" for plain counts)`,
			normOption, cmp.Or(weighting.Norm, tfidf.L2), normOption, idfOption)
	}
	return nil
}

func factsOfCounts(h *counts.Header, config Config) (facts, error) {
	var labels []string
	for _, label := range h.Labels {
		labels = append(labels, label.Name)
	}
	if unlabelled := h.Documents - h.Labelled; unlabelled > 0 {
		return facts{}, fmt.Errorf("%d of the %d documents were counted without a label; count labelled documents alone", unlabelled, h.Documents)
	}
	if limit := cmp.Or(config.MaxLabels, defaultMaxLabels); len(labels) > limit {
		return facts{}, fault.OverLimit(maxLabelsOption, "the counts have %d labels, more than %d; check that these are the labels, or raise %s",
			len(labels), limit, maxLabelsOption)
	}
	if err := cmp.Or(checkEnough(h.Documents, labels), config.checkLabels(labels)); err != nil {
		return facts{}, err
	}
	multiLabel := h.NoLabels+h.SeveralLabels > 0
	f := newFacts(config, labels, h.Documents, multiLabel)
	f.NeverEmpty = multiLabel && h.NoLabels == 0
	return f, nil
}

// sumByLabel returns the sums of the vectorizer's values over each label's documents.
func sumByLabel(ctx context.Context, file *counts.Reader, vectorizer *tfidf.Vectorizer) (*bayes.Counts, error) {
	config, space := vectorizer.Config(), vocab.Of(vectorizer)
	table, err := file.Find(counted(config))
	if err != nil {
		return nil, err
	}
	sums := bayes.NewCounts(len(file.Labels), vectorizer.Len())
	for i, label := range file.Labels {
		sums.Documents[i] = float64(label.Documents)
	}
	for ctx.Err() == nil && file.Next() {
		if file.Entry.Table() != table {
			continue
		}
		column := file.Entry.ColumnIn(space)
		if column == vocab.None {
			continue
		}
		for _, cell := range file.Entry.Cells {
			if config.Weighting.TF == tfidf.BinaryTF {
				cell.Total = cell.Documents
			}
			sums.Add(column, cell.Label, float64(cell.Total)*vectorizer.IDF(int(column)))
		}
	}
	return sums, cmp.Or(ctx.Err(), file.Err())
}
