package classify

import (
	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// phraseCounter sums the counts of terms under the keys that a model will have for them.
type phraseCounter struct {
	keys   *vocab.Table
	counts *bayes.Counts
}

func newPhraseCounter(documents []float64) phraseCounter {
	return phraseCounter{vocab.NewTable(), &bayes.Counts{Documents: documents}}
}

func (c phraseCounter) add(key []byte, cells []bayes.Cell) {
	term := c.keys.Add(key)
	if int(term) == len(c.counts.Terms) {
		c.counts.Terms = append(c.counts.Terms, cells)
		return
	}
	for _, cell := range cells {
		c.counts.Add(term, cell.Label, cell.Count)
	}
}

// addCorpus takes over the counts of a vectorizer's terms. One that was counted
// before, if only as a digest, is in a second example now, and is spelt.
// The copies are the texts of the corpus that repeat another, and so are no second example.
func (c phraseCounter) addCorpus(vectorizer *tfidf.Vectorizer, counts *bayes.Counts, copies []string) {
	inCopies := make([]int32, vectorizer.Len())
	var vector tfidf.Vector
	for _, text := range copies {
		vectorizer.TransformInto(&vector, text)
		for _, column := range vector.Columns {
			inCopies[column]++
		}
	}
	keys, earlier, hidden := vocab.Of(vectorizer).Keys, int32(c.keys.Len()), new(digest.Key)
	for column, cells := range counts.Terms {
		key := keys.Key(int32(column))
		*hidden = digest.Of(key)
		if term := c.keys.Find(hidden[:]); term != vocab.None && term < earlier {
			c.add(key, c.counts.Terms[term])
			c.counts.Terms[term] = nil
		}
		if vectorizer.DF(column)-int64(inCopies[column]) < 2 && c.keys.Find(key) == vocab.None {
			key = hidden[:]
		}
		c.add(key, cells)
	}
}

// result has the terms in the order of their keys, which says nothing of the examples.
func (c phraseCounter) result(analyzer *lex.Analyzer) (phraseFeatures, *bayes.Counts) {
	var terms []int32
	for term, cells := range c.counts.Terms {
		if len(cells) > 0 {
			terms = append(terms, int32(term))
		}
	}
	c.keys.Sort(terms)
	return phraseFeatures{analyzer: analyzer, terms: vocab.Index(c.keys.Select(terms))}, c.counts.Subset(terms)
}
