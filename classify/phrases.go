package classify

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/classify/internal/rarity"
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
	// rarities has each term's, and typical is as in facts. Without them no novelty is measured.
	rarities []float32
	typical  float64
}

// isWord tells the terms whose rarity counts from pairs, marks and numbers. In a script
// without spaces, two joined characters are a word too.
func isWord(term []byte) bool { return bytes.IndexByte(term, ' ') < 0 && rarity.Applies(term) }

// termRarities takes so many examples to have counted equally, whatever their weights and labels.
func termRarities(counts *bayes.Counts, examples float64) []float32 {
	documents := 0.0
	for _, ofLabel := range counts.Documents {
		documents += ofLabel
	}
	rarities := make([]float32, len(counts.Terms))
	ofCount := func(count float64) float32 { return float32(rarity.Of(count*examples/documents, examples)) }
	ofFew := [...]float32{1, ofCount(1), ofCount(2), ofCount(3)} // as nearly all terms have
	for term := range rarities {
		if count := counts.Total(int32(term)); count < float64(len(ofFew)) && count == float64(int(count)) {
			rarities[term] = ofFew[int(count)]
		} else {
			rarities[term] = ofCount(count)
		}
	}
	return rarities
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

func (b *keyBatch) key(i int) []byte { return b.text[b.places[i].Start:b.places[i].End] }

func (b *keyBatch) reset() { b.text, b.places = b.text[:0], b.places[:0] }

// phraseEncoder finds the terms of one text at a time.
type phraseEncoder struct {
	phraseFeatures
	scanner                *lex.Scanner
	window                 lex.Window
	words, others, digests keyBatch
	found                  []int32
	seen                   []uint64 // a bit for each term
	tally                  rarity.Tally
	unknownWords           []uint32 // the hashes of their digests
}

// read finds what Scanner.Terms would, with no memory to allocate for each text.
func (e *phraseEncoder) read(words []lex.Word) {
	for _, word := range words {
		stem := e.scanner.Filter(e.scanner.Text[word.Start:word.End])
		if stem == nil {
			e.window.Skip()
			continue
		}
		e.add(stem, isWord(stem))
		if due := e.window.Push(stem, word, lex.Range{Min: 2, Max: 2}); due.Min <= due.Max {
			pair, _ := e.window.Last(2)
			e.add(pair, word.Joined && isWord(pair))
		}
	}
}

func (e *phraseEncoder) add(term []byte, asWord bool) {
	batch := &e.others
	if asWord && e.rarities != nil {
		batch = &e.words
	}
	batch.add(term)
	if len(batch.places) == lex.BatchSize {
		e.flush(batch)
	}
}

func (e *phraseEncoder) flush(batch *keyBatch) {
	earlier, areWords := len(e.found), batch == &e.words
	for i, id := range batch.find(e.terms) {
		if id != vocab.None {
			e.addOnce(id)
			continue
		}
		key := digest.Of(batch.key(i))
		e.digests.add(key[:])
	}
	for i, id := range e.digests.find(e.terms) {
		if id != vocab.None {
			e.addOnce(id)
		} else if areWords {
			e.unknownWords = append(e.unknownWords, binary.BigEndian.Uint32(e.digests.key(i)[1:]))
		}
	}
	if areWords {
		for _, word := range e.found[earlier:] {
			e.tally.Add(float64(e.rarities[word]))
		}
	}
	batch.reset()
	e.digests.reset()
}

func (e *phraseEncoder) addOnce(term int32) {
	if word, bit := &e.seen[term/64], uint64(1)<<(term%64); *word&bit == 0 {
		e.found = append(e.found, term)
		*word |= bit
	}
}

func (e *phraseEncoder) novelty() float64 {
	slices.Sort(e.unknownWords)
	for range slices.Compact(e.unknownWords) {
		e.tally.Add(1)
	}
	return e.tally.Novelty(e.typical)
}

func (f phraseFeatures) newEncoder() encoder {
	e := &phraseEncoder{phraseFeatures: f, scanner: f.analyzer.NewScanner(), seen: make([]uint64, f.len()/64+1)}
	read := e.read
	var ones []float64
	return func(text string) ([]int32, []float64, float64) {
		e.found, e.unknownWords, e.tally = e.found[:0], e.unknownWords[:0], rarity.Tally{}
		e.scanner.Reset(text)
		e.window.Reset()
		e.scanner.Words(read)
		e.flush(&e.words)
		e.flush(&e.others)
		for _, term := range e.found {
			e.seen[term/64] = 0
		}
		for len(ones) < len(e.found) {
			ones = append(ones, 1)
		}
		return e.found, ones[:len(e.found)], e.novelty()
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
	return phraseFeatures{analyzer: f.analyzer, terms: vocab.Index(f.terms.Select(terms))}, nil
}

func (f phraseFeatures) write(file *modelfile.Writer) {
	f.analyzer.WriteStamp(file)
	file.Section("phrases", f.terms.Encode())
}

func readPhrases(file *modelfile.File, analyzer *lex.Analyzer) (phraseFeatures, error) {
	keys, err := vocab.ReadKeys(file, "phrases", func(key []byte) bool { return digest.IsKey(key) || utf8.Valid(key) })
	return phraseFeatures{analyzer: analyzer, terms: vocab.Index(keys)}, err
}
