package engine

import (
	"context"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/rank"
)

// Match finds each of some texts among others.
type Match struct{ rank.MatchConfig }

// Declare implements [Settings].
func (m *Match) Declare(t *option.Table) {
	m.Top = 1
	t.Add("top", option.Count(&m.Top), "right records for each left one")
	t.Add("min-score", option.Probability(&m.MinScore), "leave out pairs that score below this `NUMBER`")
	t.Add("one-to-one", option.Switch(&m.OneToOne), "use no right record twice; the best pairs choose first")
	DeclareThreads(t, &m.Threads)
}

// Check finds a wrong option before there are texts.
func (m *Match) Check() error {
	_, err := rank.Match(context.Background(), nil, nil, m.MatchConfig)
	return err
}

// Run returns the pairs, in the order of the left texts.
func (m *Match) Run(ctx context.Context, left, right []string) ([]rank.Pair, error) {
	return rank.Match(ctx, left, right, m.MatchConfig)
}

// Dedupe groups near duplicates.
type Dedupe struct{ rank.DedupeConfig }

// Declare implements [Settings].
func (d *Dedupe) Declare(t *option.Table) {
	d.MinScore = rank.DefaultDedupeScore
	score := option.NumberIf(&d.MinScore, "a number above 0, and at most 1", func(x float64) bool { return x > 0 && x <= 1 })
	t.Add("min-score", score, "how alike the records of a group are on average: a `NUMBER` up to 1")
	DeclareThreads(t, &d.Threads)
}

// Run returns each text's group, numbered from 0 in order of appearance.
func (d *Dedupe) Run(ctx context.Context, texts []string) ([]int, error) {
	return rank.Dedupe(ctx, texts, d.DedupeConfig)
}
