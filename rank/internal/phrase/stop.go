package phrase

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gramsift/gramsift/rank/internal/stops"
	"github.com/gramsift/gramsift/tfidf"
)

// fillers are English verbs, adverbs, adjectives and prepositions that say nothing of a subject.
// A search needs them, so they are no stop words, but a phrase ends at one.
//
//go:embed fillers.txt
var fillers string

var isFiller = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(fillers) {
		set[word] = true
	}
	return set
})

// markStops marks the tokens that part phrases, beyond the stop words of v, and returns the languages that they may be in.
func markStops(v *tfidf.Vectorizer, tokens []token) stops.Languages {
	hasOwn := v.Config().Analysis.StopWords != nil
	var tally stops.Tally
	for _, t := range tokens {
		if t.words == 1 {
			tally.Add(stops.Of(t.spelling))
		} else {
			tally.Add(0)
		}
	}
	languages, fits := tally.Best()
	language := languages.First()
	for i := range tokens {
		t := &tokens[i]
		if t.words > 1 || t.isStop || t.unspaced {
			continue
		}
		if !hasOwn {
			t.isStop = stops.Of(t.spelling)&language != 0 || !fits && isEverywhere(v, t.terms[0])
		}
		if language == stops.English {
			t.isStop, t.cannotEnd = t.isStop || isFiller()[t.spelling] && !startsName(tokens[i:]), isParticipleOrAdverb(t.spelling)
		}
	}
	return languages
}

// startsName is true of New York, and not of Using Neural Networks.
func startsName(tokens []token) bool {
	isVerb := func(ending string) bool { return strings.HasSuffix(tokens[0].spelling, ending) }
	return len(tokens) > 1 && tokens[0].isCapital && tokens[1].isCapital && tokens[1].follows && !isVerb("ing") && !isVerb("ed") && !isVerb("s")
}

// isEverywhere tells the stop words of a language that has no list, given enough
// documents: they are in most of them, or are short and in many.
func isEverywhere(v *tfidf.Vectorizer, term string) bool {
	const fewestDocuments, shortWord = 20, 4
	column, ok := v.Column(term)
	if !ok || v.DF(column) < fewestDocuments {
		return false
	}
	share := float64(v.DF(column)) / float64(v.Documents())
	return share >= 0.5 || share >= 0.1 && utf8.RuneCountInString(term) <= shortWord
}

// isParticipleOrAdverb goes by endings that few English nouns have.
func isParticipleOrAdverb(word string) bool {
	const shortest = 5
	if len(word) < shortest || strings.HasSuffix(word, "eed") || strings.HasSuffix(word, "bed") {
		return false
	}
	for _, ending := range []string{"ed", "ally", "ully", "ely", "tly", "sly", "rly", "dly", "gly", "kly", "hly", "ably", "ibly", "rily"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
