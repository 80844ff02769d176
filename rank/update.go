package rank

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/tfidf"
)

// UpdateConfig says what else an Update does.
type UpdateConfig struct {
	// Delete lists the ids of documents to take out. Each must be in the Collection, and not among the new documents.
	Delete []string
	// MaxVocabulary and Threads are as in [tfidf.Config]. A Collection does not keep them.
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
	deleted, err := c.numbersOf(config.Delete)
	if err != nil {
		return nil, err
	}
	replacements, added, err := c.sortOut(ctx, documents, deleted)
	if err != nil {
		return nil, err
	}
	if len(deleted) == old.Len() && len(added) == 0 {
		return nil, fault.BadOption(optionDelete, "%s would leave no document; delete the index instead", optionDelete)
	}
	updated, err := newCollection(ctx, func(yield func(Document, error) bool) {
		for number := range old.Len() {
			if deleted[number] {
				continue
			}
			document, err := c.readDocument(old, number)
			if replacement, ok := replacements[number]; ok {
				document = replacement
			}
			if !yield(document, err) {
				return
			}
		}
		Documents(added)(yield)
	}, settings, c.inverted.config.Analysis.Version)
	if err != nil {
		return nil, err
	}
	if terms := updated.inverted.lists.Len(); settings.findsNear() && config.MaxVocabulary > 0 && terms > config.MaxVocabulary {
		const limit fault.Option = "max-vocabulary"
		return nil, fault.BadOption(limit, "%w: there are %d distinct terms; raise %s", fault.ErrLimit, terms, limit)
	}
	return updated.WithSource(c.source), nil
}

const optionDelete fault.Option = "delete"

// numbersOf returns the set of the documents with some ids.
func (c *Collection) numbersOf(ids []string) (map[int]bool, error) {
	numbers := map[int]bool{}
	for _, id := range ids {
		holders, err := c.holders(idSlot, id)
		if err != nil {
			return nil, err
		}
		if holders.Len() == 0 {
			return nil, fault.BadOption(optionDelete, "no document has the id %q; leave it out of %s", id, optionDelete)
		}
		for i := range holders.Len() {
			numbers[holders.At(i)] = true
		}
	}
	return numbers, nil
}

// settings returns what c was made with.
func (c *Collection) settings(update UpdateConfig) (CollectionConfig, error) {
	if c.inverted.vocabulary != nil {
		settings := CollectionConfig{FieldWeights: map[string]float64{}, Threads: update.Threads}
		for _, field := range c.inverted.fields {
			if field.IsGiven {
				settings.FieldWeights[field.Name] = field.Weight
			}
		}
		return settings, nil
	}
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
func (c *Collection) sortOut(ctx context.Context, documents iter.Seq2[Document, error], deleted map[int]bool) (map[int]Document, []Document, error) {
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
		holders, err := c.holders(idSlot, document.ID)
		if err != nil {
			return nil, nil, err
		}
		document.Fields, document.Columns = slices.Clone(document.Fields), slices.Clone(document.Columns)
		switch {
		case holders.Len() == 0:
			added = append(added, document)
		case deleted[holders.At(0)]:
			return nil, nil, fault.BadOption(optionDelete, "the id %q is among the new documents; to replace its document, leave it out of %s", document.ID, optionDelete)
		default:
			replacements[holders.At(0)] = document
		}
	}
	return replacements, added, nil
}
