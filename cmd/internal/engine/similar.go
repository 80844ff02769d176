package engine

import (
	"context"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank"
)

// Match finds each of some rows among others.
type Match struct{ rank.MatchConfig }

// Declare implements [Settings].
func (m *Match) Declare(t *option.Table) {
	m.Top = 1
	t.Add("top", option.Count(&m.Top), "right records for each left one")
	t.Add("min-score", option.Probability(&m.MinScore), "leave out pairs that score below this `NUMBER`")
	t.Add("one-to-one", option.Switch(&m.OneToOne), "use no right record twice; the best pairs choose first")
	DeclareThreads(t, &m.Threads)
}

// Check finds a wrong option before there are rows.
func (m *Match) Check() error {
	_, err := m.Run(context.Background(), nil, nil)
	return err
}

// Run returns the pairs, in the order of the left rows.
func (m *Match) Run(ctx context.Context, left, right []rank.Row) ([]rank.Pair, error) {
	return rank.MatchRows(ctx, left, right, m.MatchConfig)
}

// Dedupe groups near duplicates, and says which rows may go: the copies, or with a
// MinScore all but the first of each group.
type Dedupe struct {
	rank.DedupeConfig
	rank.CopyConfig
}

// Declare implements [Settings].
func (d *Dedupe) Declare(t *option.Table) {
	share := func(target *float64) option.Value {
		return option.NumberIf(target, "a number above 0, and at most 1", func(x float64) bool { return x > 0 && x <= 1 })
	}
	t.Add("min-score", share(&d.MinScore), "group the records that are this alike on average, a `NUMBER` up to 1 (default judged for each pair)")
	t.Add("min-overlap", share(&d.MinOverlap), "`SHARE` of their runs of five words that makes long texts copies, such as 0.75 (default nearly all)")
	DeclareThreads(t, &d.Threads)
}

// Check finds a wrong option before there are rows.
func (d *Dedupe) Check() error {
	const minScore, minOverlap fault.Option = "min-score", "min-overlap"
	if d.MinScore > 0 && d.MinOverlap > 0 {
		return fault.BadOption(minOverlap, "%s drops groups, and %s drops copies; give one or the other", minScore, minOverlap)
	}
	return nil
}

// DropsGroups reports whether more than copies may go, which takes all the rows to know.
func (d *Dedupe) DropsGroups() bool { return d.MinScore > 0 }

// Group returns each row's group and score.
func (d *Dedupe) Group(ctx context.Context, rows []rank.Row) ([]rank.Placement, error) {
	return rank.DedupeRows(ctx, rows, d.DedupeConfig)
}

// Verdicts says which of the rows that were grouped may go.
func (d *Dedupe) Verdicts(rows []rank.Row, placements []rank.Placement) ([]rank.Verdict, error) {
	verdicts := make([]rank.Verdict, len(rows))
	if d.DropsGroups() {
		groups := 0
		for i, p := range placements {
			verdicts[i] = rank.Verdict{Original: p.Group, IsCopy: p.Group < groups, Score: p.Score}
			groups = max(groups, p.Group+1)
		}
		return verdicts, nil
	}
	finder, err := rank.NewCopyFinder(d.CopyConfig)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		verdicts[i] = finder.Add(row)
	}
	return verdicts, nil
}
