package rank

import (
	"context"
	"slices"

	"github.com/gramsift/gramsift/rank/internal/fingerprint"
	"github.com/gramsift/gramsift/rank/internal/similar"
)

// DedupeConfig says how alike duplicates are. Its zero value suits names and long documents.
type DedupeConfig struct {
	// MinScore is the least mean score, as of [Match], at which two groups are one. At 1,
	// only rows of the same wording are. If it is zero, each pair is judged by how its rows
	// differ, by their other neighbours, and by how untidy all the rows are.
	MinScore float64 `json:"min_score,omitzero"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
}

// Placement is where [DedupeRows] puts a row.
type Placement struct {
	// Group is numbered from 0, in order of appearance.
	Group int `json:"group"`
	// Score is the row's mean score against the other wordings in its group, or 1 if there are none.
	Score float64 `json:"score"`
}

// Dedupe is [DedupeRows] for plain texts, and returns only their groups.
func Dedupe(ctx context.Context, texts []string, config DedupeConfig) ([]int, error) {
	placements, err := DedupeRows(ctx, rowsOf(texts), config)
	if err != nil {
		return nil, err
	}
	groups := make([]int, len(placements))
	for i, placement := range placements {
		groups[i] = placement.Group
	}
	return groups, nil
}

// DedupeRows groups the rows that seem to be spellings of one name, or versions of one
// document. Groups grow by their clearest pairs first, and only while they are alike as
// wholes. A blank row is alone. Some groups will be wrong: to delete rows unseen, use a [CopyFinder].
func DedupeRows(ctx context.Context, rows []Row, config DedupeConfig) ([]Placement, error) {
	if err := checkComparison(len(rows), config.MinScore, config.Threads); err != nil {
		return nil, err
	}
	distinct, placeOf := sortedWordings(rows)
	texts, err := readRows(ctx, distinct)
	if err != nil {
		return nil, err
	}
	links, err := config.links(ctx, texts)
	if err != nil {
		return nil, err
	}
	leaderOf, scores, err := similar.Groups(ctx, texts.Vectors, links)
	if err != nil {
		return nil, err
	}
	placements, numberOf, count := make([]Placement, len(rows)), make([]int, len(distinct)), 0
	for i, place := range placeOf {
		if place < 0 {
			placements[i] = Placement{count, 1}
			count++
			continue
		}
		leader := leaderOf[place]
		if numberOf[leader] == 0 {
			count++
			numberOf[leader] = count
		}
		placements[i] = Placement{numberOf[leader] - 1, scores[place]}
	}
	return placements, nil
}

func (c DedupeConfig) links(ctx context.Context, texts *similar.Texts) ([]similar.Link, error) {
	const enoughLinks = 32
	switch {
	case c.MinScore == 0:
		return texts.LinksByFile(ctx, c.Threads)
	case c.MinScore > fingerprint.NearlyOne:
		return nil, nil
	}
	return similar.Links(ctx, texts.Vectors, texts.Columns, c.MinScore, enoughLinks, c.Threads)
}

// sortedWordings returns a row for each wording, and the place of each row among them, or
// -1. In a large crowd only the nearest places are searched, so like rows should be near.
func sortedWordings(rows []Row) (distinct []Row, placeOf []int32) {
	var all wordings
	placeOf = all.numberOf(rows)
	order := make([]int32, len(all.first))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return slices.Compare(all.first[a].Fields, all.first[b].Fields) })
	distinct, moved := make([]Row, len(order)), make([]int32, len(order))
	for place, number := range order {
		distinct[place], moved[number] = all.first[number], int32(place)
	}
	for i, number := range placeOf {
		if number >= 0 {
			placeOf[i] = moved[number]
		}
	}
	return distinct, placeOf
}
