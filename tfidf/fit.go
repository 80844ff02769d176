package tfidf

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
)

// ErrNoTerms is wrapped by the error for an empty vocabulary, which says what emptied it.
var ErrNoTerms = errors.New("the vocabulary is empty")

// Texts presents a slice as a corpus.
func Texts(texts []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, text := range texts {
			if !yield(text, nil) {
				return
			}
		}
	}
}

// Fit reads a corpus once and returns its Vectorizer. Memory grows with the
// vocabulary, not with the corpus. It stops at the first error in texts.
func Fit(ctx context.Context, texts iter.Seq2[string, error], config Config) (*Vectorizer, error) {
	counts, _, err := count(ctx, texts, config, 0)
	if err != nil {
		return nil, err
	}
	v, _, err := counts.fit(config)
	return v, err
}

// FitTransform is Fit that also returns the vector of each text, in the same one pass.
func FitTransform(ctx context.Context, texts iter.Seq2[string, error], config Config) (*Vectorizer, []Vector, error) {
	counts, batches, err := count(ctx, texts, config, vocab.RowBytes(config.rowLimit))
	if err != nil {
		return nil, nil, err
	}
	v, ids, err := counts.fit(config)
	if err != nil || batches == nil {
		return v, nil, err
	}
	columnOf := make([]int32, len(counts.tally.Stats))
	for id := range columnOf {
		columnOf[id] = vocab.None
	}
	for column, id := range ids {
		columnOf[id] = int32(column)
	}
	firstRow := make([]int, len(batches)+1)
	for i, rows := range batches {
		firstRow[i+1] = firstRow[i] + len(rows.Ends)
	}
	vectors := make([]Vector, v.Documents())
	arrangers := make([]vocab.Arranger, config.threads())
	err = parallel.For(ctx, len(arrangers), len(batches), func(worker, i int) error {
		rows, start := &batches[i], 0
		values := arrangers[worker].Arrange(rows, columnOf, v.Len())
		for row, end := range rows.Ends {
			vector := &vectors[firstRow[i]+row]
			*vector, start = Vector{rows.IDs[start:end:end], values[start:end:end]}, end
			v.weigher.weigh(vector)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return v, vectors, nil
}

func (c Config) threads() int { return parallel.Workers(c.Threads) }

// tallied is the terms of a corpus and how often they occur, before pruning.
type tallied struct {
	analyzer *analysis.Analyzer
	space    *vocab.Space // nil unless the columns were given
	tally    *vocab.Tally
}

func count(ctx context.Context, texts iter.Seq2[string, error], config Config, rowBytes int) (*tallied, []vocab.Rows, error) {
	analyzer, space, err := config.prepare()
	if err != nil {
		return nil, nil, err
	}
	tally, rows, err := vocab.Job{
		Analyzer: lex.Of(analyzer),
		Space:    space,
		MaxTerms: config.maxVocabulary(),
		Ordered:  config.Order == ByAppearance,
		RowBytes: rowBytes,
		Threads:  config.threads(),
	}.Run(ctx, texts)
	if err != nil {
		return nil, nil, err
	}
	return &tallied{analyzer: analyzer, space: space, tally: tally}, rows, nil
}

// prepare checks c, and returns its analyzer, and its columns if no corpus is needed for them.
func (c Config) prepare() (*analysis.Analyzer, *vocab.Space, error) {
	if err := c.check(); err != nil {
		return nil, nil, err
	}
	analyzer, err := analysis.New(c.Analysis)
	switch {
	case err != nil:
		return nil, nil, err
	case c.HashColumns > 0:
		return analyzer, vocab.NewHashedSpace(lex.Of(analyzer), c.HashColumns), nil
	case c.Vocabulary != nil:
		space, err := fixedSpace(lex.Of(analyzer), c.Vocabulary)
		return analyzer, space, err
	}
	return analyzer, nil, nil
}

func fixedSpace(analyzer *lex.Analyzer, terms []string) (*vocab.Space, error) {
	if len(terms) == 0 {
		return nil, fault.BadOption(fixedTerms, "%w: the fixed vocabulary lists no terms", ErrNoTerms)
	}
	table, inChars := vocab.NewTable(), false
	for i, term := range terms {
		key := analyzer.Key(term)
		switch {
		case !analyzer.CanSpell(term):
			return nil, fault.BadOption(fixedTerms, "term %d of the fixed vocabulary is empty or not UTF-8", i+1)
		case int(table.Add(key)) != i:
			return nil, fault.BadOption(fixedTerms, "the fixed vocabulary lists %q twice; remove one", term)
		case inChars && !vocab.IsMarked(key):
			return nil, fault.BadOption(fixedTerms, "the fixed vocabulary lists %q after character n-grams; move it before them", term)
		}
		inChars = vocab.IsMarked(key)
	}
	return vocab.NewSpace(analyzer, table.Keys, nil), nil
}

// fit also returns the tally's id of each column.
func (c *tallied) fit(config Config) (*Vectorizer, []int32, error) {
	if c.tally.Documents == 0 {
		return nil, nil, fmt.Errorf("%w: there are no documents", ErrNoTerms)
	}
	ids := make([]int32, len(c.tally.Stats))
	for id := range ids {
		ids[id] = int32(id)
	}
	if c.space == nil {
		var err error
		ids, err = config.choose(c.tally, ids)
		if err != nil {
			return nil, nil, err
		}
	}
	fitted := corpus{Documents: c.tally.Documents, df: make([]int64, len(ids))}
	for column, id := range ids {
		fitted.df[column] = c.tally.Stats[id].Documents
		fitted.Occurrences += c.tally.Stats[id].Total
	}
	space := c.space
	if space == nil {
		space = vocab.NewSpace(lex.Of(c.analyzer), c.tally.Terms.Select(ids), fitted.df)
	}
	return newVectorizer(config, c.analyzer, space, fitted), ids, nil
}
