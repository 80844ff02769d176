package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// trainTable is a file of what cross-validation found about the rows.
type trainTable struct {
	flag, path string
	// write returns a few words on the contents.
	write func(path string, report *classify.Report, all []records.Record, multiLabel bool) (string, error)
}

// tables returns those that were asked for.
func (c *trainCommand) tables() []trainTable {
	all := []trainTable{{"suspects", c.suspects, writeSuspects}, {"predictions", c.predictions, writePredictions}}
	return slices.DeleteFunc(all, func(t trainTable) bool { return t.path == "" })
}

// recordTable is a table whose rows say where a record is, have some columns of
// their own, and end with its text.
type recordTable struct {
	*records.Table
	row result.Result
}

func createRecordTable(path string, columns ...string) (*recordTable, error) {
	table, err := createTable(path, slices.Concat([]string{"row", "place", "id"}, columns, []string{"text"})...)
	return &recordTable{Table: table}, err
}

func (t *recordTable) add(record records.Record, fill func(*result.Result)) error {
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

func writeSuspects(path string, report *classify.Report, all []records.Record, _ bool) (string, error) {
	table, err := createRecordTable(path, "label", "probability", "suggested", "suggested_probability")
	if err != nil {
		return "", err
	}
	defer table.Discard()
	for _, s := range report.Suspects {
		err := table.add(all[s.Row], func(r *result.Result) {
			r.String("label", s.Given.Label)
			r.Probability("probability", s.Given.Probability)
			r.String("suggested", s.Suggested.Label)
			r.Probability("suggested_probability", s.Suggested.Probability)
		})
		if err != nil {
			return "", err
		}
	}
	return english.Plural(len(report.Suspects), "row", "") + ", the likeliest to be mislabelled first", table.Commit()
}

func writePredictions(path string, report *classify.Report, all []records.Record, multiLabel bool) (string, error) {
	table, err := createRecordTable(path, "fold", "label", "predicted", "probability", "right")
	if err != nil {
		return "", err
	}
	defer table.Discard()
	for row, answer := range report.Answers {
		err := table.add(all[row], func(r *result.Result) {
			r.Int("fold", 1+report.FoldOf[row])
			addLabels(r, "label", all[row].Labels, multiLabel, "")
			addLabels(r, "predicted", answer.Labels, multiLabel, engine.UnknownLabel)
			r.Probability("probability", answer.Probability)
			r.Bool("right", slices.Equal(labelSet(all[row].Labels), labelSet(answer.Labels)))
		})
		if err != nil {
			return "", err
		}
	}
	return english.Plural(len(all), "row", "") + ", each answered by a model that had not seen it", table.Commit()
}

// labelSet returns the distinct labels, in order.
func labelSet(labels []string) []string { return slices.Compact(slices.Sorted(slices.Values(labels))) }
