package pipe

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"math"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/rank"
)

// labelled is the data of a call whose texts have labels.
type labelled struct {
	Labels  [][]string
	Weights []float64
	Groups  []string
	Rows    []int // places in Python's list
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
func each[T any](texts []string, convert func(i int, text string) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for i, text := range texts {
			if !yield(convert(i, text), nil) {
				return
			}
		}
	}
}

func train(c *Call) (any, error) {
	var job engine.Train
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var data labelled
	texts, err := c.Read(&data)
	if err != nil {
		return nil, err
	}
	trained, err := job.Run(context.Background(), c, engine.Examples{All: each(texts, data.example), Grouped: data.Groups != nil, Weighted: data.Weights != nil})
	if err != nil {
		return nil, err
	}
	facts, err := c.Hold(&engine.Model{Classifier: trained.Model})
	return map[string]any{"facts": facts, "estimate": trained.Report.Estimate, "suspects": trained.Report.Suspects}, err
}

func evaluate(c *Call) (any, error) {
	var job engine.Evaluate
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var data labelled
	texts, err := c.Read(&data)
	if err != nil {
		return nil, err
	}
	trials := each(texts, func(i int, text string) engine.Trial {
		return engine.Trial{Example: data.example(i, text), LastText: text}
	})
	scores, err := job.Run(context.Background(), c, []engine.NamedModel{{Name: "this model", Model: c.Model}}, trials)
	if err != nil {
		return nil, err
	}
	return scores.Evaluation, nil
}

func fit(c *Call) (any, error) {
	var job engine.Fit
	var wanted struct{ Matrix, Keywords bool }
	if err := cmp.Or(c.configure(&job), json.Unmarshal(c.Data, &wanted)); err != nil {
		return nil, err
	}
	if wanted.Keywords {
		job.Weighting = rank.KeywordWeighting()
	}
	config, err := job.Config(c)
	if err != nil {
		return nil, err
	}
	keepBytes := 0
	if wanted.Matrix {
		keepBytes = math.MaxInt
	}
	v, rows, err := engine.FitTexts(context.Background(), c, c.Texts(), config, keepBytes)
	if err != nil {
		return nil, err
	}
	if wanted.Matrix {
		c.AddMatrix(rows)
	}
	return c.Hold(&engine.Model{Vectorizer: v})
}

func index(c *Call) (any, error) {
	var job engine.Index
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var documents []rank.Document
	texts, err := c.Read(&documents)
	if err != nil {
		return nil, err
	}
	for i, text := range texts {
		documents[i].Text = text
	}
	collection, err := job.Build(context.Background(), c, rank.Documents(documents))
	if err != nil {
		return nil, err
	}
	return c.Hold(&engine.Model{Index: collection})
}
