package pipe

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/engine/corpora"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
)

type codesOption struct{ langid.Codes }

func (o *codesOption) Declare(t *option.Table) { engine.DeclareCodes(t, &o.Codes) }

func listLanguages(c *Call) (any, error) {
	var codes codesOption
	if err := c.configure(&codes); err != nil {
		return nil, err
	}
	var list []json.RawMessage
	for _, language := range c.Model.Detector.Languages() {
		var r result.Result
		language.Tag = codes.Of(language)
		engine.AddLanguageFacts(&r, language)
		list = append(list, r.AppendJSON(nil))
	}
	return list, nil
}

func cutLanguages(c *Call) (any, error) {
	var job engine.CutLanguages
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	detector, err := job.Run(c.Model.Detector)
	if err != nil {
		return nil, err
	}
	return c.Hold(&engine.Model{Detector: detector})
}

// trainLanguages takes the texts, or the words, of one source after another.
func trainLanguages(c *Call) (any, error) {
	var job engine.TrainLanguages
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var data struct {
		HasBase bool
		Sources []struct {
			Tag, Name string
			Weight    float64
			Size      int
			Counts    []float64
		}
	}
	texts, err := c.Read(&data)
	if err != nil {
		return nil, err
	}
	sources := make([]corpora.Source, len(data.Sources))
	for i, s := range data.Sources {
		own := listed(texts[:s.Size])
		texts = texts[s.Size:]
		source := langid.Source{Name: fmt.Sprintf("texts[%q]", s.Tag), Texts: own}
		if s.Counts != nil {
			source.Texts = nil
			source.Words = each(own, func(i int, word string) langid.WordCount { return langid.WordCount{Word: word, Count: s.Counts[i]} })
		}
		sources[i] = corpora.Source{Tag: s.Tag, Name: s.Name, Weight: s.Weight, Source: source}
	}
	gathered, err := corpora.Gather(sources)
	if err != nil {
		return nil, err
	}
	if data.HasBase {
		job.Base = c.Model.Detector
	}
	detector, err := job.Run(context.Background(), c, gathered)
	if err != nil {
		return nil, err
	}
	return c.Hold(&engine.Model{Detector: detector})
}
