package classify

import (
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// phraseFeatures are the built-in features of naive Bayes: a text's distinct words and
// pairs of neighbours. One that only one example had is kept as its digest.
type phraseFeatures struct {
	analyzer *lex.Analyzer
	terms    *vocab.Table
}

func (f phraseFeatures) len() int { return f.terms.Len() }

func (f phraseFeatures) spell(term int32) string {
	if key := f.terms.Key(term); !digest.IsKey(key) {
		return string(key)
	}
	return ""
}

// find returns the number of a term, or vocab.None. It overwrites spare.
func (f phraseFeatures) find(term []byte, spare *digest.Key) int32 {
	if id := f.terms.Find(term); id != vocab.None {
		return id
	}
	*spare = digest.Of(term)
	return f.terms.Find(spare[:])
}

func (f phraseFeatures) newEncoder() encoder {
	scanner, seen, spare := f.analyzer.NewScanner(), make([]bool, f.len()), new(digest.Key)
	var terms []int32
	var ones []float64
	add := func(term []byte, _, _ int) {
		if id := f.find(term, spare); id != vocab.None && !seen[id] {
			terms, seen[id] = append(terms, id), true
		}
	}
	return func(text string) ([]int32, []float64, float64) {
		terms = terms[:0]
		scanner.Reset(text)
		scanner.Terms(add)
		for _, term := range terms {
			seen[term] = false
		}
		for len(ones) < len(terms) {
			ones = append(ones, 1)
		}
		return terms, ones[:len(terms)], 0
	}
}

func (f phraseFeatures) trace(text string, vector tfidf.Vector, weight func(int32) float64, visit func(Contribution)) {
	spare := new(digest.Key)
	termTracer{f.analyzer, func(term []byte) int32 { return f.find(term, spare) }, false}.trace(text, vector, weight, visit)
}

func (f phraseFeatures) countUnseen(text string) (int, int) {
	spare := new(digest.Key)
	return f.analyzer.CountUnseen(text, func(term []byte) bool { return f.find(term, spare) != vocab.None })
}

func (f phraseFeatures) subset(terms []int32) (countedFeatures, error) {
	return phraseFeatures{f.analyzer, vocab.Index(f.terms.Select(terms))}, nil
}

func (f phraseFeatures) write(file *modelfile.Writer) {
	f.analyzer.WriteStamp(file)
	file.Section("phrases", f.terms.Encode())
}

func readPhrases(file *modelfile.File, analyzer *lex.Analyzer) (phraseFeatures, error) {
	keys, err := vocab.ReadKeys(file, "phrases", func(key []byte) bool { return digest.IsKey(key) || utf8.Valid(key) })
	return phraseFeatures{analyzer, vocab.Index(keys)}, err
}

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
func (c phraseCounter) addCorpus(vectorizer *tfidf.Vectorizer, counts *bayes.Counts) {
	keys, earlier, hidden := vocab.Of(vectorizer).Keys, int32(c.keys.Len()), new(digest.Key)
	for column, cells := range counts.Terms {
		key := keys.Key(int32(column))
		*hidden = digest.Of(key)
		if term := c.keys.Find(hidden[:]); term != vocab.None && term < earlier {
			c.add(key, c.counts.Terms[term])
			c.counts.Terms[term] = nil
		}
		if vectorizer.DF(column) < 2 && c.keys.Find(key) == vocab.None {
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
	return phraseFeatures{analyzer, vocab.Index(c.keys.Select(terms))}, c.counts.Subset(slices.Clip(terms))
}
