package train

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// spellingImportance is less for a language that has its script to itself, whose
// spelling has only to tell it from nonsense.
func (s *script) spellingImportance(c *column) float64 {
	const alone = 0.3
	if len(s.columns) == 1 {
		return alone * Importance(c.prior)
	}
	return Importance(c.prior)
}

// backgroundImportance gives the Background a part of what the script's languages count for.
func (s *script) backgroundImportance() (importance float64) {
	const part = 0.3
	for _, c := range s.columns {
		importance += part * Importance(c.prior)
	}
	return importance
}

// sample yields n of a vocabulary's words as they are met in running text.
func sample(ws []word, n int) iter.Seq[*word] {
	return func(yield func(*word) bool) {
		total := 0.0
		for i := range ws {
			total += float64(ws[i].share)
		}
		taken, passed := 0, 0.0
		for i := range ws {
			for passed += float64(ws[i].share); taken < n && (float64(taken)+0.5)*total <= passed*float64(n); taken++ {
				if !yield(&ws[i]) {
					return
				}
			}
		}
	}
}

// pooledWords returns running words of all the script's languages alike, from which
// its Background learns its spelling. A language of which nothing is known is less
// like a few known ones than like many, so some words are scrambled: the fewer the
// languages, the more.
func (s *script) pooledWords() (pooled []string) {
	const poolSize, scrambledPools = 200_000, 0.25
	random := rand.New(rand.NewPCG(1, 1))
	scrambledShare := scrambledPools / (scrambledPools + float64(len(s.columns)))
	for _, c := range s.columns {
		for w := range sample(c.words, min(poolSize/len(s.columns), 4*len(c.words))) {
			letters := []rune(w.letters)
			if random.Float64() < scrambledShare {
				random.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
			}
			pooled = append(pooled, string(letters))
		}
	}
	return pooled
}

// usualGain returns the mean gain of a word in a language's text. Its rarest words,
// by their spelling alone, stand in for those that were never seen.
func usualGain(v *vocabulary, gain func(w *word, letters []rune, isSeen bool) int) uint8 {
	const sampleSize = 1000
	// The rarest words taught the spelling, which flatters them.
	const flattery = 0.6
	mean := func(ws []word, isSeen bool) (gains, counted float64) {
		for w := range sample(ws, sampleSize) {
			letters := []rune(w.letters)
			gains += float64(model.Limited(gain(w, letters, isSeen), len(letters)))
			counted += float64(model.WordsIn(len(letters)))
		}
		return gains, counted
	}
	seenGains, seenWords := mean(v.words, true)
	unseenGains, unseenWords := mean(v.words[len(v.words)*3/4:], false)
	gains := (1-v.unseen)*seenGains + v.unseen*min(unseenGains, flattery*unseenGains)
	counted := (1-v.unseen)*seenWords + v.unseen*unseenWords
	return uint8(min(max(math.Round(gains/max(counted, 1)), 0), math.MaxUint8))
}

func (s *script) setUsualGains(m *model.Model) {
	speller := new(model.Speller)
	for column, c := range s.columns {
		s.UsualGains[column] = usualGain(&c.vocabulary, func(w *word, letters []rune, isSeen bool) int {
			var row [1]uint16
			kernel.Find(row[:], s.Words, []uint64{w.hash})
			if isSeen && row[0] != 0 {
				return s.ListedGain(row[0], column)
			}
			return speller.Weigh(m, s.Script, letters).Gain(s.Script, column)
		})
	}
}
