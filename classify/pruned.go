package classify

import (
	"context"
	"slices"
)

// finish returns the model that build makes. If MaxSize prunes it, the held-out scores
// so far are not those of such a model. So each fold is then answered by one that relearn
// makes from the other folds and that is pruned to the same size, and validated anew.
func (t *trainer) finish(ctx context.Context, build builder, relearn func(part *trainer) (builder, error)) (*Model, error) {
	model, isPruned, err := build.fit(ctx, t.facts)
	if err != nil || !isPruned || t.foldOf == nil {
		return model, err
	}
	scores := newHeldOut(len(t.texts), len(model.facts.Bias))
	for fold := range t.report.Folds {
		part := t.without(fold)
		buildPart, err := relearn(part)
		if err != nil {
			return nil, err
		}
		pruned, _, err := buildPart.fit(ctx, t.facts)
		if err != nil {
			return nil, err
		}
		for row, text := range t.texts {
			if int(t.foldOf[row]) == fold {
				t.hear(pruned, text, row, scores)
			}
		}
	}
	if err := t.validate(ctx, blend{scores}); err != nil {
		return nil, err
	}
	model, _, err = build.fit(ctx, t.facts)
	return model, err
}

// hear notes all that a model makes of a held-out row.
func (t *trainer) hear(m *Model, text string, row int, held heldOut) {
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	if !m.score(w, text) {
		if t.isBlank == nil {
			t.isBlank = make([]bool, len(t.foldOf))
		}
		t.isBlank[row] = true
	}
	t.novelty[row] = float32(w.novelty)
	top := 0.0
	if m.counts != nil { // Only differences matter, and these fit a float32.
		top = slices.Max(w.scores)
	}
	for column, score := range w.scores[len(w.scores)-held.width:] {
		held.row(row)[column] = float32(score - top)
	}
}

// without returns a trainer for the rows outside a fold, which does not cross-validate.
func (t *trainer) without(fold int) *trainer {
	data := &dataset{labels: t.labels, multiLabel: t.multiLabel, sizes: make([]float64, len(t.labels))}
	var rows []int
	for row, its := range t.foldOf {
		if int(its) != fold {
			rows = append(rows, row)
			for _, label := range t.labelsOf[row] {
				data.sizes[label]++
			}
		}
	}
	data.texts, data.labelsOf = pick(t.texts, rows), pick(t.labelsOf, rows)
	if t.weights != nil {
		data.weights = pick(t.weights, rows)
	}
	if t.config.Numeric {
		data.targets = pick(t.targets, rows)
	}
	part := &trainer{dataset: data, config: t.config, facts: t.facts, pile: t.pile}
	part.config.Progress = nil
	part.noteDuplicates(data.distinctTexts())
	return part
}
