package rank

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank/internal/similar"
)

// DefaultDedupeScore is the MinScore of the zero [DedupeConfig].
const DefaultDedupeScore = 0.7

// DedupeConfig says how alike duplicates are. Its zero value suits names and long documents.
type DedupeConfig struct {
	// MinScore is the least mean score, as of [Match], at which two groups are one. It is
	// DefaultDedupeScore if zero.
	MinScore float64 `json:"min_score,omitzero"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
}

// Dedupe returns the group of each text, numbered from 0 in order of appearance. Texts
// in a group are spellings of one name, or copies of one document. Groups grow by their
// closest pairs first, and only while they are alike as wholes. A blank text is alone.
func Dedupe(ctx context.Context, texts []string, config DedupeConfig) ([]int, error) {
	const enoughLinks = 32
	if err := checkComparison(len(texts), config.MinScore, config.Threads); err != nil {
		return nil, err
	}
	least := cmp.Or(config.MinScore, DefaultDedupeScore)
	distinct, placeOf := distinctTexts(texts)
	vectors, columns, err := similar.Vectors(ctx, distinct)
	if err != nil {
		return nil, err
	}
	links, err := similar.Links(ctx, vectors, columns, least, enoughLinks, config.Threads)
	if err != nil {
		return nil, err
	}
	leaderOf, err := similar.Groups(ctx, vectors, links, least)
	if err != nil {
		return nil, err
	}
	groups, numberOf, count := make([]int, len(texts)), make([]int, len(distinct)), 0
	for i, place := range placeOf {
		leader := leaderOf[place]
		if numberOf[leader] == 0 || strings.TrimSpace(texts[i]) == "" {
			count++
			numberOf[leader] = count
		}
		groups[i] = numberOf[leader] - 1
	}
	return groups, nil
}

// distinctTexts also returns the place of each text among them. A text that is
// repeated a million times then costs no more than one, nor makes its words common.
func distinctTexts(texts []string) (distinct []string, placeOf []int32) {
	places := make(map[string]int32, len(texts))
	placeOf = make([]int32, len(texts))
	for i, text := range texts {
		place, seen := places[text]
		if !seen {
			place, distinct = int32(len(distinct)), append(distinct, text)
			places[text] = place
		}
		placeOf[i] = place
	}
	return distinct, placeOf
}

func checkComparison(texts int, minScore float64, threads int) error {
	const optionThreads fault.Option = "threads"
	switch {
	case texts > math.MaxInt32:
		return errTooManyDocuments
	case !(minScore >= 0 && minScore <= 1):
		return fault.BadOption(optionMinScore, "%s must be from 0 to 1", optionMinScore)
	case threads < 0:
		return fault.BadOption(optionThreads, "%s cannot be negative", optionThreads)
	}
	return nil
}
