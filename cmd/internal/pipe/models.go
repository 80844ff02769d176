package pipe

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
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
	facts := map[string]any{"kind": model.Kind()}
	switch {
	case model.Vectorizer != nil:
		facts["columns"], facts["documents"] = model.Vectorizer.Len(), model.Vectorizer.Documents()
	case model.Index != nil:
		facts["documents"] = model.Index.Info().Documents
	case model.Classifier != nil:
		facts["labels"], facts["multi_label"] = model.Classifier.Labels(), model.Classifier.MultiLabel()
		facts["recipe"] = model.Classifier.Info().Recipe
	}
	return facts
}

func listLanguages(c *Call) (any, error) {
	var list []json.RawMessage
	for _, language := range c.Model.Detector.Languages() {
		var r result.Result
		engine.AddLanguageFacts(&r, language)
		list = append(list, r.AppendJSON(nil))
	}
	return list, nil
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
