package subword

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Vocabulary is the terms that a model keeps: words, then pairs, then n-grams. It
// is safe for concurrent use.
type Vocabulary struct {
	analyzer *lex.Analyzer
	settings settings
	words    *vocab.Table
	pairs    *pairTable
	grams    *vocab.Table
	// masses has the squared length of each term's vector, as an index of massOf.
	masses []byte
	massOf [256]float64
	// rarities has a byte for each word, as storedRarity gives it.
	rarities []byte
}

type settings struct {
	Distance int `json:"distance"`
	// RareIDF is taken for every term that the vocabulary lacks.
	RareIDF float64 `json:"rare_idf"`
	// Pruned is the share of a text's mass that is expected to be in pruned terms.
	// They count as rare, which lengthens its vector; Gain makes up for that.
	Pruned float64 `json:"pruned"`
	Gain   float64 `json:"gain"`
	// Edition is 0 in the first releases' files. Those have no shapes, digests or
	// rarities, and count an unknown pair as often as it occurs.
	Edition int `json:"edition,omitzero"`
	// DigestBits is the width of a hidden pair's digest.
	DigestBits int `json:"digest_bits,omitzero"`
	// Typical is the mean novelty of a training text that is left out.
	Typical float64 `json:"typical,omitzero"`
}

const edition = 1

const (
	massesPerOctave = 12
	leastMass       = 0.125
)

func newVocabulary(analyzer *lex.Analyzer, s settings, words vocab.Keys, pairs []pair, grams vocab.Keys, masses, rarities []byte) *Vocabulary {
	v := &Vocabulary{
		analyzer: analyzer, settings: s, masses: masses, rarities: rarities,
		words: vocab.Index(words), pairs: newPairTable(pairs, cmp.Or(s.DigestBits, wholeDigest)), grams: vocab.Index(grams),
	}
	for i := range v.massOf {
		v.massOf[i] = leastMass * math.Exp2(float64(i)/massesPerOctave)
	}
	return v
}

// Select returns the Vocabulary of the wanted terms, and the corpus's number for
// each of its terms. A pair is left out if one of its words is.
//
// Of the terms that only one text has, words and pairs are kept as digests. N-grams are left
// out, at no cost in accuracy: there are so few possible ones that digests would not hide them.
func (c *Corpus) Select(wanted []int32) (*Vocabulary, []int32) {
	firstPair, firstGram := int32(c.words.Len()), c.firstGram()
	words := []int32{edge}
	var hidden, unseen, grams []int32
	for _, term := range wanted {
		switch {
		case term >= c.firstUnseenPair():
		case int(term) >= c.Terms():
			unseen = append(unseen, term)
		case term >= firstGram && c.isShared(term):
			grams = append(grams, term-firstGram)
		case term >= firstPair || term == edge || len(c.words.Key(term)) > maxWordBytes:
		case c.isShared(term):
			words = append(words, term)
		default:
			hidden = append(hidden, term)
		}
	}
	// Common words come first: their rows share cache, and their numbers are short.
	slices.SortStableFunc(words[1:], func(a, b int32) int { return cmp.Compare(c.df[b], c.df[a]) })
	c.grams.Sort(grams)
	c.sortByDigest(hidden)

	keys, terms := c.words.Select(words), slices.Concat(words, hidden, unseen)
	pairs, pairTerms, digestBits := c.selectPairs(wanted, terms)
	rarities := make([]byte, len(terms))
	for i, term := range terms {
		word := c.spell(term)
		rarities[i] = c.storedRarity(term, word)
		if i >= len(words)+len(hidden) {
			keys.Append(word)
		} else if i >= len(words) {
			key := digest.Of(word)
			keys.Append(key[:])
		}
	}
	terms = append(terms, pairTerms...)
	for _, gram := range grams {
		terms = append(terms, firstGram+gram)
	}
	masses := make([]byte, len(terms))
	for i, term := range terms {
		masses[i] = byte(min(math.Round(massesPerOctave*math.Log2(float64(c.masses[term])/leastMass)), math.MaxUint8))
	}
	s := c.settings(terms)
	s.DigestBits = digestBits
	return newVocabulary(c.analyzer, s, keys, pairs, c.grams.Select(grams), masses, rarities), terms
}

func (c *Corpus) isShared(term int32) bool {
	return int(term) >= c.Terms() || c.holders[term] >= fewestHolders || c.isGuest != nil && c.isGuest[term]
}

// spell returns a word of the texts, or an unseen one.
func (c *Corpus) spell(word int32) []byte {
	if int(word) >= c.Terms() {
		return c.unseen.Key(word - int32(c.Terms()))
	}
	return c.words.Key(word)
}

// sortByDigest keeps the order of words from telling which came together.
func (c *Corpus) sortByDigest(words []int32) {
	ranked := make([]uint64, len(words))
	for i, word := range words {
		key := digest.Of(c.words.Key(word))
		ranked[i] = uint64(binary.BigEndian.Uint32(key[1:]))<<32 | uint64(word)
	}
	slices.Sort(ranked)
	for i, both := range ranked {
		words[i] = int32(uint32(both))
	}
}

func (c *Corpus) settings(kept []int32) settings {
	texts := c.texts.len()
	isKept := make([]bool, len(c.reach))
	for _, term := range kept {
		isKept[term] = true
	}
	var actual, assumed float64
	for term, reach := range c.reach[:c.Terms()] {
		if !isKept[term] {
			share := float64(reach) * float64(c.values[term]*c.values[term]) / float64(texts)
			growth := c.idfs[1] / c.idfs[c.df[term]]
			actual, assumed = actual+share, assumed+share*growth*growth
		}
	}
	mass := max(1, 1-actual+assumed)
	return settings{Distance: c.distance, RareIDF: c.idfs[1], Pruned: min(1, assumed/mass), Gain: math.Sqrt(mass), Edition: edition, Typical: c.typical}
}

// selectPairs returns the wanted pairs in order, renumbered for words, and their terms.
// The hidden ones come last.
func (c *Corpus) selectPairs(wanted, words []int32) (pairs []pair, terms []int32, digestBits int) {
	renumbered := slices.Repeat([]int32{vocab.None}, int(c.firstUnseenPair()))
	for i, word := range words {
		renumbered[word] = int32(i)
	}
	type numbered struct {
		pair pair
		term int32
	}
	var kept []numbered
	for _, term := range wanted {
		p, isPair := c.pairOf(term)
		if !isPair {
			continue
		}
		if first, second := renumbered[p.first()], renumbered[p.second()]; first != vocab.None && second != vocab.None {
			kept = append(kept, numbered{makePair(first, second, p.gapped()), term})
		}
	}
	// About one unknown pair in a thousand passes for a hidden one, which costs no accuracy.
	const spareBits = 10
	digestBits = bits.Len(uint(len(kept))) + spareBits
	var hidden []numbered
	var taken []pair
	spelt := kept[:0]
	for _, k := range kept {
		if c.isShared(k.term) {
			spelt, taken = append(spelt, k), append(taken, k.pair.digest(digestBits))
		} else {
			hidden = append(hidden, numbered{k.pair.digest(digestBits), k.term})
		}
	}
	inOrder := func(a, b numbered) int { return cmp.Or(cmp.Compare(a.pair, b.pair), cmp.Compare(a.term, b.term)) }
	slices.SortFunc(spelt, inOrder)
	slices.SortFunc(hidden, inOrder)
	slices.Sort(taken)
	for _, k := range spelt {
		pairs, terms = append(pairs, k.pair), append(terms, k.term)
	}
	for i, k := range hidden {
		for len(taken) > 0 && taken[0] < k.pair {
			taken = taken[1:]
		}
		if isTaken := len(taken) > 0 && taken[0] == k.pair || i > 0 && hidden[i-1].pair == k.pair; !isTaken {
			pairs, terms = append(pairs, k.pair), append(terms, k.term)
		}
	}
	return pairs, terms, digestBits
}

// Len returns the number of terms.
func (v *Vocabulary) Len() int { return len(v.masses) }

// Phrases returns the number of words and pairs, which come before the n-grams.
func (v *Vocabulary) Phrases() int { return v.words.Len() + len(v.pairs.pairs) }

// Phrase spells a word or pair. It shows the start of a text as ^, its end as $,
// and a gap as an ellipsis. One that is kept as its digest is "".
func (v *Vocabulary) Phrase(term int32) string {
	if int(term) < v.words.Len() {
		if digest.IsKey(v.words.Key(term)) {
			return ""
		}
		return string(v.words.Key(term))
	}
	p, between := v.pairs.pairs[int(term)-v.words.Len()], " "
	if p.isDigest() {
		return ""
	}
	if p.gapped() {
		between = " … "
	}
	return cmp.Or(v.Phrase(p.first()), "^") + between + cmp.Or(v.Phrase(p.second()), "$")
}
