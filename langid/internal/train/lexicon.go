package train

import (
	"cmp"
	"math"
	"slices"
)

// lexicon holds a script's distinct words, each with the columns that have it.
type lexicon struct {
	listings []listing // by hash, then column
	starts   []int32   // of each word's listings, and their end
}

type listing struct {
	word    *word
	hash    uint64
	share   float32
	column  uint8
	variant bool // one of the column's variants, or a word of Other
}

func (l *lexicon) size() int { return len(l.starts) - 1 }

func (l *lexicon) entry(i int) []listing { return l.listings[l.starts[i]:l.starts[i+1]] }

func (s *script) buildLexicon() {
	l := &s.lexicon
	for number, c := range s.columns {
		for kind, ws := range [][]word{c.words, c.variants()} {
			for i := range ws {
				l.listings = append(l.listings, listing{&ws[i], ws[i].hash, ws[i].share, uint8(number), kind == 1})
			}
		}
	}
	nonsense := s.garbled.common()
	for i := range nonsense {
		l.listings = append(l.listings, listing{&nonsense[i], nonsense[i].hash, nonsense[i].share, uint8(s.Other()), true})
	}
	slices.SortFunc(l.listings, func(a, b listing) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Or(cmp.Compare(a.column, b.column), cmp.Compare(a.share, b.share))
	})
	for i := range l.listings {
		if i == 0 || l.listings[i].hash != l.listings[i-1].hash {
			l.starts = append(l.starts, int32(i))
		}
	}
	l.starts = append(l.starts, int32(len(l.listings)))
}

// greatestShare includes that of Other, as some word lists hold wrongly decoded text.
func greatestShare(entry []listing) (most float32) {
	for _, l := range entry {
		most = max(most, l.share)
	}
	return most
}

// trustedShare returns the listing's share, but only as far as it is confirmed
// if the word plainly belongs to a language in which its share is most.
func (l listing) trustedShare(most float32) float32 {
	if 5*l.share < most {
		return l.word.confirmed
	}
	return l.share
}

// relative is a language that has much of another's vocabulary.
type relative struct {
	column uint8
	// overlap is the part of the other's common words that it uses as often.
	overlap float32
	// borrowing is the part of a rare word's share in the other that it is
	// credited with. This lets a language with little data hold its own beside
	// one with much: a word missing from its data is weak evidence against it.
	borrowing float32
	// shortfall is the part of the other's number of words that it lacks.
	shortfall float32
}

func (s *script) findRelatives() {
	const commonWords, minOverlap = 300, 0.05
	n := len(s.columns)
	common, commonCount, overlaps := make([]float32, n), make([]float64, n), make([]float64, n*n)
	for i, c := range s.columns {
		common[i] = c.words[min(commonWords, len(c.words))-1].share
	}
	for i := range s.lexicon.size() {
		entry := s.lexicon.entry(i)
		for _, l := range entry {
			if l.variant || l.share < common[l.column] {
				continue
			}
			commonCount[l.column]++
			for _, other := range entry {
				if !other.variant {
					overlaps[int(l.column)*n+int(other.column)] += float64(min(1, other.share/l.share))
				}
			}
		}
	}
	for i, c := range s.columns {
		for j, other := range s.columns {
			if overlap := overlaps[i*n+j] / commonCount[i]; j != i && overlap >= minOverlap {
				// The fewer words a language has, the more it has yet to show.
				borrowing := 1.8 * overlap * math.Pow(float64(len(other.words))/30_000, -0.4)
				shortfall := max(0, 1-float32(len(other.words))/float32(len(c.words)))
				c.relatives = append(c.relatives, relative{uint8(j), float32(overlap), float32(min(borrowing, 1.5)), shortfall})
			}
		}
	}
}

// nativeWords returns each column's words without those that are far more
// common in another language: mostly names and English, which would blur its
// spelling. Some come a second time, as they are typed without diacritics.
func (s *script) nativeWords() [][]string {
	const foreignRatio, plainEvery = 20, 12
	native := make([][]string, len(s.columns))
	for i := range s.lexicon.size() {
		entry := s.lexicon.entry(i)
		most := greatestShare(entry)
		for _, l := range entry {
			if l.variant || l.trustedShare(most)*foreignRatio < most {
				continue
			}
			native[l.column] = append(native[l.column], l.word.letters)
			if l.hash%plainEvery == 0 {
				if plain, differs := typedPlainly(*l.word); differs {
					native[l.column] = append(native[l.column], plain)
				}
			}
		}
	}
	return native
}
