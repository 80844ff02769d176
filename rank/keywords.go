// Package rank does the jobs that TF-IDF is for. A [Collection] finds the documents
// that best match a query. [Match] and [Dedupe] find texts that stand for the same
// thing. [FindKeywords] and [Contrast] say what texts are about.
package rank

import (
	"cmp"
	"context"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank/internal/phrase"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/tfidf"
)

// Keyword is a term of a text, at its first occurrence.
type Keyword struct {
	Text       string // as it is written, text[Start:End]
	Term       string // as the analysis gives it, such as a stem
	Weight     float64
	Start, End int
}

// KeywordConfig says which keywords are wanted. Its zero value gives what "gramsift keywords" does.
type KeywordConfig struct {
	// Analysis says how to find terms.
	Analysis analysis.Config
	// Top is the most keywords for each text, DefaultTop if zero.
	Top int
	// Phrases asks for whole phrases, as the function of that name gives.
	Phrases bool
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int
}

// KeywordWeighting returns the weighting of FindKeywords. It brings words that are
// in most texts near to zero, so that no language needs a list of stop words.
func KeywordWeighting() tfidf.Weighting {
	return tfidf.Weighting{TF: tfidf.SublinearTF, IDF: tfidf.BM25IDF}
}

// FindKeywords returns the terms that best tell each text from the others. For texts
// that come later, fit a Vectorizer with KeywordWeighting, and call Keywords or Phrases.
func FindKeywords(ctx context.Context, texts []string, config KeywordConfig) ([][]Keyword, error) {
	if err := (&Query{Top: config.Top}).check(); err != nil {
		return nil, err
	}
	v, err := tfidf.Fit(ctx, tfidf.Texts(texts), tfidf.Config{Analysis: config.Analysis, Weighting: KeywordWeighting(), Threads: config.Threads})
	if err != nil {
		return nil, err
	}
	if config.Phrases && lex.Of(v.Analyzer()).Words.Min != 1 {
		const phrases fault.Option = "phrases"
		return nil, fault.BadOption(phrases, "%s are weighed by their words, so the terms must include single words", phrases)
	}
	find, found := finder(config.Phrases), make([][]Keyword, len(texts))
	err = parallel.For(ctx, config.Threads, len(texts), func(_, i int) error {
		found[i] = chooseBest(find(v, texts[i]), cmp.Or(config.Top, DefaultTop), config.Phrases)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// Keywords returns up to n of the terms of text that weigh most in v, heaviest
// first; of equal weights, the earlier in the text. Placeholders are left out.
func Keywords(v *tfidf.Vectorizer, text string, n int) []Keyword {
	return chooseBest(termsOf(v, text), n, false)
}

// Phrases is Keywords for whole phrases, such as "solar panels" and "Wi-Fi". None
// crosses punctuation, starts or ends with a stop word, or lies inside another. If
// v has no stop words, the built-in list that best fits the text is used. There are
// no phrases unless v's terms include single words, by which they are weighed.
func Phrases(v *tfidf.Vectorizer, text string, n int) []Keyword {
	return chooseBest(phrasesOf(v, text), n, true)
}

func finder(phrases bool) func(*tfidf.Vectorizer, string) []Keyword {
	if phrases {
		return phrasesOf
	}
	return termsOf
}

// termsOf returns the distinct terms of text that weigh anything, in order.
func termsOf(v *tfidf.Vectorizer, text string) []Keyword {
	vector := v.Transform(text)
	terms, met := make([]Keyword, 0, len(vector.Columns)), make([]bool, len(vector.Columns))
	for span := range v.Analyzer().Spans(text) {
		column, _ := v.Column(span.Term)
		if i, ok := slices.BinarySearch(vector.Columns, int32(column)); ok && !met[i] && !lex.HasPlaceholder(span.Term) {
			met[i], terms = true, append(terms, Keyword{text[span.Start:span.End], span.Term, vector.Values[i], span.Start, span.End})
		}
	}
	return terms
}

func phrasesOf(v *tfidf.Vectorizer, text string) (phrases []Keyword) {
	for _, p := range phrase.Find(v, text) {
		phrases = append(phrases, Keyword{text[p.Start:p.End], p.Term, p.Weight, p.Start, p.End})
	}
	return phrases
}

// chooseBest returns the n heaviest. With apart, it passes over any that lies
// inside a heavier one that it took, or has such a one inside it.
func chooseBest(candidates []Keyword, n int, apart bool) (chosen []Keyword) {
	var best postings.Best
	if apart {
		best.Reset(len(candidates))
	} else {
		best.Reset(n)
	}
	for i, candidate := range candidates {
		best.Offer(postings.Hit{Document: i, Score: candidate.Weight})
	}
	var taken phrase.Set
	for _, hit := range best.Sorted() {
		if candidate := candidates[hit.Document]; len(chosen) < n && (!apart || taken.AddIfApart(candidate.Term)) {
			chosen = append(chosen, candidate)
		}
	}
	return chosen
}
