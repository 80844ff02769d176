package subword

import (
	"math"

	"github.com/gramsift/gramsift/classify/internal/rarity"
)

// A rarity is stored as 1 + raritySteps times itself. A 0 is for what is no word of a language.
const raritySteps = 254

// holdersOf returns how many distinct texts have a word. A lexicon counts as one.
func (c *Corpus) holdersOf(word int32) float64 {
	if int(word) >= c.Terms() {
		return 1
	}
	return float64(c.holders[word]) + float64(oneIf(c.isListed(word)))
}

func (c *Corpus) storedRarity(word int32, spelling []byte) byte {
	if !rarity.Applies(spelling) {
		return 0
	}
	return 1 + byte(math.Round(raritySteps*rarity.Of(c.holdersOf(word), float64(c.distinct))))
}

// Novelty returns what an Encoder would say of each text if the corpus lacked the
// text's whole family. It also settles what is typical, so it must come before Select.
func (c *Corpus) Novelty(families [][]int) []float32 {
	counts := make([]bool, c.words.Len())
	for word := range counts {
		counts[word] = rarity.Applies(c.words.Key(int32(word)))
	}
	eachWord := func(text int, visit func(word int32)) {
		for _, term := range c.texts.at(text) {
			if int(term) < len(counts) && counts[term] {
				visit(term)
			}
		}
	}
	ofTexts, inFamily := make([]rarity.Tally, c.texts.len()), make([]int32, len(counts))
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
			eachWord(text, func(word int32) { r.Add(rarity.Of(c.holdersOf(word)-float64(inFamily[word]), float64(others))) })
		}
		for _, text := range family {
			eachWord(text, func(word int32) { inFamily[word] = 0 })
		}
	}
	novelty, typical := rarity.Novelties(ofTexts)
	c.typical = typical
	return novelty
}
