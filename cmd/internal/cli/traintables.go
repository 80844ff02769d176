package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// writeTables writes what cross-validation found about the rows, and returns a line on each file.
func (c *trainCommand) writeTables(inv *invocation, trained *engine.Trained) (written []string, _ error) {
	if c.suspects != "" {
		rows, err := writeSuspects(inv, c.suspects, trained)
		if err != nil {
			return nil, err
		}
		written = append(written, c.suspects+": "+engine.Plural(rows, "row")+", the likeliest to be mislabelled first")
	}
	if c.predictions != "" {
		if err := writePredictions(inv, c.predictions, trained); err != nil {
			return nil, err
		}
		written = append(written, c.predictions+": "+engine.Plural(len(trained.Examples), "row")+", each answered by a model that had not seen it")
	}
	return written, nil
}

// recordTable is a table whose rows say where a record is, have some columns of
// their own, and end with its text.
type recordTable struct {
	*records.Table
	row result.Result
}

func createRecordTable(inv *invocation, path string, columns ...string) (*recordTable, error) {
	table, err := inv.outputs.table(path, slices.Concat([]string{"row", "place", "id"}, columns, []string{"text"})...)
	return &recordTable{Table: table}, err
}

func (t *recordTable) add(record engine.Example, fill func(*result.Result)) error {
	t.row.Reset()
	t.row.Int("row", record.Number)
	t.row.String("place", record.Place())
	t.row.String("id", record.ID)
	fill(&t.row)
	t.row.String("text", record.Text)
	return t.Write(&t.row)
}

// addLabels adds a list for multi-label data, and otherwise the one label.
func addLabels(r *result.Result, name string, labels []string, multiLabel bool, noLabel string) {
	if !multiLabel {
		r.String(name, cmp.Or(strings.Join(labels, ", "), noLabel))
		return
	}
	r.List(name)
	for _, label := range labels {
		r.String("", label)
	}
	r.End()
}

// writeSuspects returns how many there are.
func writeSuspects(inv *invocation, path string, trained *engine.Trained) (int, error) {
	if trained.Model.Numeric() {
		rows := suspectNumbers(trained)
		return len(rows), writeNumbers(inv, path, trained, rows)
	}
	return len(trained.Report.Suspects), writeSuspectLabels(inv, path, trained)
}

func writeSuspectLabels(inv *invocation, path string, trained *engine.Trained) error {
	report, all := trained.Report, trained.Examples
	table, err := createRecordTable(inv, path, "label", "probability", "suggested", "suggested_probability")
	if err != nil {
		return err
	}
	for _, s := range report.Suspects {
		err := table.add(all[s.Row], func(r *result.Result) {
			r.String("label", s.Given.Label)
			r.Probability("probability", s.Given.Probability)
			r.String("suggested", s.Suggested.Label)
			r.Probability("suggested_probability", s.Suggested.Probability)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func writePredictions(inv *invocation, path string, trained *engine.Trained) error {
	if trained.Model.Numeric() {
		rows := make([]int, len(trained.Examples))
		for row := range rows {
			rows[row] = row
		}
		return writeNumbers(inv, path, trained, rows)
	}
	report, all, multiLabel := trained.Report, trained.Examples, trained.Model.MultiLabel()
	table, err := createRecordTable(inv, path, "fold", "label", "predicted", "probability", "right")
	if err != nil {
		return err
	}
	for row, answer := range report.Answers {
		err := table.add(all[row], func(r *result.Result) {
			r.Int("fold", 1+report.FoldOf[row])
			addLabels(r, "label", all[row].Labels, multiLabel, "")
			addLabels(r, "predicted", answer.Labels, multiLabel, engine.UnknownLabel)
			r.Probability("probability", answer.Probability)
			r.Bool("right", slices.Equal(engine.LabelSet(all[row].Labels), engine.LabelSet(answer.Labels)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
