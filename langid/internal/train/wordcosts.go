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

	hub int // the column of the script's commonest language
	// strangers is 0 for the hub's close relatives, which share its words by descent, and else 1.
	strangers []int
	// hubBorrowing is the part of a word's share in the hub that each column is credited with.
	hubBorrowing []float32

	// leastNats is the least that a spelling costs in each column. Were a word likelier than
	// the language's rare ones, its data would show it.
	leastNats []float32

	importance       []float64
	odds             [math.MaxUint8 + 1]float64 // of each cost
	shares, borrowed []float32
	nats             []float32
	spelt, row       []byte
}

// A language is a close relative of another if it has this overlap with it. Bavarian and
// German have 0.2, Awadhi and Hindi 0.35, and Bosnian and Croatian 0.8.
const closeOverlap = 0.25

// spellingPenalty is added to the spelling of a training word, in nats. The word itself was
// among those that taught the spelling, which flatters it.
const spellingPenalty = 2

// Importance returns how much a language counts in training. It falls more slowly
// than the prior, and only so far, so that rare languages are not starved of bytes.
func Importance(prior uint8) float64 {
	const leastNats = 7
	return math.Exp(-min(float64(prior)/model.PerNat, leastNats) / 2)
}

func newWordScorer(m *model.Model, s *script) *wordScorer {
	n := s.Columns()
	w := &wordScorer{
		model: m, script: s,
		importance: make([]float64, n), shares: make([]float32, n), borrowed: make([]float32, n),
		nats: make([]float32, n), spelt: make([]byte, n), row: make([]byte, n),
	}
	for i, c := range s.columns {
		w.importance[i] = Importance(c.prior)
		w.leastNats = append(w.leastNats, float32(-math.Log(float64(c.rareShare())/2)))
	}
	w.hub = slices.Index(w.importance, slices.Max(w.importance))
	w.importance[s.Other()] = garbledImportance
	w.strangers = slices.Repeat([]int{1}, n)
	// With more for all, a text that is two thirds English would go to its other language.
	const leastBorrowing, mostBorrowing = 0.002, 0.015
	w.hubBorrowing = slices.Repeat([]float32{leastBorrowing}, n)
	for _, r := range s.columns[w.hub].relatives {
		if s.ID() != words.Han { // where one loanword is several words
			w.hubBorrowing[r.column] = min(max(leastBorrowing, r.overlap*r.overlap/8), mostBorrowing)
		}
		if r.overlap >= closeOverlap {
			w.strangers[r.column] = 0
		}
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
	w.creditHub(entry)
	best := least(w.nats[:w.script.Background()])
	for i, nats := range w.nats {
		w.row[i] = byte(min(int(max(nats-best, 0)*model.PerNat+0.5), int(w.model.MaxCost)))
	}

	// The worth is how much likelier the row makes the word's own languages
	// than its spelling does, and a little for the time that it saves.
	const speedWorth, usualShare = 0.04, 1e-6
	lift := math.Log(w.total(w.spelt) / w.total(w.row))
	for _, l := range entry {
		met := float64(l.share) * w.importance[l.column]
		frequency += met
		// Short texts turn on rare words, so those count for more than their share.
		rarity := math.Sqrt(math.Sqrt(math.Sqrt(usualShare / (float64(l.share) + math.SmallestNonzeroFloat32))))
		worth += met * rarity * (lift + (float64(w.spelt[l.column])-float64(w.row[l.column]))/model.PerNat)
	}
	return w.row, frequency, max(worth, 0) + speedWorth*frequency
}

// spell sets nats and spelt from the word's spelling.
func (w *wordScorer) spell(letters string) {
	// Gains are measured from the Background, as those of a tail are, so it is not softened.
	const trust, penalty, backgroundTrust = 0.8, 1.3, 0.9
	const unknownLetterNats = 15
	const natsPerCost = 1 / (spellingTrust * model.PerNat)
	w.letters = w.letters[:0]
	for _, r := range letters {
		w.letters = append(w.letters, r)
	}
	costs, rowCount := w.speller.Spell(w.model, w.script.Script, w.letters)
	cheapest := slices.Min(costs[:w.script.Background()])
	best := float32(int(cheapest)-rowCount*model.RowBias)*natsPerCost + float32(len(w.letters)+1-rowCount)*unknownLetterNats
	for i := range w.nats {
		excess := int(costs[i]) - int(cheapest)
		w.nats[i] = best + penalty + float32(excess)*natsPerCost*trust
		w.spelt[i] = byte(min(max(excess, 0), int(w.model.MaxCost)))
	}
	background := w.script.Background()
	w.nats[background] = best + spellingPenalty + float32(int(costs[background])-int(cheapest))*natsPerCost*backgroundTrust

	const reach = 3 // nats, beyond which the bound changes next to nothing
	for i, bound := range w.leastNats {
		if over := w.nats[i] - bound; over < reach {
			w.nats[i] = bound + float32(math.Log1p(math.Exp(float64(over))))
		}
	}
}

func (w *wordScorer) addShares(entry []listing) {
	const leastHubShare = 1e-3
	clear(w.shares)
	clear(w.borrowed)
	most, hubShare := greatestShare(entry), float32(0)
	for _, l := range entry {
		if int(l.column) == w.hub && !l.variant {
			hubShare = l.share
		}
	}
	for _, l := range entry {
		if int(l.column) == w.script.Other() {
			w.shares[l.column] = l.share
			continue
		}
		share := l.trustedShare(most)
		if hubShare > leastHubShare*share && int(l.column) != w.hub {
			share = l.word.confirmed // as word lists are full of the hub's words
		}
		w.shares[l.column] += share
		for _, r := range w.script.columns[l.column].relatives {
			// Were the word much above the relative's rare ones, its data would show it.
			excess := 1 + 1.5*share/w.script.columns[r.column].rareShare()
			if borrowed := r.borrowing * share / (excess * excess); borrowed > w.borrowed[r.column] {
				w.borrowed[r.column] = borrowed
			}
		}
	}
	for i, share := range w.shares {
		if i < w.script.Other() {
			share += w.borrowed[i] + w.hubBorrowing[i]*hubShare
		}
		if share > 0 {
			w.nats[i] = float32(-math.Log(float64(share) + math.Exp(float64(-w.nats[i]))))
		}
	}
}

// evenOutRelatives shrinks the gaps between the word's best language and its
// relatives where they are likely to come from what the sources are about. Over
// a sentence, those would outvote the few words that tell the languages apart.
func (w *wordScorer) evenOutRelatives(of *word) {
	best := least(w.nats[:w.script.Background()])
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
		closeness := min(1, r.overlap*r.overlap/(closeOverlap*closeOverlap))
		w.nats[r.column] = best + gap*(1-0.5*closeness*r.shortfall*topical)
	}
}

// creditHub moves a word that many languages have about equally towards the script's
// commonest one. Such words are brands, chat and loans, and which language's data has
// most of one is chance.
func (w *wordScorer) creditHub(entry []listing) {
	const (
		fewLanguages = 8
		// The gaps are in nats.
		widestGap, nearGap, mostCredit, lead = 4.5, 3, 2, 0.3
		// A word with more than this share of a language's text is its own.
		grammarShare = 2.5e-3
		// The full credit is for a word that is listed or near in this part of the languages.
		wideSpread = 0.316
	)
	costs := w.nats[:w.script.Other()]
	best := least(costs)
	gap := costs[w.hub] - best
	if len(costs) < fewLanguages || gap > widestGap || w.shares[slices.Index(costs, best)] > grammarShare {
		return
	}
	near := 0
	for _, l := range entry {
		near += w.strangers[l.column]
	}
	for i, cost := range costs {
		if cost-best <= nearGap {
			near += w.strangers[i]
		}
	}
	spread := min(1, float32(near)/(wideSpread*float32(len(costs))))
	spread *= spread
	level := best + min(gap, mostCredit*spread)
	for i := range costs {
		if i != w.hub {
			costs[i] = max(costs[i], level) + lead*spread
		}
	}
	// The Background moves too, so that the word's gain stays what it was.
	for i := len(costs); i < len(w.nats); i++ {
		w.nats[i] += level - best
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
