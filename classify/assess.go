package classify

import (
	"cmp"
	"iter"
	"slices"
)

// decisions yields each row with what the model would make of its held-out scores.
// A decision lasts until the next.
func (t *trainer) decisions(b blend) iter.Seq2[int, *decision] {
	return func(yield func(int, *decision) bool) {
		var d decision
		scores, odds := make([]float64, len(t.labels)), make([]float64, len(t.labels))
		for row := range t.labelsOf {
			d = t.facts.decide(b.scores(scores, row), odds, float64(t.novelty[row]))
			d.isBlank = t.isBlankRow(row)
			if !yield(row, &d) {
				return
			}
		}
	}
}

func (t *trainer) isBlankRow(row int) bool { return t.isBlank != nil && t.isBlank[row] }

// estimate scores the held-out answers, and shows visit each decision with its answer.
func (t *trainer) estimate(b blend, visit func(row int, d *decision, answer Answer)) *Evaluation {
	evaluator := Evaluator{DataLabelsOnly: t.isLone != nil}
	for row, d := range t.decisions(b) {
		answer := d.answer()
		if !t.isLoneRow(row) {
			evaluator.Add(t.names(t.judgedLabels(row)), answer.Labels, answer.Probability)
		}
		visit(row, d, answer)
	}
	return evaluator.Evaluation()
}

// assess completes the report and the facts from the held-out scores.
func (t *trainer) assess(b blend) {
	var confidences []float32
	t.report.Estimate = t.estimate(b, func(row int, d *decision, answer Answer) {
		t.report.Answers, t.report.FoldOf = append(t.report.Answers, answer), append(t.report.FoldOf, int(t.foldOf[row]))
		confidences = append(confidences, float32(answer.Probability))
		if len(answer.Labels) > 0 && !t.has(row, d.choice) && !t.isLoneRow(row) {
			t.report.Suspects = append(t.report.Suspects, t.suspect(row, d))
		}
	})
	slices.SortStableFunc(t.report.Suspects, func(a, b Suspect) int { return cmp.Compare(a.credit(), b.credit()) })

	t.facts.Estimate = new(t.report.Estimate.Summary)
	t.facts.Tuning.conclude(t.report.Estimate)
	const quantiles = 200
	slices.Sort(confidences)
	for q := range quantiles + 1 {
		t.facts.Confidences = append(t.facts.Confidences, confidences[int64(q)*int64(len(confidences)-1)/quantiles])
	}
}

func (t *trainer) suspect(row int, d *decision) Suspect {
	suspect := Suspect{Row: row, Suggested: d.prediction(d.choice)}
	if labels := t.judgedLabels(row); len(labels) > 0 {
		suspect.Given = d.prediction(int(slices.MinFunc(labels, func(a, b int32) int { return cmp.Compare(d.odds[a], d.odds[b]) })))
	}
	return suspect
}

// credit is the odds on the example's own label against the suggested one.
func (s Suspect) credit() float64 {
	if s.Given.Label == "" {
		return (1 - s.Suggested.Probability) / s.Suggested.Probability
	}
	return s.Given.Probability / s.Suggested.Probability
}

// answer has the labels that are given, the choice first.
func (d *decision) answer() Answer {
	if d.isBlank {
		return Answer{}
	}
	answer := Answer{Probability: d.probability(d.choice)}
	if d.accepts(d.choice) {
		answer.Labels = []string{d.Labels[d.choice]}
	}
	if !d.MultiLabel() {
		return answer
	}
	for label := range d.Labels {
		if label != d.choice && d.accepts(label) {
			answer.Labels = append(answer.Labels, d.Labels[label])
		}
	}
	return answer
}
