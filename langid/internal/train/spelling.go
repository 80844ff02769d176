package train

import (
	"math"

	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// spelling is one language's letter n-gram model, smoothed by interpolated
// absolute discounting. Each distinct word counts once, because the words that
// get spelt out are the rare ones.
type spelling struct {
	// grams starts with the empty n-gram and the start of a word. Each comes
	// after its prefix and its suffix.
	grams []gram
	// unseen is the language's share of words that are not listed.
	unseen float64
	// letterOdds is the probability of a letter, with nothing known.
	letterOdds float64
}

type gram struct {
	hash           uint64
	prefix, suffix int32 // without the last letter, and without the first
	probability    float32
	// worth is what leaving the n-gram out would lose. No n-gram is worth
	// more than its prefix or suffix, so any threshold keeps those too.
	worth float32
	last  rune
}

const emptyGram, startGram = 0, 1

// gramCounter counts n-grams in a trie.
type gramCounter struct {
	grams    []gram
	counts   []float64
	lengths  []uint8
	firsts   []rune
	children map[uint64]int32
}

// extend returns the n-gram that is prefix followed by letter.
func (c *gramCounter) extend(prefix int32, letter rune) int32 {
	key := uint64(prefix)<<32 | uint64(letter)
	if child, ok := c.children[key]; ok {
		return child
	}
	suffix, first := int32(emptyGram), letter
	if prefix != emptyGram {
		suffix, first = c.extend(c.grams[prefix].suffix, letter), c.firsts[prefix]
	}
	c.children[key] = int32(len(c.grams))
	c.grams = append(c.grams, gram{hash: words.Absorb(c.grams[suffix].hash, uint64(first)), prefix: prefix, suffix: suffix, last: letter})
	c.counts, c.lengths, c.firsts = append(c.counts, 0), append(c.lengths, c.lengths[prefix]+1), append(c.firsts, first)
	return c.children[key]
}

func countGrams(vocabulary []string, order int) *gramCounter {
	c := &gramCounter{grams: []gram{{hash: words.Seed}}, counts: []float64{0}, lengths: []uint8{0}, firsts: []rune{0}, children: map[uint64]int32{}}
	c.extend(emptyGram, model.WordStart)
	for _, letters := range vocabulary {
		at := int32(startGram)
		for _, letter := range letters + string(model.WordEnd) {
			if int(c.lengths[at]) == order {
				at = c.grams[at].suffix
			}
			at = c.extend(at, letter)
			c.counts[at]++
		}
	}
	// Only the longest n-gram was counted at each letter.
	for i := len(c.grams) - 1; i > startGram; i-- {
		c.counts[c.grams[i].suffix] += c.counts[i]
	}
	return c
}

// evidence returns what each n-gram counts for in estimates. A short n-gram
// matters where the longer ones fail, so one that ends many different longer
// ones counts for more than one that is merely frequent. An exponent of 0 would
// be Kneser-Ney smoothing, which suffers when n-grams are pruned.
func (c *gramCounter) evidence() []float64 {
	const exponent = 0.6
	evidence := make([]float64, len(c.counts))
	for i := len(c.grams) - 1; i > startGram; i-- {
		if evidence[i] == 0 {
			evidence[i] = c.counts[i]
		}
		evidence[c.grams[i].suffix] += math.Pow(evidence[i], exponent)
	}
	return evidence
}

// learnSpelling estimates p(letter | history) as
//
//	(count(history·letter) − D + D·distinct(history·)·p(letter | shorter history)) / count(history·)
//
// and weighs each n-gram's worth by importance.
func learnSpelling(vocabulary []string, order, alphabet int, importance float64) spelling {
	const discount = 0.85 // D
	c := countGrams(vocabulary, order)
	evidence := c.evidence()
	s := spelling{grams: c.grams, letterOdds: 1 / float64(4*alphabet+1)}
	totals, distinct := make([]float64, len(s.grams)), make([]float64, len(s.grams))
	for i := startGram + 1; i < len(s.grams); i++ {
		totals[s.grams[i].prefix] += evidence[i]
		distinct[s.grams[i].prefix]++
	}
	importance /= math.Sqrt(float64(len(vocabulary) + 1))
	for i := startGram + 1; i < len(s.grams); i++ {
		g := &s.grams[i]
		shorter := s.shorterProbability(g)
		p := (evidence[i] - discount + discount*distinct[g.prefix]*shorter) / totals[g.prefix]
		g.probability = float32(p)
		g.worth = float32(importance * (c.counts[i] - discount) * math.Abs(math.Log(p/shorter)))
		if g.prefix == emptyGram {
			g.worth *= 100 // without its letters a language has nothing to back off to
		}
	}
	for i := len(s.grams) - 1; i > startGram; i-- {
		g := &s.grams[i]
		for _, part := range [...]int32{g.prefix, g.suffix} {
			s.grams[part].worth = max(s.grams[part].worth, g.worth)
		}
	}
	return s
}

func (s *spelling) shorterProbability(g *gram) float64 {
	if g.prefix == emptyGram {
		return s.letterOdds
	}
	return float64(s.grams[g.suffix].probability)
}

// weights returns the model without the n-grams worth less than threshold, as
// costs in nats that add up over a word: perLetter for each letter and the
// word's end, and one for each n-gram that is kept. With b(h) the cost of
// backing off from history h, that of g = h·c with suffix g' is
//
//	−log p(g) + log p(g') − b(h) + b(g)
//
// The last term is paid ahead, and refunded by the next n-gram if it extends g.
func (s *spelling) weights(threshold float32, yield func(g *gram, cost float64)) (perLetter float64) {
	kept, keptShorter := make([]float64, len(s.grams)), make([]float64, len(s.grams))
	isKept := func(g *gram) bool { return g.worth >= threshold || g.prefix == emptyGram && g.last == model.WordEnd }
	for i := startGram + 1; i < len(s.grams); i++ {
		if g := &s.grams[i]; isKept(g) {
			kept[g.prefix] += float64(g.probability)
			keptShorter[g.prefix] += s.shorterProbability(g)
		}
	}
	backOff := func(history int32) float64 {
		const tiny = 1e-6 // of the order of float32's rounding
		return -math.Log(max(1-kept[history], tiny) / max(1-keptShorter[history], tiny))
	}
	for i := int32(startGram + 1); int(i) < len(s.grams); i++ {
		if g := &s.grams[i]; isKept(g) {
			cost := -math.Log(float64(g.probability)/s.shorterProbability(g)) - backOff(g.prefix) + backOff(i)
			if g.prefix == emptyGram && g.last == model.WordEnd {
				// Every word has this n-gram once, so it carries the costs of a word.
				cost += backOff(startGram) - math.Log(s.unseen)
			}
			yield(g, cost)
		}
	}
	return backOff(emptyGram) - math.Log(s.letterOdds)
}
