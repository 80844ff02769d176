package engine

import (
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/synonym"
)

// tally gathers the [Scores] of one or two subjects.
type tally struct {
	subjects   []*subject
	comparer   classify.Comparer
	evaluators []*classify.Evaluator // by subject
	multiLabel bool
	mistakes   Mistakes

	unlabelled, rightlyUnlabelled int
	fallsBack                     bool

	differences  []Difference
	onDifference func(Example, Difference) error
}

func newTally(subjects []*subject, onDifference func(Example, Difference) error) *tally {
	t := &tally{subjects: subjects, onDifference: onDifference}
	t.evaluators = []*classify.Evaluator{&t.comparer.First, &t.comparer.Second}[:len(subjects)]
	for i, s := range subjects {
		t.multiLabel = t.multiLabel || s.multiLabel
		t.evaluators[i].Model = s.classifier
		if s.languages != nil {
			t.evaluators[i].DataLabelsOnly = true
			synonym.Set(t.evaluators[i], s.languages.labelOf)
		}
	}
	return t
}

// answered is a trial with each subject's answer.
type answered struct {
	*Trial
	answers [2]marked
}

// answer may be called on many goroutines.
func (t *tally) answer(trials []Trial) []answered {
	rows := make([]answered, len(trials))
	for i := range trials {
		rows[i].Trial = &trials[i]
		for j, s := range t.subjects {
			text := trials[i].Text
			if j == len(t.subjects)-1 {
				text = trials[i].LastText
			}
			rows[i].answers[j].Answer, rows[i].answers[j].probabilities = s.answer(text)
		}
	}
	return rows
}

func (t *tally) add(rows []answered) error {
	last := len(t.subjects) - 1
	for i := range rows {
		row := &rows[i]
		want := t.subjects[last].wanted(row.Labels)
		for j, s := range t.subjects {
			if s.languages != nil {
				s.languages.credit(&row.answers[j], want)
			}
			t.evaluators[j].AddProbabilities(want, row.answers[j].probabilities)
		}
		answer := row.answers[last].Answer
		t.note(row, want)
		if last == 0 {
			t.comparer.First.Add(want, answer.Labels, answer.Probability)
			continue
		}
		if differ := t.comparer.Add(want, row.answers[0].Answer, answer); differ {
			if err := t.addDifference(row, want); err != nil {
				return err
			}
		}
	}
	return nil
}

// note keeps what a report needs to know of the last subject's answer.
func (t *tally) note(row *answered, want []string) {
	s, answer := t.subjects[len(t.subjects)-1], row.answers[len(t.subjects)-1]
	isRight := slices.Equal(want, LabelSet(answer.Labels))
	if !isRight {
		t.mistakes.Add(Quote{Place: row.Place(), Text: row.LastText, Want: want}, answer.Labels, answer.probabilities)
	}
	if len(want) == 0 {
		t.unlabelled++
		if isRight {
			t.rightlyUnlabelled++
		}
	}
	if len(answer.Labels) > 0 && answer.Probability < s.thresholds[answer.Labels[0]] && s.multiLabel {
		t.fallsBack = true
	}
}

func (t *tally) addDifference(row *answered, want []string) error {
	const mostKept = 100
	d := Difference{
		Quote: Quote{Place: row.Place(), Text: row.Text, Want: want}.Cut(), First: row.answers[0].Answer, Second: row.answers[1].Answer, Right: "neither",
	}
	if slices.Equal(want, LabelSet(d.First.Labels)) {
		d.Right = "first"
	} else if slices.Equal(want, LabelSet(d.Second.Labels)) {
		d.Right = "second"
	}
	if len(t.differences) < mostKept {
		t.differences = append(t.differences, d)
	}
	if t.onDifference == nil {
		return nil
	}
	return t.onDifference(row.Example, d)
}

func (t *tally) scores() *Scores {
	s := t.subjects[len(t.subjects)-1]
	scores := &Scores{
		Model: s.name, NoLabel: s.noLabel, MultiLabel: t.multiLabel,
		Thresholds: s.thresholds, MinConfidence: s.minConfidence, Mistakes: &t.mistakes,
		FallsBack: t.fallsBack, CannotGive: map[string]bool{}, Unlabelled: t.unlabelled, RightlyUnlabelled: t.rightlyUnlabelled,
	}
	if s.knows(s.noLabel) { // It was learnt as a label like any other.
		scores.NoLabel = "no label"
	}
	if s.languages != nil {
		scores.Names = s.languages.names()
		t.mistakes.rename(s.languages.labelOf)
	}
	if len(t.subjects) == 1 {
		scores.Evaluation = t.comparer.First.Evaluation()
	} else {
		scores.FirstModel, scores.Comparison, scores.Differences = t.subjects[0].name, t.comparer.Comparison(), t.differences
		scores.Evaluation = scores.Comparison.Second
	}
	for _, l := range scores.Labels {
		if !s.knows(l.Label) {
			scores.CannotGive[l.Label] = true
		}
	}
	return scores
}
