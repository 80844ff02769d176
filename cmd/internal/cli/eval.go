package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

type evalCommand struct {
	job engine.Evaluate
	in  input

	models                      []string
	format, report, differences string
	thresholds                  string
}

func newEvalCommand() command {
	return command{
		use:   "eval --model MODEL [FILE...]",
		short: "Score a classifier or a language detector on labelled texts",
		long: `Score a classifier or a language detector on labelled texts that it was not trained on.

An answer of "unknown" (or "und") is right only for a text with that label. Without
--model, the built-in detector is scored, and the labels are language tags. A model
of numbers gets its MAE, RMSE and rank correlation, beside those of a constant.`,
		example: `  gramsift eval --model tickets.model test.csv
  gramsift eval --model tickets.model test.csv --report report.html --format json
  gramsift eval --model tickets.model --model new.model test.csv --differences changed.csv
  gramsift eval languages.csv --languages en,fr,de`,
		action: &evalCommand{format: "text"},
	}
}

func (c *evalCommand) Declare(t *option.Table) {
	t.Add("model", option.List(&c.models).As(option.ReadFile), "`FILE` of a classifier or a detector (default the built-in detector); give two to compare them")
	t.Add("format", option.Choice(&c.format, "text", "json"), "format of the scores")
	t.Add("report", option.Output(&c.report), "also write a page with charts and example errors to `FILE`.html")
	t.Add("differences", option.Output(&c.differences), "write the rows that two models answer differently to `FILE` (.csv, .tsv, .jsonl, .parquet, .xlsx)")
	c.job.Declare(t)
	t.Add("thresholds", option.Input(&c.thresholds), "`FILE` of lines such as \"en 0.9\", each in place of a detector's --min-confidence for one language")
	c.in.declare(t, records.LabelsRequired)
}

func (c *evalCommand) run(inv *invocation) error {
	if err := c.check(); err != nil {
		return err
	}
	models, err := c.load()
	if err != nil {
		return err
	}
	if err := c.giveThresholds(models); err != nil {
		return err
	}
	if len(models) == 1 && models[0].Numeric() {
		return c.scoreNumbers(inv, models[0])
	}
	if c.differences != "" {
		c.job.OnDifference, err = writeDifferences(inv, c.differences, models)
		if err != nil {
			return err
		}
	}
	scores, err := c.job.Run(inv.ctx, inv, models, c.trials(inv, models))
	if errors.Is(err, engine.ErrNoExamples) {
		return inData(inv.inputName(), err)
	} else if err != nil {
		return err
	}
	page := evalpage.Page{Scores: scores, Data: inv.inputName()}
	if c.report != "" {
		if err := inv.outputs.write(c.report, page.Write); err != nil {
			return err
		}
	}
	switch err := inv.outputs.commit(); {
	case err != nil:
		return err
	case c.format == "json":
		return printEvaluationJSON(inv.stdout, page)
	case page.Comparison != nil:
		return printComparison(inv.stdout, page)
	}
	return printEvaluation(inv.stdout, page)
}

func (c *evalCommand) check() error {
	if c.differences != "" && len(c.models) < 2 {
		return usagef("--differences needs two --model flags")
	}
	return cmp.Or(checkPage(c.report), checkTables(c.differences))
}

func (c *evalCommand) load() (models []engine.NamedModel, _ error) {
	if len(c.models) == 0 {
		return []engine.NamedModel{{Name: "The built-in detector", Model: &engine.Model{Detector: full.Detector()}}}, nil
	}
	for _, path := range c.models {
		model, err := readModel(path, engine.Read)
		if err != nil {
			return nil, err
		}
		models = append(models, engine.NamedModel{Name: path, Model: model})
	}
	return models, nil
}

func (c *evalCommand) giveThresholds(models []engine.NamedModel) (err error) {
	if c.thresholds == "" {
		return nil
	}
	for i, m := range models {
		if m.Detector == nil {
			return usagef("--thresholds applies to a detector, and %s is not one; give a classifier --threshold LABEL=P", m.Name)
		}
		if models[i].Thresholds, err = readThresholds(c.thresholds, m.Detector); err != nil {
			return err
		}
	}
	return nil
}

func writeDifferences(inv *invocation, path string, models []engine.NamedModel) (func(engine.Example, engine.Difference) error, error) {
	table, err := createRecordTable(inv, path, "label", "first", "first_probability", "second", "second_probability", "right")
	noLabel := langid.Unknown
	if models[0].Classifier != nil {
		noLabel = engine.UnknownLabel
	}
	multiLabel := slices.ContainsFunc(models, func(m engine.NamedModel) bool { return m.Classifier != nil && m.Classifier.MultiLabel() })
	return func(example engine.Example, d engine.Difference) error {
		return table.add(example, func(r *result.Result) {
			addLabels(r, "label", d.Want, multiLabel, noLabel)
			addLabels(r, "first", d.First.Labels, multiLabel, noLabel)
			r.Probability("first_probability", d.First.Probability)
			addLabels(r, "second", d.Second.Labels, multiLabel, noLabel)
			r.Probability("second_probability", d.Second.Probability)
			r.String("right", d.Right)
		})
	}, err
}

// passFor reads the columns that a model was trained on.
func (c *evalCommand) passFor(inv *invocation, model engine.NamedModel) *pass {
	in := c.in
	if model.Classifier != nil {
		in.follow(model.Classifier)
	}
	return &pass{inv: inv, in: &in, paths: inv.args}
}

func (c *evalCommand) trials(inv *invocation, models []engine.NamedModel) iter.Seq2[engine.Trial, error] {
	first, last := c.passFor(inv, models[0]), c.passFor(inv, models[len(models)-1])
	if len(c.in.TextColumns) == 0 && !slices.Equal(first.in.ModelTextColumns, last.in.ModelTextColumns) {
		return trialsOfTwoTexts(first, last)
	}
	return func(yield func(engine.Trial, error) bool) {
		for record, err := range first.records {
			if !yield(engine.Trial{Example: exampleOf(record), LastText: record.Text}, err) {
				return
			}
		}
	}
}

// trialsOfTwoTexts reads the input twice over, in step.
func trialsOfTwoTexts(first, last *pass) iter.Seq2[engine.Trial, error] {
	const why = "the models were trained on different text columns"
	isPipe := func(path string) bool {
		info, err := os.Stat(path)
		return path == "-" || err == nil && !disk.IsFile(info) && !info.IsDir()
	}
	return func(yield func(engine.Trial, error) bool) {
		if len(first.paths) == 0 || slices.ContainsFunc(first.paths, isPipe) {
			yield(engine.Trial{}, usagef("%s, so the input is read twice; name a file, or give both one --text-column", why))
			return
		}
		last.in.noProgress = true
		next, stop := iter.Pull2(last.records)
		defer stop()
		for record, err := range first.records {
			again, errAgain, _ := next()
			err = cmp.Or(err, errAgain)
			if err == nil && again.Number != record.Number {
				err = fmt.Errorf("%s: %s, and the record here or before is broken for only one of them; mend it", record.Place(), why)
			}
			if !yield(engine.Trial{Example: exampleOf(record), LastText: again.Text}, err) {
				return
			}
		}
	}
}
