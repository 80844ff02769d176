package pipe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
)

// labelled is the data of a call whose texts have labels.
type labelled struct {
	Labels  [][]string
	Weights []float64
	Groups  []string
	Rows    []int    // places in Python's list
	Texts   []string // if they are not the call's own
}

func (l *labelled) example(i int, text string) engine.Example {
	example := engine.Example{Text: text, Labels: l.Labels[i], Number: l.Rows[i] + 1, File: "row " + strconv.Itoa(l.Rows[i])}
	if l.Weights != nil {
		example.Weight = l.Weights[i]
	}
	if l.Groups != nil {
		example.Group = l.Groups[i]
	}
	return example
}

// each yields what convert makes of each text.
func each[T any](texts iter.Seq2[string, error], convert func(i int, text string) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		i := 0
		for text, err := range texts {
			if err != nil {
				yield(*new(T), err)
				return
			}
			if !yield(convert(i, text), nil) {
				return
			}
			i++
		}
	}
}

func listed(texts []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, text := range texts {
			if !yield(text, nil) {
				return
			}
		}
	}
}

// train adds to the call's model if that is a classifier. Its first frame has the held-out answers.
func train(c *Call) (any, error) {
	var job engine.Train
	var data struct {
		labelled
		Columns    engine.Columns
		Validation *labelled
		Unlabelled []string
	}
	if err := cmp.Or(c.configure(&job), json.Unmarshal(c.Data, &data)); err != nil {
		return nil, err
	}
	examples := engine.Examples{
		All: each(c.Texts(), data.example), Grouped: data.Groups != nil, Weighted: data.Weights != nil,
		Columns: func() engine.Columns { return data.Columns }, Base: c.Model.Classifier,
	}
	if later := data.Validation; later != nil {
		examples.Validation = each(listed(later.Texts), later.example)
	}
	if data.Unlabelled != nil {
		examples.Unlabelled = listed(data.Unlabelled)
	}
	trained, err := job.Run(context.Background(), c, examples)
	if err != nil {
		return nil, err
	}
	report := trained.Report
	heldOut, err := json.Marshal(map[string]any{"answers": report.Answers, "numbers": report.Numbers, "folds": report.FoldOf})
	if err != nil {
		return nil, err
	}
	c.frames = append(c.frames, pieces{heldOut})
	facts, err := c.Hold(&engine.Model{Classifier: trained.Model})
	return map[string]any{
		"facts": facts, "estimate": cmp.Or(trained.Validation, report.Estimate), "suspects": report.Suspects, "seen": trained.Seen,
		"number_validation": trained.NumberValidation,
	}, err
}

type difference struct {
	Row int `json:"row"`
	engine.Difference
}

// evaluate scores the call's model, or compares it with the other. A frame has any report.
func evaluate(c *Call) (any, error) {
	var job engine.Evaluate
	var data struct {
		labelled
		Compare, Report bool
	}
	if err := cmp.Or(c.configure(&job), json.Unmarshal(c.Data, &data)); err != nil {
		return nil, err
	}
	models := []engine.NamedModel{{Name: "this model", Model: c.Model}}
	if data.Compare {
		models = []engine.NamedModel{{Name: "the first model", Model: c.Model}, {Name: "the second model", Model: c.Other}}
	}
	var differences []difference
	job.OnDifference = func(e engine.Example, d engine.Difference) error {
		differences = append(differences, difference{e.Number - 1, d})
		return nil
	}
	trials := each(c.Texts(), func(i int, text string) engine.Trial {
		trial := engine.Trial{Example: data.example(i, text), LastText: text}
		if data.Texts != nil {
			trial.LastText = data.Texts[i]
		}
		return trial
	})
	if !data.Compare && c.Model.Numeric() {
		return evaluateNumbers(c, &job, models[0], trials, data.Report)
	}
	scores, err := job.Run(context.Background(), c, models, trials)
	if err != nil {
		return nil, err
	}
	if data.Report {
		var page bytes.Buffer
		err = evalpage.Page{Scores: scores, Data: "the given texts", InPython: true}.Write(&page)
		c.frames = append(c.frames, pieces{page.Bytes()})
	}
	return map[string]any{
		"evaluation": scores.Evaluation, "comparison": scores.Comparison, "differences": differences, "multi_label": scores.MultiLabel,
	}, err
}

func evaluateNumbers(c *Call, job *engine.Evaluate, model engine.NamedModel, trials iter.Seq2[engine.Trial, error], withReport bool) (any, error) {
	trial, err := job.Numbers(context.Background(), model, trials)
	if err != nil {
		return nil, err
	}
	if withReport {
		var page bytes.Buffer
		err = evalpage.Numbers{NumberTrial: trial, Data: "the given texts"}.Write(&page)
		c.frames = append(c.frames, pieces{page.Bytes()})
	}
	return map[string]any{"evaluation": trial.NumberScores}, err
}
