// Package tfidf turns documents into sparse vectors of term weights.
//
// Fit learns a vocabulary and document frequencies from a corpus. The Vectorizer
// that it returns transforms any text into the same columns, and can be saved
// with WriteTo and loaded with Read. No result depends on the number of threads.
package tfidf

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Vectorizer turns texts into vectors. It never changes, and is safe for concurrent use.
type Vectorizer struct {
	handle
	space    *vocab.Space
	config   Config
	analyzer *analysis.Analyzer
	corpus   corpus
	weigher  *weigher
	counters sync.Pool
}

type handle = vocab.Handle

// corpus is what is known of the documents that were fitted.
type corpus struct {
	Documents   int64  `json:"documents"`
	Occurrences int64  `json:"occurrences"` // of terms in the vocabulary
	Source      Source `json:"source,omitzero"`
	df          []int64
}

func newVectorizer(config Config, analyzer *analysis.Analyzer, space *vocab.Space, c corpus) *Vectorizer {
	v := &Vectorizer{handle: vocab.NewHandle(space), space: space, config: config.clone(), analyzer: analyzer, corpus: c}
	v.weigher = newWeigher(v.config.Weighting, c, space.FirstChar)
	v.counters.New = func() any { return space.NewCounter() }
	return v
}

// Transform returns the vector of text. Terms outside the vocabulary are ignored.
func (v *Vectorizer) Transform(text string) Vector {
	var vector Vector
	v.TransformInto(&vector, text)
	return vector
}

// TransformInto is Transform that reuses the memory of dst.
func (v *Vectorizer) TransformInto(dst *Vector, text string) {
	counter := v.counters.Get().(*vocab.Counter)
	columns, counts := counter.CountSorted(text)
	dst.Columns = append(dst.Columns[:0], columns...)
	dst.Values = slices.Grow(dst.Values[:0], len(counts))[:len(counts)]
	for i, count := range counts {
		dst.Values[i] = float64(count)
	}
	v.counters.Put(counter)
	v.weigher.weigh(dst)
}

// TransformAll returns the vector of each text. Zero threads are all cores.
func (v *Vectorizer) TransformAll(ctx context.Context, texts iter.Seq2[string, error], threads int) ([]Vector, error) {
	if err := (Config{Threads: threads}).checkRanges(); err != nil {
		return nil, err
	}
	var vectors []Vector
	newWorker := func() func([]string) ([]Vector, error) { return v.transformBatch }
	err := parallel.Map(ctx, threads, vocab.Batches(texts), newWorker, func(batch []Vector) error {
		vectors = append(vectors, batch...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

func (v *Vectorizer) transformBatch(texts []string) ([]Vector, error) {
	vectors := make([]Vector, len(texts))
	for i, text := range texts {
		v.TransformInto(&vectors[i], text)
	}
	return vectors, nil
}

// Len returns the number of columns.
func (v *Vectorizer) Len() int { return v.space.Columns }

// Term returns the term of a column, or "" if terms are hashed.
func (v *Vectorizer) Term(column int) string {
	if v.space.Hashed() {
		return ""
	}
	return lex.Spell(v.space.Keys.Key(int32(column)))
}

// Column returns the column of a term, spelt as the analysis gives it, and whether it has one.
func (v *Vectorizer) Column(term string) (int, bool) {
	if !v.space.Analyzer.CanSpell(term) {
		return int(vocab.None), false
	}
	column := v.space.Find(v.space.Analyzer.Key(term))
	return int(column), column != vocab.None
}

// DF returns the number of fitted documents in which a column's term occurs.
func (v *Vectorizer) DF(column int) int64 { return v.corpus.df[column] }

// IDF returns the inverse document frequency of a column.
func (v *Vectorizer) IDF(column int) float64 { return v.weigher.idfs[column] }

// Documents returns the number of documents that were fitted.
func (v *Vectorizer) Documents() int64 { return v.corpus.Documents }

// Config returns the settings that v was fitted with, but for Vocabulary.
func (v *Vectorizer) Config() Config { return v.config.clone() }

// Analyzer returns what turns texts into v's terms.
func (v *Vectorizer) Analyzer() *analysis.Analyzer { return v.analyzer }

// Reweigh returns a Vectorizer with the same columns and another weighting.
func (v *Vectorizer) Reweigh(weighting Weighting) (*Vectorizer, error) {
	config := v.config
	config.Weighting = weighting
	if err := config.check(); err != nil {
		return nil, err
	}
	return newVectorizer(config, v.analyzer, v.space, v.corpus), nil
}

// Subset returns a Vectorizer with only the given columns, which ascend, numbered
// from 0. They keep their IDF, and BM25TF keeps its mean length; norms no longer
// see the other terms.
func (v *Vectorizer) Subset(columns []int32) (*Vectorizer, error) {
	if v.space.Hashed() {
		return nil, errors.New("hashed columns cannot be cut down to a subset")
	}
	if len(columns) == 0 {
		return nil, fmt.Errorf("%w: the subset has no columns", ErrNoTerms)
	}
	c := v.corpus
	c.df = make([]int64, len(columns))
	for i, column := range columns {
		if column < 0 || int(column) >= v.Len() || i > 0 && column <= columns[i-1] {
			return nil, fmt.Errorf("column %d of the subset is out of order or not below %d", column, v.Len())
		}
		c.df[i] = v.corpus.df[column]
	}
	return newVectorizer(v.config, v.analyzer, vocab.NewSpace(v.space.Analyzer, v.space.Keys.Select(columns), c.df), c), nil
}
