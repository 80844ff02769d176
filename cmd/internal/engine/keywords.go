package engine

import (
	"cmp"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/rank"
)

// DefaultTop is how many keywords or documents are listed for a text.
const DefaultTop = 10

// Keywords asks for each text's most telling terms.
type Keywords struct {
	Top     int  `json:"top"` // DefaultTop if 0
	Phrases bool `json:"phrases"`
}

// Needs implements [Request].
func (*Keywords) Needs() kind.Kind { return kind.Vectorizer }

func (k *Keywords) prepare(m *Model) (Job, error) {
	if err := checkTop(k.Top); err != nil {
		return nil, err
	}
	find := rank.Keywords
	if k.Phrases {
		if lex.Of(m.Vectorizer.Analyzer()).Words.Min != 1 {
			return nil, fault.BadOption("phrases", "%s needs single words among the terms; let %s start from 1", fault.Option("phrases"), fault.Option("ngrams"))
		}
		find = rank.Phrases
	}
	return func() Worker {
		return oneByOne(func(text string, r *result.Result) {
			AddKeywords(r, find(m.Vectorizer, text, cmp.Or(k.Top, DefaultTop)))
		})
	}, nil
}

// AddKeywords adds the field "keywords".
func AddKeywords(r *result.Result, keywords []rank.Keyword) {
	r.List("keywords")
	for _, keyword := range keywords {
		r.Object("")
		r.String("text", keyword.Text)
		r.Show(result.InJSON)
		r.String("term", keyword.Term)
		r.Float("weight", keyword.Weight)
		r.Show(result.Everywhere)
		r.End()
	}
	r.End()
}
