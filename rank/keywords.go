// Package rank does the jobs that TF-IDF is for. A [Collection] finds the documents
// that best match a query. [Match] and [Dedupe] find texts that stand for the same
// thing. [FindKeywords] and [Contrast] say what texts are about.
package rank

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank/internal/phrase"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/stops"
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
// in most texts near to zero, in any language.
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
	find, found := Keywords, make([][]Keyword, len(texts))
	if config.Phrases {
		find = Phrases
	}
	err = parallel.For(ctx, config.Threads, len(texts), func(_, i int) error {
		found[i] = find(v, texts[i], cmp.Or(config.Top, DefaultTop))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// Keywords returns up to n of the terms of text that weigh most in v, heaviest
// first; of equal weights, the earlier in the text. Placeholders are left out. So are
// the built-in stop words that best fit the text, if v's StopWords are nil, and it either
// has the TF and IDF of KeywordWeighting or was fitted to only one text.
func Keywords(v *tfidf.Vectorizer, text string, n int) []Keyword {
	terms := termsOf(v, text)
	if needsStopWords(v) {
		terms = withoutStopWords(terms)
	}
	return chooseBest(terms, n, false)
}

func needsStopWords(v *tfidf.Vectorizer) bool {
	config, usual := v.Config(), KeywordWeighting()
	if config.Analysis.StopWords != nil || lex.Of(v.Analyzer()).Chars.Max > 0 {
		return false
	}
	return v.Documents() == 1 || config.Weighting.TF == usual.TF && config.Weighting.IDF == usual.IDF
}

// withoutStopWords leaves out the terms that start or end with one, but for such as US and IT.
func withoutStopWords(terms []Keyword) []Keyword {
	var tally stops.Tally
	lists, capitals := make([]stops.Languages, len(terms)), 0
	isCapitals := func(text string) bool { return len(text) > 1 && text == strings.ToUpper(text) }
	for i, term := range terms {
		words := strings.ReplaceAll(strings.ToLower(term.Text), "’", "'")
		first, _, _ := strings.Cut(words, " ")
		lists[i] = stops.Of(first) | stops.Of(words[strings.LastIndexByte(words, ' ')+1:])
		tally.Add(lists[i])
		if isCapitals(term.Text) {
			capitals++
		}
	}
	languages, _ := tally.Best()
	kept, isShouted := terms[:0], 2*capitals > len(terms)
	for i, term := range terms {
		if lists[i]&languages.First() == 0 || isCapitals(term.Text) && !isShouted {
			kept = append(kept, term)
		}
	}
	return kept
}

// Phrases is Keywords for whole phrases, such as "solar panels" and "Wi-Fi". None
// crosses punctuation, starts or ends with a stop word, or lies inside another. In
// scripts without spaces, such as Chinese and Thai, they are whole words. If
// v's StopWords are nil, the built-in list that best fits the text is used. There are
// no phrases unless v's terms include single words, by which they are weighed.
func Phrases(v *tfidf.Vectorizer, text string, n int) []Keyword {
	return chooseBest(phrasesOf(v, text, nil), n, true)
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

func phrasesOf(v *tfidf.Vectorizer, text string, words phrase.Words) (phrases []Keyword) {
	for _, p := range phrase.Find(v, text, words) {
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
