package tfidf

import "slices"

// Source describes the table that a Vectorizer was fitted to. The Vectorizer only
// keeps it, for whoever applies it to another table.
type Source struct {
	// TextColumns names the columns that the texts came from.
	TextColumns []string `json:"text_columns,omitempty"`
	// LabelColumns names those that the labels came from, and LabelSeparator is what parted several in a cell.
	LabelColumns   []string `json:"label_columns,omitempty"`
	LabelSeparator string   `json:"label_separator,omitzero"`
	// Labels are the table's labels, in the order in which they were numbered.
	Labels []string `json:"labels,omitempty"`
}

func (s Source) clone() Source {
	return Source{slices.Clone(s.TextColumns), slices.Clone(s.LabelColumns), s.LabelSeparator, slices.Clone(s.Labels)}
}

// Source returns what WithSource was given, or the zero Source.
func (v *Vectorizer) Source() Source { return v.corpus.Source.clone() }

// WithSource returns a Vectorizer that gives the same vectors, and is saved with source.
func (v *Vectorizer) WithSource(source Source) *Vectorizer {
	c := v.corpus
	c.Source = source.clone()
	return newVectorizer(v.config, v.analyzer, v.space, c)
}
