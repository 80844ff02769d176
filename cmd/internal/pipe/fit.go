package pipe

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func fit(c *Call) (any, error) {
	var job engine.Fit
	var data struct {
		Matrix, Keywords bool
		Columns          []string
	}
	if err := cmp.Or(c.configure(&job), json.Unmarshal(c.Data, &data)); err != nil {
		return nil, err
	}
	if data.Keywords {
		job.Weighting = rank.KeywordWeighting()
	}
	config, err := job.Config(c)
	if err != nil {
		return nil, err
	}
	keepBytes := 0
	if data.Matrix {
		keepBytes = math.MaxInt
	}
	v, rows, err := engine.FitTexts(context.Background(), c, c.Texts(), config, keepBytes)
	if err != nil {
		return nil, err
	}
	if data.Matrix {
		c.AddMatrix(rows)
	}
	if len(data.Columns) > 0 {
		v = v.WithSource(tfidf.Source{TextColumns: data.Columns})
	}
	return c.Hold(&engine.Model{Vectorizer: v})
}

// index updates the call's model if that is an index, and applies the other if that is a vectorizer.
func index(c *Call) (any, error) {
	job := engine.Index{Vectorizer: c.Other.Vectorizer}
	var data struct {
		Documents []rank.Document
		Source    rank.Source
		// Fields has the size of each text's part in some columns.
		Fields []struct {
			Name  string
			Sizes []int
		}
	}
	var deletion engine.Deletion
	if err := cmp.Or(c.configure(&job, &deletion), json.Unmarshal(c.Data, &data)); err != nil {
		return nil, err
	}
	if job.Vectorizer != nil {
		// The engine looks for the options that it refuses in the table.
		c.options.Add("model", option.Value{}, "").Given = true
		if err := job.RefuseBeside("model"); err != nil {
			return nil, err
		}
	}
	documents := each(c.Texts(), func(i int, text string) rank.Document {
		document := data.Documents[i]
		document.Text = text
		for _, field := range data.Fields {
			size := field.Sizes[i]
			document.Fields = append(document.Fields, rank.Field{Name: field.Name, Text: text[:size]})
			if size > 0 {
				text = strings.TrimPrefix(text[size:], " ")
			}
		}
		return document
	})
	if old := c.Model.Index; old != nil {
		updated, _, err := job.Update(context.Background(), c, old, documents, deletion)
		if err != nil {
			return nil, err
		}
		return c.Hold(&engine.Model{Index: updated})
	}
	if err := deletion.RefuseWithoutUpdate(); err != nil {
		return nil, err
	}
	built, err := job.Build(context.Background(), c, documents)
	if err != nil {
		return nil, err
	}
	return c.Hold(&engine.Model{Index: built.WithSource(data.Source)})
}
