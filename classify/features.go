package classify

import (
	"bytes"
	"slices"
	"sort"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/subword"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// featurizer turns texts into vectors of numbered terms.
type featurizer interface {
	len() int
	newEncoder() encoder
	// trace shares out the product of text's vector and the terms' weights among its words.
	trace(text string, vector tfidf.Vector, weight func(term int32) float64, visit func(Contribution))
	// spell returns a term as people would read it, or "" for one not worth showing.
	spell(term int32) string
	countUnseen(text string) (unseen, total int)
	write(*modelfile.Writer)
}

// encoder is for one goroutine. A vector lasts until the next call. Novelty is as in
// package rarity, or 0 where it is not known.
type encoder func(text string) (terms []int32, values []float64, novelty float64)

// subwordFeatures are the built-in features of linear models.
type subwordFeatures struct{ vocabulary *subword.Vocabulary }

func (f subwordFeatures) len() int                     { return f.vocabulary.Len() }
func (f subwordFeatures) write(file *modelfile.Writer) { f.vocabulary.Write(file) }

func (f subwordFeatures) newEncoder() encoder {
	e := f.vocabulary.NewEncoder()
	var values []float64
	return func(text string) ([]int32, []float64, float64) {
		terms, value, novelty := e.Encode(text)
		values = slices.Grow(values[:0], len(terms))[:len(terms)]
		for i := range values {
			values[i] = value
		}
		return terms, values, novelty
	}
}

func (f subwordFeatures) trace(text string, vector tfidf.Vector, weight func(int32) float64, visit func(Contribution)) {
	f.vocabulary.Trace(text, weight, func(start, end int, share float64) {
		visit(Contribution{start, end, share * vector.Values[0]})
	})
}

func (f subwordFeatures) spell(term int32) string {
	if int(term) >= f.vocabulary.Phrases() {
		return ""
	}
	return f.vocabulary.Phrase(term)
}

// tfidfFeatures are those of any tfidf.Config.
type tfidfFeatures struct{ vectorizer *tfidf.Vectorizer }

func (f tfidfFeatures) len() int                { return f.vectorizer.Len() }
func (f tfidfFeatures) spell(term int32) string { return f.vectorizer.Term(int(term)) }

func (f tfidfFeatures) write(file *modelfile.Writer) {
	var data bytes.Buffer
	_, _ = f.vectorizer.WriteTo(&data) // A Buffer takes everything.
	file.Section("vectorizer", data.Bytes())
}

func (f tfidfFeatures) newEncoder() encoder {
	var vector tfidf.Vector
	return func(text string) ([]int32, []float64, float64) {
		f.vectorizer.TransformInto(&vector, text)
		return vector.Columns, vector.Values, 0
	}
}

func (f tfidfFeatures) subset(terms []int32) (countedFeatures, error) {
	subset, err := f.vectorizer.Subset(terms)
	return tfidfFeatures{subset}, err
}

func (f tfidfFeatures) trace(text string, vector tfidf.Vector, weight func(int32) float64, visit func(Contribution)) {
	space, config := vocab.Of(f.vectorizer), f.vectorizer.Config().Analysis
	onlyChars := config.Words.Max == 0 && config.Chars.Max > 0 && config.CharsIn != analysis.InText
	termTracer{space.Analyzer, space.Find, onlyChars}.trace(text, vector, weight, visit)
}

// termTracer explains the terms of an analyzer.
type termTracer struct {
	analyzer *lex.Analyzer
	find     func(key []byte) int32
	// byCharUnits credits the stretches that n-grams are cut from, in place of words.
	byCharUnits bool
}

// trace splits a term's part evenly over its occurrences, and each of those over
// the words that it touches.
func (f termTracer) trace(text string, vector tfidf.Vector, weight func(int32) float64, visit func(Contribution)) {
	scanner := f.analyzer.NewScanner()
	scanner.TrackOrigin = true
	scanner.Reset(text)
	words := f.wordsOf(scanner)

	occurrences := map[int32]float64{}
	scanner.Terms(func(key []byte, _, _ int) { occurrences[f.find(key)]++ })
	parts := map[int32]float64{}
	for i, term := range vector.Columns {
		parts[term] = vector.Values[i] * weight(term) / occurrences[term]
	}
	scanner.Terms(func(key []byte, start, end int) {
		if part := parts[f.find(key)]; part != 0 {
			touched := touchedWords(words, start, end)
			for i := range touched {
				touched[i].Weight += part / float64(len(touched))
			}
		}
	})
	for _, word := range words {
		start, end := scanner.Origin(word.Start, word.End)
		visit(Contribution{min(start, end), end, word.Weight})
	}
}

// wordsOf returns at least one stretch of the scanner's text to credit terms to.
func (f termTracer) wordsOf(scanner *lex.Scanner) (words []Contribution) {
	split := scanner.Words
	if f.byCharUnits {
		split = scanner.CharUnits
	}
	count := 0 // A list that grew would take several times the memory.
	split(func(batch []lex.Word) { count += len(batch) })
	words = make([]Contribution, 0, count)
	split(func(batch []lex.Word) {
		for _, word := range batch {
			if f.analyzer.Chars.Max > 0 || scanner.Filter(scanner.Text[word.Start:word.End]) != nil {
				words = append(words, Contribution{Start: word.Start, End: word.End})
			}
		}
	})
	if len(words) == 0 {
		return []Contribution{{End: len(scanner.Text)}}
	}
	return words
}

// touchedWords returns the words that overlap a stretch, or else one beside it.
func touchedWords(words []Contribution, start, end int) []Contribution {
	first := sort.Search(len(words), func(i int) bool { return words[i].End > start })
	last := first
	for last < len(words) && words[last].Start < end {
		last++
	}
	if last == first {
		first = max(first-1, 0)
		return words[first : first+1]
	}
	return words[first:last]
}
