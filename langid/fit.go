package langid

import (
	"math"

	"github.com/gramsift/gramsift/langid/internal/model"
)

// Costs say which language is nearest to a text. Its gain there, as a share of that
// language's usual gain, says whether it is in the language at all.

// glance judges the text's fit to the cheapest column by the sums alone. It returns the
// probability that the text is in a known language, or 0 if it has to be examined.
func (j *judge) glance(d *Detector, r *reading, column int) (known float64) {
	const (
		poorShare, goodShare, bestShare = 0.42, 0.62, 1.05
		// slack spares short texts, whose gains vary most.
		slack = 8 * model.PerNat
		// A good fit to a rare language may be that of a relative in a tail, so it has to be better.
		rarePrior, sharePerRarity = priorFloor + 4*model.PerNat, 0.4 / model.PerNat
		evenShare, steepness      = 0.44, 15
	)
	c := r.contest
	if !c.HasBackground() {
		return 1
	}
	if column >= c.Other() {
		return 0
	}
	gain, usual := float64(r.gainIn(column)+slack), float64(int(c.UsualGains[column])*r.wordCount)
	rarity := max(0, int(c.priors[column])-rarePrior)
	if gain >= min(goodShare+sharePerRarity*float64(rarity), bestShare)*usual {
		return 1
	}
	// Words that were not spelt out have gained nothing yet, and are many where words are long.
	// They get the benefit of the doubt, but not in a crowded script, as most unknown languages are.
	const crowded, credit = 16, 0.6
	if c.Other() <= crowded {
		gain += credit * float64(int(c.UsualGains[column])*r.countUnspelt())
	}
	if usual == 0 || gain < poorShare*usual || j.examiner.poll.hintsAtMember(d, r, column) {
		return 0
	}
	return logistic(steepness * (gain/usual - evenShare))
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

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
	// A member has more relatives that the model lacks, and they fit it nearly as well as its own text.
	const memberEvenShare, memberSteepness = 0.5, 8
	// A short text gets the benefit of the doubt, as if it had a few usual words more.
	const usualWords = 3
	share := (f.gain/max(float64(f.usual), model.PerNat) + usualWords) / (f.words + usualWords)
	if looksGarbled {
		return logistic(steepness * (share - evenShareIfGarbled))
	}
	if f.isMember {
		return logistic(memberSteepness * (share - memberEvenShare))
	}
	return logistic(steepness * (share - evenShare))
}
