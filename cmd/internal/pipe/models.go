package pipe

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
)

// load reads the model file that the call has in place of texts.
func load(c *Call) (any, error) {
	file, err := c.nextFrame()
	if err != nil {
		return nil, err
	}
	model, err := engine.Read(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	c.models[c.Keep] = model
	return factsOf(model), nil
}

// drop forgets the models whose numbers are the data.
func drop(c *Call) (any, error) {
	var numbers []int
	err := json.Unmarshal(c.Data, &numbers)
	for _, number := range numbers {
		delete(c.models, number)
	}
	clear(c.quick)
	return nil, err
}

// Hold keeps the model that the call has made, adds a frame with its file, and describes it.
func (c *Call) Hold(model *engine.Model) (map[string]any, error) {
	var writer io.WriterTo
	switch {
	case model.Vectorizer != nil:
		writer = model.Vectorizer
	case model.Index != nil:
		writer = model.Index
	case model.Detector != nil:
		writer = model.Detector
	default:
		writer = model.Classifier
	}
	var file bytes.Buffer
	if _, err := writer.WriteTo(&file); err != nil {
		return nil, err
	}
	c.models[c.Keep], c.frames = model, append(c.frames, pieces{file.Bytes()})
	return factsOf(model), nil
}

func factsOf(model *engine.Model) map[string]any {
	switch {
	case model.Vectorizer != nil:
		v := model.Vectorizer
		return map[string]any{"kind": model.Kind(), "columns": v.Len(), "documents": v.Documents(), "text_columns": v.Source().TextColumns}
	case model.Index != nil:
		info := model.Index.Info()
		return map[string]any{"kind": model.Kind(), "documents": info.Documents, "kept_columns": info.Columns, "text_columns": info.Source.TextColumns}
	case model.Classifier != nil:
		info := model.Classifier.Info()
		return map[string]any{
			"kind": model.Kind(), "labels": model.Classifier.Labels(), "multi_label": model.Classifier.MultiLabel(), "recipe": info.Recipe,
			"numeric": model.Numeric(), "least": info.Least, "most": info.Most, "number_estimate": info.NumberEstimate,
			"thresholds": info.Thresholds, "min_confidence": info.MinConfidence, "estimate": info.Estimate,
			"text_columns": info.Config.TextColumns, "label_columns": info.Config.LabelColumns, "label_separator": info.Config.LabelSeparator,
		}
	}
	return map[string]any{"kind": model.Kind()}
}

type topOption struct{ top int }

func (o *topOption) Declare(t *option.Table) {
	t.Add("top", option.Count(&o.top), "terms for each label")
}

func listStrongestTerms(c *Call) (any, error) {
	wanted := topOption{10}
	if err := c.configure(&wanted); err != nil {
		return nil, err
	}
	return c.Model.Classifier.StrongestTerms(wanted.top), nil
}

// listTerms gives a vectorizer's terms, which are none if it hashes them.
func listTerms(c *Call) (any, error) {
	v, terms := c.Model.Vectorizer, []string{}
	for column := range v.Len() {
		if term := v.Term(column); term != "" {
			terms = append(terms, term)
		}
	}
	return terms, nil
}

// listIDFs gives a frame with a number for each column.
func listIDFs(c *Call) (any, error) {
	idfs := make([]float64, c.Model.Vectorizer.Len())
	for column := range idfs {
		idfs[column] = c.Model.Vectorizer.IDF(column)
	}
	c.frames = []pieces{{bytesOf(idfs)}}
	return nil, nil
}
