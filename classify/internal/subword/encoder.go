package subword

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/rarity"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Encoder finds the terms of one text at a time, on one goroutine.
type Encoder struct {
	speller
	scanner *lex.Scanner
	receive func([]lex.Word)

	finder     vocab.Finder
	pairFinder pairFinder
	stems      []byte
	stemPlaces []lex.Word

	sequence []int32 // the text's words between two edges; unknown ones are numbered after the others
	terms    []int32
	seen     []uint64     // a bit for each word and pair in terms
	unknown  *vocab.Table // the text's unknown words
	missing  float64      // the mass of its terms that the vocabulary lacks
	known    int          // its distinct known words
	rarities rarity.Tally
	repeats  pairFilter
}

// NewEncoder returns an Encoder for v.
func (v *Vocabulary) NewEncoder() *Encoder {
	e := &Encoder{speller: speller{Vocabulary: v}, scanner: v.analyzer.NewScanner(), seen: make([]uint64, v.Len()/64+1), unknown: vocab.NewTable()}
	e.receive = e.addWords
	return e
}

// Encode returns the terms of text, which last until the next call, and the value
// that they all have. An n-gram may repeat. A text with no known word or n-gram has none.
// Novelty is the mean rarity of its words. In the first edition it is about the share of
// its squared length that no training text had.
func (e *Encoder) Encode(text string) (terms []int32, value, novelty float64) {
	e.reset()
	e.scanner.Reset(text)
	e.scanner.Words(e.receive)
	if len(e.terms) == 0 {
		return nil, 0, 1
	}
	e.sequence = append(e.sequence, edge)
	e.addPairs()
	mass := e.missing
	massOf, masses, seen := &e.massOf, e.masses, e.seen
	for _, term := range e.terms {
		mass += massOf[masses[term]]
		seen[uint32(term)/64] = 0
	}
	mass = max(mass, 1)
	novelty = e.rarities.Novelty(e.settings.Typical)
	if e.settings.Edition == 0 {
		novelty = e.missing/mass - e.settings.Pruned
	}
	return e.terms, e.settings.Gain / math.Sqrt(mass), novelty
}

func (e *Encoder) reset() {
	const slowToClear = 512
	e.sequence, e.terms, e.missing = append(e.sequence[:0], edge), e.terms[:0], 0
	e.rarities, e.known = rarity.Tally{}, 0
	if e.unknown.Len() > slowToClear {
		e.unknown = vocab.NewTable()
	} else if e.unknown.Len() > 0 {
		e.unknown.Clear()
	}
}

// addOnce adds the words or pairs first+id, but for those that the text had before.
// It returns how many ids are None. No branch depends on a term: it could not be predicted.
func (e *Encoder) addOnce(first int32, ids []int32) (missing int) {
	before := len(e.terms)
	terms, seen := slices.Grow(e.terms, len(ids))[:before+len(ids)], e.seen
	found := before
	for _, id := range ids {
		terms[found] = first + id
		found += oneIf(id != vocab.None)
	}
	n := before
	for _, term := range terms[before:found] {
		word, bit := &seen[uint32(term)/64], uint64(1)<<(uint32(term)%64)
		terms[n] = term
		n += oneIf(*word&bit == 0)
		*word |= bit
	}
	e.terms = terms[:n]
	return before + len(ids) - found
}

func (e *Encoder) addWords(words []lex.Word) {
	text := e.scanner.Text
	if e.scanner.Filters() {
		text, words = e.filter(words)
	}
	e.sequence = append(e.sequence, e.finder.Find(e.words, text, words)...)
	ids := e.sequence[len(e.sequence)-len(words):]
	if e.addKnown(ids) == 0 {
		return
	}
	for i, id := range ids {
		if id != vocab.None {
			continue
		}
		id, unknown := e.standIn(text[words[i].Start:words[i].End])
		if id != vocab.None {
			ids[i] = id
			e.addKnown(ids[i : i+1])
			continue
		}
		before := e.unknown.Len()
		number := e.unknown.Add(unknown)
		if int(number) == before {
			e.addUnknown(unknown)
		}
		if number != vocab.None {
			ids[i] = int32(e.words.Len()) + number
		}
	}
}

// addKnown is addOnce for words.
func (e *Encoder) addKnown(ids []int32) (missing int) {
	before := len(e.terms)
	missing = e.addOnce(0, ids)
	steps, count := 0, 0
	for _, word := range e.terms[before:] {
		stored := int(e.Vocabulary.rarities[word])
		steps, count = steps+stored, count+oneIf(stored != 0)
	}
	e.known += len(e.terms) - before
	e.rarities.Sum += float64(steps-count) / raritySteps
	e.rarities.Count += float64(count)
	return missing
}

// filter returns the stems of words, without stop words.
func (e *Encoder) filter(words []lex.Word) ([]byte, []lex.Word) {
	e.stems, e.stemPlaces = e.stems[:0], e.stemPlaces[:0]
	for _, word := range words {
		if stem := spelling(e.scanner, word); stem != nil {
			e.stemPlaces = append(e.stemPlaces, lex.Word{Start: len(e.stems), End: len(e.stems) + len(stem)})
			e.stems = append(e.stems, stem...)
		}
	}
	return e.stems, e.stemPlaces
}

func (e *Encoder) addUnknown(word []byte) {
	ids := e.finder.Find(e.grams, e.cutter.padded[:], e.cut(word))
	firstGram, before := int32(e.Phrases()), len(e.terms)
	terms, n := slices.Grow(e.terms, len(ids))[:before+len(ids)], before
	for _, id := range ids {
		terms[n] = firstGram + id
		n += oneIf(id != vocab.None)
	}
	e.terms = terms[:n]
	if rarity.Applies(word) {
		e.rarities.Add(1)
	}
	e.addMissing(1 + float64(len(terms)-n)*gramValue*gramValue)
}

// addMissing lengthens the vector by terms that the vocabulary lacks, given the
// sum of their squared values. So a text of mostly new words scores low.
func (e *Encoder) addMissing(squares float64) {
	e.missing += squares * e.settings.RareIDF * e.settings.RareIDF
}

func (e *Encoder) addPairs() {
	const wordsAtOnce, edges = pairBatch / maxDistance, 2
	// Until a third of the words are repeats, so few unknown pairs are that it is not worth looking.
	mayRepeat := e.settings.Edition > 0 && 3*(e.known+e.unknown.Len()) <= 2*(len(e.sequence)-edges)
	if mayRepeat {
		e.repeats.reset(len(e.sequence) * e.settings.Distance)
	}
	for start := 0; start < len(e.sequence); start += wordsAtOnce {
		end, n, neighbours := min(start+wordsAtOnce, len(e.sequence)), 0, 0
		for d := 1; d <= e.settings.Distance; d++ {
			if from := max(start, d); from < end {
				makePairs(e.pairFinder.wanted[n:], e.sequence[from-d:], e.sequence[from:end], d > 1)
				n += end - from
			}
			if d == 1 {
				neighbours = n
			}
		}
		ids, firstPair := e.pairFinder.find(e.pairs, n), int32(e.words.Len())
		near, gapped := e.addOnce(firstPair, ids[:neighbours]), e.addOnce(firstPair, ids[neighbours:])
		if mayRepeat {
			near = e.repeats.countNew(e.pairFinder.wanted[:neighbours], ids)
			gapped = e.repeats.countNew(e.pairFinder.wanted[neighbours:n], ids[neighbours:])
		}
		e.addMissing(float64(near))
		e.addMissing(float64(gapped) * gappedValue * gappedValue)
	}
}

// pairFilter remembers a text's unknown pairs, with a bit for each hash. It takes under
// one new pair in a hundred for a repeat, and the same ones on every run.
type pairFilter struct {
	bits  []uint64
	width int // of a hash
}

func (f *pairFilter) reset(pairs int) {
	const largest = 20 // 8 MiB
	size := min(bits.Len(uint(pairs)), largest)
	f.bits, f.width = slices.Grow(f.bits[:0], 1<<size)[:1<<size], size+6
	clear(f.bits)
}

// countNew returns how many of the pairs whose id is None it had not met.
func (f *pairFilter) countNew(pairs []pair, ids []int32) (count int) {
	ids = ids[:len(pairs)]
	for i, p := range pairs {
		at := p.digest(f.width)
		word, bit := &f.bits[at/64], uint64(oneIf(ids[i] == vocab.None))<<(at%64)
		count += oneIf(bit&^*word != 0)
		*word |= bit
	}
	return count
}
