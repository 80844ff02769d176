// Package synonym lets this module's programs tell a classify.Evaluator that an
// answer counts for a label of another name, as zh-Hant may for zh.
package synonym

// Table is embedded in classify.Evaluator. In the zero Table each answer counts for itself.
type Table struct{ labelOf func(answer string) string }

func (t *Table) table() *Table { return t }

// Set gives a *classify.Evaluator the label that each answer counts for. Only Evaluation
// calls labelOf, which can then know all the data's labels. So Add must be given a
// right answer as the text's own label.
func Set(evaluator interface{ table() *Table }, labelOf func(answer string) string) {
	evaluator.table().labelOf = labelOf
}

// LabelOf returns the label that an answer counts for.
func LabelOf(t Table, answer string) string {
	if t.labelOf == nil || answer == "" {
		return answer
	}
	return t.labelOf(answer)
}
