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
// The weighting decides how documents score. Under tfidf.BM25TF a score is BM25:
// the sum of the document's weights for the query's terms, repeats included.
// Under any other it is the cosine of the two vectors.
type Collection struct {
	inverted  *inverted
	columns   []string
	documents *shelf.Shelf
	values    *shelf.Shelf // a dictionary of the documents that have each id and value
	dropsText bool

	idColumn, textColumn string // see CollectionInfo
	source               Source

	// given is a vectorizer file, if Update needs one: all of it, or with onlyTerms its vocabulary.
	given     *modelfile.Section
	onlyTerms bool
}

// CollectionConfig says how to index. Its zero value gives BM25 on the words of any script.
type CollectionConfig struct {
	// Analysis says how to find the terms for BM25.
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

func (c CollectionConfig) check() error {
	switch {
	case c.TFIDF != nil && c.Vectorizer != nil:
		return fault.BadOption("model", "a fitted vectorizer holds its own settings; give it or TFIDF, not both")
	case (c.TFIDF != nil || c.Vectorizer != nil) && !reflect.ValueOf(c.Analysis).IsZero():
		return fault.BadOption("analysis", "TFIDF and a fitted vectorizer have an analysis of their own; give only that")
	}
	return nil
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
	if err := config.check(); err != nil {
		return nil, err
	}
	store := newStore(config)
	v, vectors, err := config.vectorize(ctx, func(yield func(string, error) bool) {
		for document, err := range documents {
			if err == nil {
				err = store.add(document)
			}
			if !yield(document.Text, err) || err != nil {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if len(vectors) == 0 {
		return nil, errors.New("there are no documents to search")
	}
	c := &Collection{columns: store.columns, documents: store.documents.Shelf(), values: store.dictionary(), dropsText: config.DropText}
	c.idColumn, c.textColumn = store.idCopies.choose("id"), store.textCopies.choose("text")
	c.inverted, err = invert(v, vectors)
	if err != nil {
		return nil, err
	}
	var given bytes.Buffer
	c.onlyTerms = config.TFIDF != nil && config.TFIDF.Vocabulary != nil
	if c.onlyTerms || config.Vectorizer != nil {
		_, err = v.WriteTo(&given)
	}
	c.given = modelfile.InMemory(given.Bytes())
	return c, cmp.Or(err, ctx.Err())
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
	// IDColumn and TextColumn, unless they are empty, are columns that hold every id and every text.
	IDColumn   string `json:"id_column,omitzero"`
	TextColumn string `json:"text_column,omitzero"`
	// Source is what WithSource was given.
	Source Source `json:"source,omitzero"`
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
	return CollectionInfo{c.inverted.size, c.inverted.lists.Len(), append([]string{}, c.columns...), config, c.idColumn, c.textColumn, c.source.clone()}
}

// UpdateConfig has the settings that a Collection does not keep, as in [tfidf.Config].
type UpdateConfig struct {
	MaxVocabulary int
	Threads       int
}

// Update returns a Collection with documents added at the end, but for each whose
// id c has: that takes the old one's place. Every weight depends on the whole
// corpus, so the result is built afresh, and is the very one that NewCollection gives,
// with c's Source.
func (c *Collection) Update(ctx context.Context, documents iter.Seq2[Document, error], config UpdateConfig) (*Collection, error) {
	if err := c.needsText("update"); err != nil {
		return nil, err
	}
	settings, err := c.settings(config)
	if err != nil {
		return nil, err
	}
	old, err := c.documents.Load()
	if err != nil {
		return nil, err
	}
	replacements, added, err := c.sortOut(ctx, documents)
	if err != nil {
		return nil, err
	}
	updated, err := NewCollection(ctx, func(yield func(Document, error) bool) {
		for number := range old.Len() {
			document, err := readDocument(old, number, c.columns)
			if replacement, ok := replacements[number]; ok {
				document = replacement
			}
			if !yield(document, err) {
				return
			}
		}
		Documents(added)(yield)
	}, settings)
	if err != nil {
		return nil, err
	}
	return updated.WithSource(c.source), nil
}

// settings returns what c was made with.
func (c *Collection) settings(update UpdateConfig) (CollectionConfig, error) {
	config := c.inverted.config
	config.MaxVocabulary = cmp.Or(update.MaxVocabulary, config.MaxVocabulary)
	settings := CollectionConfig{TFIDF: &config, Threads: update.Threads}
	if c.given.Size() == 0 {
		return settings, nil
	}
	data, err := c.given.Bytes()
	if err != nil {
		return settings, err
	}
	v, err := tfidf.Read(bytes.NewReader(data))
	if err != nil || !c.onlyTerms {
		return CollectionConfig{Vectorizer: v, Threads: update.Threads}, err
	}
	for column := range v.Len() {
		config.Vocabulary = append(config.Vocabulary, v.Term(column))
	}
	return settings, nil
}

// sortOut parts documents into those that replace one of c's, by its number, and the rest.
func (c *Collection) sortOut(ctx context.Context, documents iter.Seq2[Document, error]) (map[int]Document, []Document, error) {
	replacements, placeOf := map[int]Document{}, map[string]int{}
	var added []Document
	for document, err := range documents {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		place := len(replacements) + len(added)
		if first, isRepeated := placeOf[document.ID]; isRepeated && document.ID != "" {
			return nil, nil, repeatedID(document.ID, first, place)
		}
		placeOf[document.ID] = place
		holders, err := c.holders(idField, document.ID)
		if err != nil {
			return nil, nil, err
		}
		document.Columns = slices.Clone(document.Columns)
		if holders.Len() > 0 {
			replacements[holders.At(0)] = document
		} else {
			added = append(added, document)
		}
	}
	return replacements, added, nil
}

func (c *Collection) holders(field int, value string) (shelf.Numbers, error) {
	return c.values.Find(appendValueKey(nil, field, value))
}

func repeatedID(id string, first, second int) error {
	const idColumn fault.Option = "id-column"
	return fault.BadOption(idColumn, "documents %d and %d both have the id %q; choose unique ids with %s", first+1, second+1, id, idColumn)
}
