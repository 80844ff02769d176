package subword

import "math"

// A word's rarity is 0 if every training text has it, 1 if none does, and falls with the
// logarithm of their number. A text's novelty is the mean rarity of its distinct words.
//
// Of seven measures tried on eight sets, this told other languages best from real texts
// that are full of names. The share of unknown words misses English among Thai reviews,
// which know many English words, each from a few texts.

const (
	// unseenHolders is how many texts count as having a word that none has.
	unseenHolders = 0.2
	// typicalWords are added to every text, so that a few words say little.
	typicalWords = 2
	// A rarity is stored as 1 + so many times itself. A 0 is for what is no word of a language.
	raritySteps = 254
)

func rarityOf(holders, texts float64) float64 {
	return 1 - math.Log1p(holders/unseenHolders)/math.Log1p(max(texts, holders, 1)/unseenHolders)
}

// rarities is the sum of some.
type rarities struct{ sum, count float64 }

func (r *rarities) add(rarity float64) { r.sum, r.count = r.sum+rarity, r.count+1 }

func (r rarities) novelty(typical float64) float64 {
	return (r.sum + float64(typicalWords*typical)) / (r.count + typicalWords)
}

// holdersOf returns how many distinct texts have a word. A lexicon counts as one.
func (c *Corpus) holdersOf(word int32) float64 {
	if int(word) >= c.Terms() {
		return 1
	}
	return float64(c.holders[word]) + float64(oneIf(c.isListed(word)))
}

func (c *Corpus) storedRarity(word int32, spelling []byte) byte {
	if !startsWithLetter(spelling) {
		return 0
	}
	return 1 + byte(math.Round(raritySteps*rarityOf(c.holdersOf(word), float64(c.distinct))))
}

// Novelty returns what an Encoder would say of each text if the corpus lacked the
// text's whole family. It also settles what is typical, so it must come before Select.
func (c *Corpus) Novelty(families [][]int) []float32 {
	counts := make([]bool, c.words.Len())
	for word := range counts {
		counts[word] = startsWithLetter(c.words.Key(int32(word)))
	}
	eachWord := func(text int, visit func(word int32)) {
		for _, term := range c.texts.at(text) {
			if int(term) < len(counts) && counts[term] {
				visit(term)
			}
		}
	}
	ofTexts, inFamily := make([]rarities, c.texts.len()), make([]int32, len(counts))
	var means rarities
	for _, family := range families {
		others := c.distinct
		for _, text := range family {
			if !c.isCopy[text] {
				others--
				eachWord(text, func(word int32) { inFamily[word]++ })
			}
		}
		for _, text := range family {
			r := &ofTexts[text]
			eachWord(text, func(word int32) { r.add(rarityOf(c.holdersOf(word)-float64(inFamily[word]), float64(others))) })
			if r.count > 0 {
				means.add(r.sum / r.count)
			}
		}
		for _, text := range family {
			eachWord(text, func(word int32) { inFamily[word] = 0 })
		}
	}
	c.typical = min(means.sum/max(means.count, 1), 1)
	novelty := make([]float32, len(ofTexts))
	for text, r := range ofTexts {
		novelty[text] = float32(r.novelty(c.typical))
	}
	return novelty
}
