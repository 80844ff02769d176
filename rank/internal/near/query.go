package near

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/rank/internal/stops"
)

// Wanted is a distinct term of a query, and the terms that may stand for it.
type Wanted struct {
	Weight float64
	Words  []Word
}

// What a term weighs in a query, where a long word weighs 1. Short words are the
// grammar of any language, so a word weighs the square root of its share of longWord.
const (
	longWord = 9
	// A Han character is a short word. Pairs of them, and linked words, only add to what their parts say.
	hanWeight, addedWeight = 0.6, 0.3
	stopWeight             = 0.25
	// For each letter of a sequence in Thai, kana and the like.
	letterWeight = 0.1
)

// A query of more distinct terms is a document. Its words need only their other forms,
// which cost far less to find.
const longestTyped = 64

// asked is a distinct term of a query.
type asked struct {
	key    []byte
	count  int
	spans  bool
	solids [][]byte // the runs of words that it is in
}

// Expand returns what is wanted of a document for each term of a query, in order.
func (f *Finder) Expand(splitter *Splitter, query string) ([]Wanted, error) {
	terms := read(splitter, query)
	var tally stops.Tally
	for _, term := range terms {
		tally.Add(stops.Of(term.key) & f.vocabulary.Languages)
	}
	languages, _ := tally.Best()
	language := languages.First() & f.vocabulary.Languages

	f.err = nil
	wanted, heaviest := make([]Wanted, 0, len(terms)), 0.0
	for _, term := range terms {
		weight := f.find(term, len(terms) > 1 && stops.Of(term.key)&language != 0, len(terms) <= longestTyped)
		heaviest = max(heaviest, weight)
		if len(f.found) > 0 {
			wanted = append(wanted, Wanted{weight * float64(term.count), slices.Clone(f.found)})
		}
	}
	for i := range wanted {
		wanted[i].Weight /= heaviest // So one word scores just as in BM25.
	}
	return wanted, f.err
}

// find lists what may stand for a term, and returns the term's weight.
func (f *Finder) find(term asked, isStop, isTyped bool) (weight float64) {
	f.found = f.found[:0]
	f.findItself(term.key)
	switch {
	case isSpelt(term.key):
		weight = min(letterWeight*float64(utf8.RuneCount(term.key)), hanWeight)
	case term.spans:
		f.findRespelt(term.key)
		weight = addedWeight
	case isUnspaced(term.key):
		weight = hanWeight
	case isStop:
		weight = stopWeight
	default:
		f.findForms(term.key)
		if isTyped {
			f.findAlike(term.key)
		}
		weight = math.Sqrt(float64(min(cmp.Or(len(f.query), longWord), longWord)) / longWord)
	}
	if isTyped {
		for _, run := range term.solids {
			f.findSolid(run)
		}
	}
	return weight
}

// isSpelt is true of letters that only stand for sounds, in a script without spaces.
func isSpelt(key []byte) bool { return isUnspaced(key) && !bytes.ContainsFunc(key, isHan) }

// read returns the distinct terms of a query.
func read(splitter *Splitter, query string) (terms []asked) {
	placeOf := map[string]int{}
	var latest []int // the last words
	splitter.TrackOrigin = false
	splitter.Split(query, func(term Term) {
		if term.IsHump {
			return
		}
		place, seen := placeOf[string(term.Key)]
		if !seen {
			place = len(terms)
			placeOf[string(term.Key)] = place
			terms = append(terms, asked{key: slices.Clone(term.Key), spans: term.Spans})
		}
		terms[place].count++
		if term.Spans || isUnspaced(term.Key) || len(terms) > longestTyped || terms[place].count > longestTyped {
			return
		}
		latest = append(latest[max(0, len(latest)-mostLinked+1):], place)
		run := terms[place].key
		for first := len(latest) - 2; first >= 0; first-- {
			run = slices.Concat(terms[latest[first]].key, []byte("-"), run)
			for _, member := range latest[first:] {
				terms[member].solids = append(terms[member].solids, run)
			}
		}
	})
	// Nearly any text has a letter, so one counts only where the query has no more to go by.
	if slices.ContainsFunc(terms, func(term asked) bool { return term.spans && isUnspaced(term.key) }) {
		return slices.DeleteFunc(terms, func(term asked) bool { return !term.spans && isSpelt(term.key) })
	}
	return terms
}
