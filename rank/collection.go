package rank

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank/internal/shelf"
	"github.com/gramsift/gramsift/tfidf"
)

// Collection is documents with their index: what "gramsift index" saves. It never
// changes, and is safe for concurrent use. The index takes 4 to 12 bytes for each
// distinct term of each document.
//
// By default a score is BM25F, in which near words count too, for less: other endings
// and accents, longer words, slips. Given an analysis or a vectorizer, only its terms
// count, and the weighting decides how documents score. Under tfidf.BM25TF a score is BM25:
// the sum of the document's weights for the query's terms, repeats included.
// Under any other it is the cosine of the two vectors.
type Collection struct {
	inverted  *inverted
	columns   []string
	fields    []string // as the documents number them
	documents *shelf.Shelf
	values    *shelf.Shelf // a dictionary of the documents that have each id and value
	dropsText bool

	idColumn, textColumn string // see CollectionInfo
	source               Source

	// given is a vectorizer file, if Update needs one: all of it, or with onlyTerms its vocabulary.
	given     *modelfile.Section
	onlyTerms bool
}

// CollectionConfig says how to index. Its zero value finds near words in any language.
type CollectionConfig struct {
	// FieldWeights says how many times a word counts in the fields that it names. In any
	// other it counts as many times as that field is shorter, on average, than the longest.
	FieldWeights map[string]float64
	// Analysis, unless it is zero, says how to find the terms for BM25. As with TFIDF
	// and Vectorizer, no near word then counts, and a document's fields are one text.
	Analysis analysis.Config
	// TFIDF, in place of Analysis, is fitted to the documents. Its zero Weighting gives cosines.
	TFIDF *tfidf.Config
	// Vectorizer, in place of TFIDF, was fitted before. Its terms and IDF outlast any Update.
	Vectorizer *tfidf.Vectorizer
	// RepeatIDs lets documents share an id. Such a Collection cannot be updated.
	RepeatIDs bool
	// DropText keeps only the documents' ids and columns, to save memory. Results then
	// have no Text, and there can be no Update, and no Query with Like or Excerpt.
	DropText bool
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int
}

func (c CollectionConfig) findsNear() bool {
	return c.TFIDF == nil && c.Vectorizer == nil && reflect.ValueOf(c.Analysis).IsZero()
}

func (c CollectionConfig) check() error {
	switch {
	case c.Threads < 0:
		return fault.BadOption("threads", "%s cannot be negative", fault.Option("threads"))
	case len(c.FieldWeights) > 0 && !c.findsNear():
		return fault.BadOption(optionFieldWeight, "%s cannot apply beside an analysis, a weighting or a model, which read the fields as one text; leave one of them out", optionFieldWeight)
	case c.TFIDF != nil && c.Vectorizer != nil:
		return fault.BadOption("model", "a fitted vectorizer holds its own settings; give it or TFIDF, not both")
	case (c.TFIDF != nil || c.Vectorizer != nil) && !reflect.ValueOf(c.Analysis).IsZero():
		return fault.BadOption("analysis", "TFIDF and a fitted vectorizer have an analysis of their own; give only that")
	}
	return checkFieldWeights(c.FieldWeights)
}

// needsText refuses what cannot be done without the documents' texts.
func (c *Collection) needsText(option fault.Option) error {
	if !c.dropsText {
		return nil
	}
	return fault.BadOption(option, "%s needs the documents' texts, which this index does not keep; index the documents again with them", option)
}

// NewCollection indexes documents in one pass, and holds them in memory.
func NewCollection(ctx context.Context, documents iter.Seq2[Document, error], config CollectionConfig) (*Collection, error) {
	return newCollection(ctx, documents, config, 0)
}

// newCollection also takes the version of the analysis for near words, 0 for the newest.
func newCollection(ctx context.Context, documents iter.Seq2[Document, error], config CollectionConfig, version int) (_ *Collection, err error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	c, store := &Collection{dropsText: config.DropText, given: modelfile.InMemory(nil)}, newStore(config)
	if config.findsNear() {
		c.inverted, err = invertNear(ctx, store.keep(documents), config, version)
	} else {
		err = c.invertExact(ctx, store.keep(documents), config)
	}
	if err != nil {
		return nil, err
	}
	c.columns, c.fields, c.documents, c.values = store.columns.names, store.fields.names, store.documents.Shelf(), store.dictionary()
	c.idColumn, c.textColumn = store.idCopies.choose("id"), store.textCopies.choose("text")
	return c, ctx.Err()
}

// invertExact indexes the terms of an analysis or a vectorizer.
func (c *Collection) invertExact(ctx context.Context, documents iter.Seq2[Document, error], config CollectionConfig) error {
	v, vectors, err := config.vectorize(ctx, func(yield func(string, error) bool) {
		documents(func(document Document, err error) bool { return yield(document.Text, err) })
	})
	if err != nil {
		return err
	}
	if len(vectors) == 0 {
		return errors.New("there are no documents to search")
	}
	c.inverted, err = invert(v, vectors)
	if err != nil {
		return err
	}
	var given bytes.Buffer
	c.onlyTerms = config.TFIDF != nil && config.TFIDF.Vocabulary != nil
	if c.onlyTerms || config.Vectorizer != nil {
		_, err = v.WriteTo(&given)
	}
	c.given = modelfile.InMemory(given.Bytes())
	return err
}

func (c CollectionConfig) vectorize(ctx context.Context, texts iter.Seq2[string, error]) (*tfidf.Vectorizer, []tfidf.Vector, error) {
	if c.Vectorizer != nil {
		vectors, err := c.Vectorizer.TransformAll(ctx, texts, c.Threads)
		return c.Vectorizer, vectors, err
	}
	config := *cmp.Or(c.TFIDF, &tfidf.Config{Analysis: c.Analysis, Weighting: tfidf.Weighting{TF: tfidf.BM25TF}})
	config.Threads = cmp.Or(c.Threads, config.Threads)
	return tfidf.FitTransform(ctx, texts, config)
}

// Documents presents a slice as a corpus.
func Documents(documents []Document) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for _, document := range documents {
			if !yield(document, nil) {
				return
			}
		}
	}
}

// CollectionInfo describes a [Collection].
type CollectionInfo struct {
	Documents int          `json:"documents"`
	Terms     int          `json:"terms"`
	Columns   []string     `json:"columns"` // in order of appearance
	Config    tfidf.Config `json:"config"`
	// Near says that near words count. Then Languages are those whose stemmers are
	// used, and Fields are those of the documents, in order of appearance.
	Near      bool        `json:"near,omitzero"`
	Languages []string    `json:"languages,omitempty"`
	Fields    []FieldInfo `json:"fields,omitempty"`
	// NoText says that the documents' texts were dropped.
	NoText bool `json:"no_text,omitzero"`
	// IDColumn and TextColumn, unless they are empty, are columns that hold every id and every text.
	IDColumn   string `json:"id_column,omitzero"`
	TextColumn string `json:"text_column,omitzero"`
	// Source is what WithSource was given.
	Source Source `json:"source,omitzero"`
}

// FieldInfo describes a field of a [Collection]'s documents.
type FieldInfo struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
	// IsGiven says that the weight was among the FieldWeights, and so outlasts an Update.
	IsGiven bool `json:"given,omitzero"`
}

// Source names the columns of a table that documents were read from. A Collection
// only keeps them, for whoever updates it from another table.
type Source struct {
	TextColumns []string `json:"text_columns,omitempty"`
	IDColumn    string   `json:"id_column,omitzero"`
}

func (s Source) clone() Source { return Source{slices.Clone(s.TextColumns), s.IDColumn} }

// WithSource returns a Collection that shares c's documents and index, and is saved with source.
func (c *Collection) WithSource(source Source) *Collection {
	sourced := *c
	sourced.source = source.clone()
	return &sourced
}

// Info describes c.
func (c *Collection) Info() CollectionInfo {
	config := c.inverted.config
	config.Analysis.StopWords = slices.Clone(config.Analysis.StopWords)
	for _, parameter := range []**float64{&config.Weighting.K1, &config.Weighting.B} {
		if *parameter != nil {
			*parameter = new(**parameter)
		}
	}
	info := CollectionInfo{
		Documents: c.inverted.size, Terms: c.inverted.lists.Len(), Columns: append([]string{}, c.columns...), Config: config,
		Fields: slices.Clone(c.inverted.fields), NoText: c.dropsText, IDColumn: c.idColumn, TextColumn: c.textColumn, Source: c.source.clone(),
	}
	if vocabulary := c.inverted.vocabulary; vocabulary != nil {
		info.Near, info.Languages = true, vocabulary.Languages.Codes()
	}
	return info
}

func (c *Collection) holders(slot int, value string) (shelf.Numbers, error) {
	return c.values.Find(appendValueKey(nil, slot, value))
}

func repeatedID(id string, first, second int) error {
	const idColumn fault.Option = "id-column"
	return fault.BadOption(idColumn, "documents %d and %d both have the id %q; choose unique ids with %s", first+1, second+1, id, idColumn)
}
