package train

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// wordScorer works out what a listed word costs in each column of a script.
type wordScorer struct {
	model   *model.Model
	script  *script
	speller model.Speller
	letters []rune

	importance       []float64
	odds             [math.MaxUint8 + 1]float64 // of each cost
	shares, borrowed []float32
	nats             []float32
	spelt, row       []byte
}

// Importance returns how much a language counts in training. It falls more
// slowly than the prior, so that rare languages are not starved of bytes.
func Importance(prior uint8) float64 { return math.Exp(-float64(prior) / model.PerNat / 2) }

func newWordScorer(m *model.Model, s *script) *wordScorer {
	n := s.Other() + 1
	w := &wordScorer{
		model: m, script: s,
		importance: make([]float64, n), shares: make([]float32, n), borrowed: make([]float32, n),
		nats: make([]float32, n), spelt: make([]byte, n), row: make([]byte, n),
	}
	for i, c := range s.columns {
		w.importance[i] = Importance(c.prior)
	}
	for cost := range w.odds {
		w.odds[cost] = math.Exp(-float64(cost) / model.PerNat)
	}
	return w
}

// score returns a word's row, which is valid until the next call, how often the
// word is met, and the worth of listing it.
//
// The word's probability in a language is the sum of its spelling's, its share
// of the language's text, and what the language borrows of its share in others.
func (w *wordScorer) score(entry []listing) (row []byte, frequency, worth float64) {
	w.spell(entry[0].word.letters)
	w.addShares(entry)
	w.evenOutRelatives(entry[0].word)
	best := least(w.nats)
	for i, nats := range w.nats {
		w.row[i] = byte(min(int((nats-best)*model.PerNat+0.5), int(w.model.MaxCost)))
	}

	// The worth is how much likelier the row makes the word's own languages
	// than its spelling does, and a little for the time that it saves.
	const speedWorth = 0.1
	lift := math.Log(w.total(w.spelt) / w.total(w.row))
	for _, l := range entry {
		met := float64(l.share) * w.importance[l.column]
		frequency += met
		worth += met * (lift + (float64(w.spelt[l.column])-float64(w.row[l.column]))/model.PerNat)
	}
	return w.row, frequency, max(worth, 0) + speedWorth*frequency
}

// spell sets nats and spelt from the word's spelling.
func (w *wordScorer) spell(letters string) {
	// The word itself was among those that taught the spelling, which flatters it.
	const trust, penalty, unknownLetterNats = 0.9, 1, 15
	const natsPerCost = 1 / (spellingTrust * model.PerNat)
	w.letters = w.letters[:0]
	for _, r := range letters {
		w.letters = append(w.letters, r)
	}
	costs, rowCount := w.speller.Spell(w.model, w.script.Script, w.letters)
	cheapest := slices.Min(costs[:len(w.nats)])
	best := float32(int(cheapest)-rowCount*model.RowBias)*natsPerCost + float32(len(w.letters)+1-rowCount)*unknownLetterNats
	for i := range w.nats {
		w.nats[i] = best + penalty + float32(costs[i]-cheapest)*natsPerCost*trust
		w.spelt[i] = byte(min(costs[i]-cheapest, uint16(w.model.MaxCost)))
	}
}

func (w *wordScorer) addShares(entry []listing) {
	clear(w.shares)
	clear(w.borrowed)
	most := greatestShare(entry)
	for _, l := range entry {
		share := l.trustedShare(most)
		w.shares[l.column] += share
		for _, r := range w.script.columns[l.column].relatives {
			// Were the word much above the relative's rare ones, its data would show it.
			excess := 1 + share/w.script.columns[r.column].rareShare()
			if borrowed := r.borrowing * share / (excess * excess); borrowed > w.borrowed[r.column] {
				w.borrowed[r.column] = borrowed
			}
		}
	}
	for i, share := range w.shares {
		if share += w.borrowed[i]; share > 0 {
			w.nats[i] = float32(-math.Log(float64(share) + math.Exp(float64(-w.nats[i]))))
		}
	}
}

// evenOutRelatives shrinks the gaps between the word's best language and its
// relatives where they are likely to come from what the sources are about. Over
// a sentence, those would outvote the few words that tell the languages apart.
func (w *wordScorer) evenOutRelatives(of *word) {
	best := least(w.nats)
	column := slices.Index(w.nats, best)
	if column == w.script.Other() {
		return
	}
	// A word this common is grammar rather than topic.
	const grammarShare = 3e-4
	smallGap, rate, topical := 1.6, float32(1), 1/(1+w.shares[column]/grammarShare)
	if of.script == words.Han {
		// Even a common character says more of a text's topic than of its language.
		smallGap, rate, topical = 4, 2, 0.8
	}
	for _, r := range w.script.columns[column].relatives {
		gap := w.nats[r.column] - best
		gap -= gap * min(0.8, rate*r.overlap) * float32(math.Exp(-float64(gap*gap)/(2*smallGap*smallGap)))
		// A close relative with less data has met fewer topics.
		const closeOverlap = 0.4
		closeness := min(1, r.overlap*r.overlap/(closeOverlap*closeOverlap))
		w.nats[r.column] = best + gap*(1-0.65*closeness*r.shortfall*topical)
	}
}

func (w *wordScorer) total(row []byte) (sum float64) {
	for i, cost := range row {
		sum += w.importance[i] * w.odds[cost]
	}
	return sum
}

// least is slices.Min without its care for NaN, which takes five times as long.
func least(values []float32) float32 {
	result := values[0]
	for _, value := range values {
		if value < result {
			result = value
		}
	}
	return result
}
