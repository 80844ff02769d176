package rank

import (
	"cmp"
	"math"
	"slices"
)

const (
	// closeChoices is how many of a left row's choices may change places.
	closeChoices = 4
	// A first choice is clear if the second scores under this share of it.
	clearChoice = 0.7
	// Two lists of the same things have under this share of clear choices outbid.
	mostOutbid = 0.1
)

// yieldToRivals settles close calls between two lists of the same things: a right row
// that suits another left row better is likelier that one's. Where several left rows
// belong to one right row, as payments do to a vendor, that is false, and nothing changes.
func yieldToRivals(best [][]choice) {
	highest := make([]float64, len(best)) // the best bid for each wording
	for _, choices := range best {
		if len(choices) > 0 {
			highest[choices[0].wording] = max(highest[choices[0].wording], choices[0].score)
		}
	}
	sure, outbid := 0.0, 2.0 // so that a few rows prove nothing
	for _, choices := range best {
		if len(choices) == 1 || len(choices) > 1 && choices[1].score < clearChoice*choices[0].score {
			sure++
			if choices[0].score < highest[choices[0].wording] {
				outbid++
			}
		}
	}
	if outbid > mostOutbid*sure {
		return
	}
	worth := func(c choice) float64 { return c.score * math.Sqrt(c.score/max(c.score, highest[c.wording])) }
	for _, choices := range best {
		slices.SortStableFunc(choices[:min(len(choices), closeChoices)], func(a, b choice) int { return cmp.Compare(worth(b), worth(a)) })
		for i := 1; i < len(choices); i++ {
			choices[i].score = min(choices[i].score, choices[i-1].score)
		}
	}
}
