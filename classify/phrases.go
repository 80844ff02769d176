package classify

import (
	"slices"
	"unicode/utf8"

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

// keyBatch is keys that wait to be looked up together, so that their cache misses overlap.
type keyBatch struct {
	text   []byte
	places []lex.Word
	finder vocab.Finder
}

func (b *keyBatch) add(key []byte) {
	b.places = append(b.places, lex.Word{Start: len(b.text), End: len(b.text) + len(key)})
	b.text = append(b.text, key...)
}

func (b *keyBatch) find(table *vocab.Table) []int32 {
	const padding = 16 // lets a table read whole words
	b.text = slices.Grow(b.text, padding)
	return b.finder.Find(table, b.text, b.places)
}

func (b *keyBatch) reset() { b.text, b.places = b.text[:0], b.places[:0] }

// phraseEncoder finds the terms of one text at a time.
type phraseEncoder struct {
	table          *vocab.Table
	spelt, digests keyBatch
	terms          []int32
	seen           []uint64 // a bit for each of terms
}

func (e *phraseEncoder) add(term []byte, _, _ int) {
	e.spelt.add(term)
	if len(e.spelt.places) == lex.BatchSize {
		e.flush()
	}
}

func (e *phraseEncoder) flush() {
	for i, id := range e.spelt.find(e.table) {
		if id != vocab.None {
			e.addOnce(id)
			continue
		}
		place := e.spelt.places[i]
		key := digest.Of(e.spelt.text[place.Start:place.End])
		e.digests.add(key[:])
	}
	for _, id := range e.digests.find(e.table) {
		if id != vocab.None {
			e.addOnce(id)
		}
	}
	e.spelt.reset()
	e.digests.reset()
}

func (e *phraseEncoder) addOnce(term int32) {
	if word, bit := &e.seen[term/64], uint64(1)<<(term%64); *word&bit == 0 {
		e.terms = append(e.terms, term)
		*word |= bit
	}
}

func (f phraseFeatures) newEncoder() encoder {
	e := &phraseEncoder{table: f.terms, seen: make([]uint64, f.len()/64+1)}
	scanner, add := f.analyzer.NewScanner(), e.add
	var ones []float64
	return func(text string) ([]int32, []float64, float64) {
		e.terms = e.terms[:0]
		scanner.Reset(text)
		scanner.Terms(add)
		e.flush()
		for _, term := range e.terms {
			e.seen[term/64] = 0
		}
		for len(ones) < len(e.terms) {
			ones = append(ones, 1)
		}
		return e.terms, ones[:len(e.terms)], 0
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
