package rank

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank/internal/phrase"
	"github.com/gramsift/gramsift/tfidf"
)

// Member is a text and the groups that it is in. A text in none is among the rest for all.
type Member struct {
	Text   string   `json:"text"`
	Groups []string `json:"groups"`
}

// ContrastConfig says what to list for each group.
type ContrastConfig struct {
	// Top is the most keywords, DefaultTop if zero.
	Top int `json:"top,omitzero"`
	// Phrases lists what [Phrases] finds, in place of terms.
	Phrases bool `json:"phrases,omitzero"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
}

// Group is what sets some documents apart.
type Group struct {
	Name      string `json:"name"`
	Documents int    `json:"documents"`
	// Keywords are as the group first writes them. They have no Start or End.
	Keywords []Keyword `json:"keywords"`
}

// Contrast returns, for each group in order of name, the terms of v that set its texts
// apart from all the others. A weight is Dunning's log-likelihood ratio, G², for the
// term's share of the group's terms against its share of the rest's. A term counts
// once in a text, so no one text decides. In scripts without spaces, whole words that recur
// stand in for characters and their pairs, and such texts are held in memory to find them.
func Contrast(ctx context.Context, v *tfidf.Vectorizer, members iter.Seq2[Member, error], config ContrastConfig) ([]Group, error) {
	if err := cmp.Or((&Query{Top: config.Top}).check(), checkComparison(0, 0, config.Threads)); err != nil {
		return nil, err
	}
	c := &contrast{v: v, config: config, whole: newCensus(), groups: map[string]*census{}}
	// The words of scripts without spaces show only once all such texts are known.
	var held []Member
	var texts []string
	analyzer := lex.Of(v.Analyzer())
	hasOnlyWords := analyzer.Words.Max == 1 && !analyzer.Mixed()
	holds := analyzer.Split == lex.SplitStandard && analyzer.Pattern == "" && (hasOnlyWords || config.Phrases)
	err := c.count(ctx, nil, func(yield func(Member, error) bool) {
		for member, err := range members {
			if err == nil && holds && phrase.IsUnspaced(member.Text) {
				held, texts = append(held, Member{member.Text, slices.Clone(member.Groups)}), append(texts, member.Text)
			} else if !yield(member, err) {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = c.count(ctx, phrase.LearnWords(analyzer, texts), func(yield func(Member, error) bool) {
		for _, member := range held {
			if !yield(member, nil) {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var contrasts []Group
	for _, name := range slices.Sorted(maps.Keys(c.groups)) {
		ranked := c.groups[name].against(c.whole)
		contrasts = append(contrasts, Group{name, c.groups[name].documents, chooseBest(ranked, cmp.Or(config.Top, DefaultTop), config.Phrases)})
	}
	return contrasts, nil
}

// contrast counts the terms of all texts, and of each group's.
type contrast struct {
	v      *tfidf.Vectorizer
	config ContrastConfig
	whole  *census
	groups map[string]*census
}

// find returns the distinct terms or phrases of text. Words, unless nil, stand in for characters and their pairs.
func (c *contrast) find(text string, words phrase.Words) []Keyword {
	if c.config.Phrases {
		return phrasesOf(c.v, text, words)
	}
	terms := termsOf(c.v, text)
	if words == nil {
		return terms
	}
	terms = slices.DeleteFunc(terms, func(k Keyword) bool { return phrase.IsUnspaced(k.Term) })
	return append(terms, slices.DeleteFunc(phrasesOf(c.v, text, words), func(k Keyword) bool { return !words[k.Term] })...)
}

func (c *contrast) count(ctx context.Context, words phrase.Words, members iter.Seq2[Member, error]) error {
	type analysed struct {
		groups []string
		terms  []Keyword
	}
	newWorker := func() func([]Member) ([]analysed, error) {
		return func(batch []Member) ([]analysed, error) {
			all := make([]analysed, len(batch))
			for i, member := range batch {
				all[i] = analysed{slices.Compact(slices.Sorted(slices.Values(member.Groups))), c.find(member.Text, words)}
			}
			return all, nil
		}
	}
	const batchBytes, overhead = 64 << 10, 64
	batches := parallel.Batches(members, batchBytes, func(m Member) int { return len(m.Text) + overhead })
	return parallel.Map(ctx, c.config.Threads, batches, newWorker, func(all []analysed) error {
		for _, text := range all {
			c.whole.add(text.terms)
			for _, name := range text.groups {
				if c.groups[name] == nil {
					c.groups[name] = newCensus()
				}
				c.groups[name].add(text.terms)
			}
		}
		return nil
	})
}

// census counts the texts that have each term.
type census struct {
	documents int
	total     float64
	terms     []Keyword // in order of appearance, with the count for a weight
	placeOf   map[string]int
}

func newCensus() *census { return &census{placeOf: map[string]int{}} }

func (c *census) add(distinct []Keyword) {
	c.documents++
	for _, keyword := range distinct {
		place, seen := c.placeOf[keyword.Term]
		if !seen {
			place, c.terms = len(c.terms), append(c.terms, Keyword{Text: strings.Clone(keyword.Text), Term: keyword.Term})
			c.placeOf[keyword.Term] = place
		}
		c.terms[place].Weight++
		c.total++
	}
}

// against returns the terms that are commoner in c than in the rest of whole.
func (c *census) against(whole *census) (commoner []Keyword) {
	share := c.total / whole.total
	for _, keyword := range c.terms {
		inside, all := keyword.Weight, whole.terms[whole.placeOf[keyword.Term]].Weight
		if expected := all * share; inside > expected {
			// G² = 2 Σ observed × ln(observed / expected)
			keyword.Weight = 2 * inside * math.Log(inside/expected)
			if outside := all - inside; outside > 0 {
				keyword.Weight += 2 * outside * math.Log(outside/(all-expected))
			}
			commoner = append(commoner, keyword)
		}
	}
	return commoner
}
