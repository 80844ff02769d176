package cli

import (
	"context"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/cli/evalpage"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
)

// evalTally gathers what eval shows. Of two subjects, the details are the second's.
type evalTally struct {
	subjects   []*subject
	comparer   classify.Comparer
	evaluators []*classify.Evaluator // by subject
	multiLabel bool
	mistakes   evalpage.Mistakes

	differences []evalpage.Difference // the first few
	table       *recordTable          // of all of them, if not nil
}

func newEvalTally(subjects []*subject) *evalTally {
	t := &evalTally{subjects: subjects}
	t.evaluators = []*classify.Evaluator{&t.comparer.First, &t.comparer.Second}[:len(subjects)]
	for i, s := range subjects {
		t.multiLabel = t.multiLabel || s.multiLabel
		if s.languages != nil {
			t.evaluators[i].DataLabelsOnly, t.evaluators[i].Rename = true, s.languages.labelOf
		}
	}
	return t
}

// score has the subjects answer the rows, and adds them.
func (t *evalTally) score(ctx context.Context, threads int, batches iter.Seq2[[]evalRow, error]) error {
	mark := func(rows []evalRow) ([]evalRow, error) { //nolint:unparam // parallel.Map sets the signature.
		for i := range rows {
			for j, s := range t.subjects {
				m := &rows[i].answers[j]
				m.Answer, m.probabilities = s.answer(rows[i].texts[j])
			}
		}
		return rows, nil
	}
	return parallel.Map(ctx, threads, batches, func() func([]evalRow) ([]evalRow, error) { return mark }, t.add)
}

func (t *evalTally) add(rows []evalRow) error {
	last := len(t.subjects) - 1
	for i := range rows {
		row := &rows[i]
		want := t.subjects[last].wanted(row.Record)
		for j, s := range t.subjects {
			if s.languages != nil {
				s.languages.credit(&row.answers[j], want)
			}
			t.evaluators[j].AddProbabilities(want, row.answers[j].probabilities)
		}
		answer := row.answers[last].Answer
		if !slices.Equal(want, labelSet(answer.Labels)) {
			t.mistakes.Add(evalpage.Text{Place: row.Place(), Text: row.texts[last], Want: want}, answer)
		}
		if last == 0 {
			t.comparer.First.Add(want, answer.Labels, answer.Probability)
		} else if t.comparer.Add(want, row.answers[0].Answer, answer) {
			if err := t.addDifference(row, want); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *evalTally) addDifference(row *evalRow, want []string) error {
	const mostKept = 100
	d := evalpage.Difference{
		Text: evalpage.Text{Place: row.Place(), Text: row.Text, Want: want}, First: row.answers[0].Answer, Second: row.answers[1].Answer, Right: "neither",
	}
	if slices.Equal(want, labelSet(d.First.Labels)) {
		d.Right = "first"
	} else if slices.Equal(want, labelSet(d.Second.Labels)) {
		d.Right = "second"
	}
	if len(t.differences) < mostKept {
		d.Text = d.Cut()
		t.differences = append(t.differences, d)
	}
	if t.table == nil {
		return nil
	}
	noLabel := t.subjects[0].noLabel
	return t.table.add(row.Record, func(r *result.Result) {
		addLabels(r, "label", want, t.multiLabel, noLabel)
		addLabels(r, "first", d.First.Labels, t.multiLabel, noLabel)
		r.Probability("first_probability", d.First.Probability)
		addLabels(r, "second", d.Second.Labels, t.multiLabel, noLabel)
		r.Probability("second_probability", d.Second.Probability)
		r.String("right", d.Right)
	})
}

func (t *evalTally) page(data string) evalpage.Page {
	s := t.subjects[len(t.subjects)-1]
	page := evalpage.Page{
		Model: s.name, Data: data, NoLabel: s.noLabel, MultiLabel: t.multiLabel,
		Thresholds: s.thresholds, MinConfidence: s.minConfidence, Mistakes: &t.mistakes,
	}
	if s.languages != nil {
		page.Names = s.languages.names()
		t.mistakes.Rename(s.languages.labelOf)
	}
	if len(t.subjects) == 1 {
		page.Evaluation = t.comparer.First.Evaluation()
		return page
	}
	page.FirstModel, page.Comparison, page.Differences = t.subjects[0].name, t.comparer.Comparison(), t.differences
	page.Evaluation = page.Comparison.Second
	return page
}
