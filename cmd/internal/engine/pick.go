package engine

import (
	"context"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
)

// Pick chooses the texts most worth labelling.
type Pick struct {
	Count int
	classify.PickConfig
}

// Declare implements [Settings].
func (p *Pick) Declare(t *option.Table) {
	p.Count = 50
	count := t.Add("count", option.Count(&p.Count), "how many records to pick")
	count.Short, count.Key = "n", "n"
	DeclareThreads(t, &p.Threads)
}

// Run returns the places of the chosen texts, the best first.
func (p *Pick) Run(ctx context.Context, host Host, texts []string) ([]int, error) {
	if p.Model != nil && len(p.Labelled) == 0 {
		warnf(host, Duplicates, "a model does not hold its examples; to be sure that none is picked again, give them with %s", fault.Option("labelled"))
	}
	rows, err := classify.Pick(ctx, texts, p.Count, p.PickConfig)
	if err == nil && len(rows) < p.Count {
		warnf(host, FewTexts, "found only %s to pick; any others are blank, labelled or near-copies", Plural(len(rows), "record"))
	}
	return rows, err
}
