package engine

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// Index makes documents searchable. It must be declared before it is used.
type Index struct {
	Fit
	// Vectorizer, unless nil, is applied in place of fitting one.
	Vectorizer *tfidf.Vectorizer
	RepeatIDs  bool

	scoring      string
	fieldWeights map[string]float64
}

// Declare implements [Settings].
func (x *Index) Declare(t *option.Table) {
	x.Weighting = tfidf.Weighting{TF: tfidf.BM25TF}
	t.Add("scoring", option.Choice(&x.scoring, "bm25", "cosine"), "how to score (default bm25, unless a model, a preset or --tf says otherwise)")
	t.Add("field-weight", fieldWeights(&x.fieldWeights), "count a word in a text column so many times, as `COLUMN=NUMBER` (default more in a shorter column); repeat for others")
	x.Fit.Declare(t)
}

func fieldWeights(target *map[string]float64) option.Value {
	value := option.NumberByLabel(target, "COLUMN=NUMBER", "a number above 0", func(weight float64) bool { return weight > 0 })
	parse := value.Parse
	value.Want = "an object with a number above 0 for each column"
	value.Parse = func(text string) error {
		if parse(text) != nil {
			return errors.New("give each column once, with a number above 0, such as title=3")
		}
		return nil
	}
	return value
}

// Deletion is the ids that an update takes out of an index.
type Deletion struct{ IDs []string }

// Declare implements [Settings].
func (d *Deletion) Declare(t *option.Table) {
	t.Add("delete", option.List(&d.IDs), "take the document with this `ID` out of the index that is updated; repeat for several")
}

// RefuseWithoutUpdate is for a run that makes a new index.
func (d *Deletion) RefuseWithoutUpdate() error {
	if len(d.IDs) == 0 {
		return nil
	}
	return fault.BadOption("delete", "%s needs %s, to name the index", fault.Option("delete"), fault.Option("update"))
}

// scored returns w if it scores as the option says, and else the default that does.
func (x *Index) scored(w tfidf.Weighting) tfidf.Weighting {
	switch isBM25 := w.TF == tfidf.BM25TF; {
	case x.scoring == "bm25" && !isBM25:
		return tfidf.Weighting{TF: tfidf.BM25TF}
	case x.scoring == "cosine" && isBM25:
		return tfidf.Weighting{}
	}
	return w
}

func (x *Index) config(host Host) (config rank.CollectionConfig, err error) {
	config = rank.CollectionConfig{Vectorizer: x.Vectorizer, RepeatIDs: x.RepeatIDs, FieldWeights: x.fieldWeights, Threads: x.Threads}
	if x.Vectorizer != nil {
		own := x.Vectorizer.Config().Weighting
		if wanted := x.scored(own); wanted != own {
			config.Vectorizer, err = x.Vectorizer.Reweigh(wanted)
		}
		return config, err
	}
	if x.scoring != "cosine" && x.table.Given(append(x.names(), "preset")...) == "" {
		return config, nil // Near words count.
	}
	base := x.base()
	base.Weighting = x.scored(base.Weighting)
	terms, err := x.configFrom(host, base)
	if err == nil && x.scored(terms.Weighting) != terms.Weighting {
		err = badOption("tf", "%s cannot apply with %s %s; leave one of them out", terms.Weighting.TF, fault.Option("scoring"), x.scoring)
	}
	config.TFIDF = &terms
	return config, err
}

// Build indexes documents.
func (x *Index) Build(ctx context.Context, host Host, documents iter.Seq2[rank.Document, error]) (*rank.Collection, error) {
	config, err := x.config(host)
	if err != nil {
		return nil, err
	}
	return rank.NewCollection(ctx, documents, config)
}

// RefuseBesideIndex refuses the options whose choices were made by the index that other names.
func (x *Index) RefuseBesideIndex(other fault.Option, allowed ...string) error {
	names := slices.DeleteFunc(append(x.names(), "preset", "model", "scoring", "field-weight"), func(name string) bool { return slices.Contains(allowed, name) })
	return refuseBeside(x.table, other, "as an index holds its own settings; leave it out, or index the documents again", names...)
}

// Update returns old without the deleted documents, and with the new ones in place of those with their ids.
func (x *Index) Update(ctx context.Context, host Host, old *rank.Collection, documents iter.Seq2[rank.Document, error], deletion Deletion) (*rank.Collection, Changes, error) {
	if err := x.RefuseBesideIndex("update", "max-vocabulary"); err != nil {
		return nil, Changes{}, err
	}
	limits, err := x.apply(host, tfidf.Config{})
	if err != nil {
		return nil, Changes{}, err
	}
	read, nameless := 0, 0
	counted := func(yield func(rank.Document, error) bool) {
		for document, err := range documents {
			read++
			if document.ID == "" {
				nameless++
			}
			if !yield(document, err) {
				return
			}
		}
	}
	updated, err := old.Update(ctx, counted, rank.UpdateConfig{Delete: deletion.IDs, MaxVocabulary: limits.MaxVocabulary, Threads: x.Threads})
	if err != nil {
		return nil, Changes{}, err
	}
	if nameless > 0 {
		warnf(host, MissingIDs, "%s had no id, and so could replace none; to name the ids, give %s", Plural(nameless, "document"), fault.Option("id-column"))
	}
	deleted := len(slices.Compact(slices.Sorted(slices.Values(deletion.IDs))))
	added := updated.Info().Documents - old.Info().Documents + deleted
	return updated, Changes{added, read - added, deleted}, nil
}

// Changes counts what an update did to documents.
type Changes struct{ Added, Replaced, Deleted int }
