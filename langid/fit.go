package langid

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/model"
)

// Costs say which language is nearest to a text. Its gain there, as a share of that
// language's usual gain, says whether it is in the language at all.

// glance judges the text's fit to the cheapest column by the sums alone. It returns the
// probability that the text is in a known language, or 0 if it has to be examined.
func (s *scorer) glance(d *Detector, c *contest, column int) (known float64) {
	const (
		poorShare, goodShare, bestShare = 0.42, 0.62, 1.05
		// slack spares short texts, whose gains vary most.
		slack = 8 * model.PerNat
		// A good fit to a rare language may be that of a relative in a tail, so it has to be better.
		rarePrior, sharePerRarity = priorFloor + 4*model.PerNat, 0.4 / model.PerNat
		evenShare, steepness      = 0.44, 15
	)
	if !c.HasBackground() {
		return 1
	}
	if column >= c.Other() {
		return 0
	}
	gain, usual := float64(s.gainIn(c, column)+slack), float64(int(c.UsualGains[column])*s.wordCount)
	rarity := max(0, int(c.priors[column])-rarePrior)
	if gain >= min(goodShare+sharePerRarity*float64(rarity), bestShare)*usual {
		return 1
	}
	// Words that were not spelt out have gained nothing yet, and are many where words are long.
	// They get the benefit of the doubt, but little in a crowded script, as most unknown languages are.
	const crowded, credit, creditIfCrowded = 16, 0.6, 0.25
	owed := float64(int(c.UsualGains[column]) * s.countUnspelt())
	credited := gain + creditIfCrowded*owed
	if c.Other() <= crowded {
		gain += credit * owed
		credited = gain
	}
	if usual == 0 || gain < poorShare*usual || s.hintsAtMember(d, c, column) {
		return 0
	}
	return logistic(steepness * (credited/usual - evenShare))
}

func (s *scorer) countUnspelt() int {
	if s.isLong {
		return s.longUnspelt
	}
	return len(s.findUnlisted()) - s.spelt
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// gainIn returns the text's gain in the cheapest column, as far as it has been summed.
func (s *scorer) gainIn(c *contest, column int) int {
	if s.isLong {
		return s.longGain
	}
	background := c.Background()
	return int(s.sums[background]-c.priors[background]) - int(s.sums[column]-c.priors[column])
}

func (s *scorer) bestColumn(c *contest) int {
	return slices.Index(s.sums, slices.Min(s.sums[:c.Other()]))
}

// bestGain returns 0 if there is none to measure.
func (s *scorer) bestGain(c *contest) int {
	if c == nil || !c.HasBackground() {
		return 0
	}
	return s.gainIn(c, s.bestColumn(c))
}

// fit is how well an examined text fits a language.
type fit struct {
	gain, words float64
	usual       uint8
	isMember    bool
}

// A text that is less likely than leastKnown to be in a known language is Unknown.
const leastKnown = 0.05

// known returns the probability that a text with this fit to its nearest language is in
// one that the model knows. It takes a far better fit if the text also looks garbled.
func (f fit) known(looksGarbled bool) float64 {
	const evenShare, evenShareIfGarbled, steepness = 0.43, 0.93, 10
	// A short text gets the benefit of the doubt, as if it had a few usual words more.
	const usualWords = 3
	share := (f.gain/max(float64(f.usual), model.PerNat) + usualWords) / (f.words + usualWords)
	if looksGarbled {
		return logistic(steepness * (share - evenShareIfGarbled))
	}
	return logistic(steepness * (share - evenShare))
}
