package cli

import (
	"iter"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

func exampleOf(r records.Record) engine.Example {
	return engine.Example{Text: r.Text, Labels: r.Labels, Group: r.Group, Weight: r.Weight, ID: r.ID, Number: r.Number, File: r.File, Line: r.Line}
}

// examplesOf yields the records to learn from, and says how many others there were.
func examplesOf(p *pass) iter.Seq2[engine.Example, error] {
	return func(yield func(engine.Example, error) bool) {
		unlabelled, weightless := 0, 0
		for record, err := range p.records {
			switch {
			case err == nil && len(record.Labels) == 0 && !record.Multi:
				unlabelled++
			case err == nil && p.in.WeightColumn != "" && record.Weight == 0:
				weightless++
			case !yield(exampleOf(record), err):
				return
			}
		}
		if unlabelled > 0 {
			p.inv.printf("Passed over %s with no label yet", engine.Plural(unlabelled, "row"))
		}
		if weightless > 0 {
			p.inv.printf("Passed over %s with a weight of 0", engine.Plural(weightless, "row"))
		}
	}
}

// columnsOf names the columns of a pass that has read its first record.
func columnsOf(p *pass) engine.Columns {
	return engine.Columns{Text: p.corpus.TextColumns(), Labels: p.corpus.LabelColumns(), LabelSeparator: p.in.LabelSeparator}
}

// likeTraining returns how to read other examples as those of a pass were.
func likeTraining(training *pass) *input {
	in, columns := *training.in, columnsOf(training)
	in.GroupColumn, in.WeightColumn = "", ""
	in.ModelTextColumns, in.ModelLabelColumns = columns.Text, columns.Labels
	return &in
}
