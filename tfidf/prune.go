package tfidf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/vocab"
)

// choose prunes ids, and puts the rest in the order of the columns.
func (c Config) choose(tally *vocab.Tally, ids []int32) ([]int32, error) {
	if len(ids) == 0 {
		return nil, c.explainNoTerms(tally.Documents)
	}
	n := float64(tally.Documents)
	limits := []struct {
		option fault.Option
		remedy string
		value  float64
		drops  func(vocab.Stat) bool
	}{
		{minCount, "lower", float64(c.MinCount), func(s vocab.Stat) bool { return s.Total < int64(c.MinCount) }},
		{minDF, "lower", float64(c.MinDF), func(s vocab.Stat) bool { return s.Documents < int64(c.MinDF) }},
		{minDF, "lower", c.MinDFShare, func(s vocab.Stat) bool { return float64(s.Documents) < c.MinDFShare*n }},
		{maxDF, "raise", float64(c.MaxDF), func(s vocab.Stat) bool { return s.Documents > int64(c.MaxDF) }},
		{maxDF, "raise", c.MaxDFShare, func(s vocab.Stat) bool { return float64(s.Documents) > c.MaxDFShare*n }},
	}
	for _, limit := range limits {
		if limit.value == 0 {
			continue
		}
		before := len(ids)
		ids = slices.DeleteFunc(ids, func(id int32) bool { return limit.drops(tally.Stats[id]) })
		if len(ids) == 0 {
			return nil, fault.BadOption(limit.option, "%w: %s %v removed the last of the terms (%d; documents: %d); %s it",
				ErrNoTerms, limit.option, limit.value, before, tally.Documents, limit.remedy)
		}
	}
	tally.Terms.Sort(ids)
	if c.MaxFeatures > 0 && len(ids) > c.MaxFeatures {
		ids = mostFrequent(ids, c.MaxFeatures, func(id int32) int64 {
			if c.Weighting.TF == BinaryTF {
				return tally.Stats[id].Documents
			}
			return tally.Stats[id].Total
		})
	}
	if c.Order == ByAppearance {
		words := len(ids)
		for words > 0 && vocab.IsMarked(tally.Terms.Key(ids[words-1])) {
			words--
		}
		byAppearance := func(a, b int32) int { return cmp.Compare(tally.First[a], tally.First[b]) }
		slices.SortFunc(ids[:words], byAppearance)
		slices.SortFunc(ids[words:], byAppearance)
	}
	return ids, nil
}

// mostFrequent keeps n of ids in their order, preferring the earlier among ties.
func mostFrequent(ids []int32, n int, frequency func(id int32) int64) []int32 {
	totals := make([]int64, len(ids))
	for i, id := range ids {
		totals[i] = frequency(id)
	}
	slices.Sort(totals)
	totals = totals[len(totals)-n:]
	ties, _ := slices.BinarySearch(totals, totals[0]+1)
	kept := ids[:0]
	for _, id := range ids {
		if total := frequency(id); total > totals[0] {
			kept = append(kept, id)
		} else if total == totals[0] && ties > 0 {
			kept, ties = append(kept, id), ties-1
		}
	}
	return kept
}

func (c Config) explainNoTerms(documents int64) error {
	cause := "are empty or have no words"
	switch a := c.Analysis; {
	case a.TokenPattern != "":
		cause = "have no match of the token-pattern that makes a term"
	case a.Words.Min > 1 || a.Words.Max == 0 && a.Chars.Min > 1:
		cause = "are too short for the n-grams asked for"
	case len(a.StopWords) > 0:
		cause = "have nothing but stop-words"
	case a.Split == analysis.SplitSklearn:
		cause = `have no words of two or more letters, which split "sklearn" needs`
	}
	return fmt.Errorf("%w: the documents (%d) %s", ErrNoTerms, documents, cause)
}
