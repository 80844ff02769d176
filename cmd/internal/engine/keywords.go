package engine

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// Keywords asks for each text's most telling terms.
type Keywords struct {
	Top     int // rank.DefaultTop if 0
	Phrases bool
}

// Declare implements [Settings].
func (k *Keywords) Declare(t *option.Table) {
	k.Top = rank.DefaultTop
	t.Add("top", option.Count(&k.Top), "keywords for each document")
	t.Add("phrases", option.Switch(&k.Phrases), `give whole phrases, such as "solar panels" and "Wi-Fi"`)
}

// Needs implements [Request].
func (*Keywords) Needs() kind.Kind { return kind.Vectorizer }

func (k *Keywords) prepare(m *Model) (Job, error) {
	find := rank.Keywords
	if k.Phrases {
		if lex.Of(m.Vectorizer.Analyzer()).Words.Min != 1 {
			return nil, fault.BadOption("phrases", "%s needs single words among the terms; let %s start from 1", fault.Option("phrases"), fault.Option("ngrams"))
		}
		find = rank.Phrases
	}
	return func() Worker {
		return oneByOne(func(text string, r *result.Result) {
			AddKeywords(r, find(m.Vectorizer, text, cmp.Or(k.Top, rank.DefaultTop)))
		})
	}, nil
}

// Contrast returns the keywords that set each group of texts apart from the rest.
func (k *Keywords) Contrast(ctx context.Context, v *tfidf.Vectorizer, members iter.Seq2[rank.Member, error], threads int) ([]rank.Group, error) {
	if _, err := k.prepare(&Model{Vectorizer: v}); err != nil {
		return nil, err
	}
	groups, err := rank.Contrast(ctx, v, members, rank.ContrastConfig{Top: k.Top, Phrases: k.Phrases, Threads: threads})
	if err == nil && len(groups) < 2 {
		return nil, ErrOneGroup
	}
	return groups, err
}

// ErrOneGroup is for texts that are not in two or more groups.
var ErrOneGroup = errors.New("with fewer than two different values there is nothing to tell apart")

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
