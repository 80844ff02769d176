package near

import (
	"math/bits"

	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/rank/internal/shelf"
	"github.com/gramsift/gramsift/rank/internal/stops"
)

// Vocabulary is the terms of an index, arranged to find near words. docs/model-format.md gives the layout.
type Vocabulary struct {
	// Spellings has each term, and then an item with the length of each one's skeleton.
	Spellings *shelf.Shelf
	// Forms and Trigrams are dictionaries of terms: by their stems and skeletons, and by their letters.
	Forms, Trigrams *shelf.Shelf
	// Languages are those of the documents.
	Languages stops.Languages
}

// Builder learns the languages in which each term is used.
type Builder struct {
	terms         *vocab.Keys
	signs, usedIn []stops.Languages
	documentsIn   [stops.MostLanguages]int
}

// unknown stands in usedIn for a document that did not show its language.
const unknown stops.Languages = 1 << (stops.MostLanguages - 1)

// NewBuilder returns a Builder for all the terms of some documents.
func NewBuilder(terms *vocab.Keys) *Builder {
	b := &Builder{terms: terms, signs: make([]stops.Languages, terms.Len()), usedIn: make([]stops.Languages, terms.Len())}
	for term := range b.signs {
		b.signs[term] = signsOf(terms.Key(int32(term)))
	}
	return b
}

// AddDocument takes the terms of a document, with repeats.
func (b *Builder) AddDocument(terms []int32) {
	var tally stops.Tally
	for _, term := range terms {
		tally.Add(b.signs[term])
	}
	languages, fits := tally.Best()
	if !fits {
		languages = unknown
	}
	for rest := languages; rest != 0; rest &= rest - 1 {
		b.documentsIn[bits.TrailingZeros32(uint32(rest))]++
	}
	for _, term := range terms {
		b.usedIn[term] |= languages
	}
}

// usual returns the language of most documents that showed one, if enough did for it to be no accident.
func (b *Builder) usual() stops.Languages {
	const documentsPerSign = 20
	known, best := b.documentsIn[:stops.MostLanguages-1], 0
	for i, n := range known {
		if n > known[best] {
			best = i
		}
	}
	if known[best] == 0 || known[best]*documentsPerSign < b.documentsIn[len(known)] {
		return 0
	}
	return 1 << best
}

// common returns the languages with enough documents that a few which were misjudged are left out.
func (b *Builder) common() (set stops.Languages) {
	const documentsPerLanguage = 100
	total := 0
	for _, n := range b.documentsIn {
		total += n
	}
	for i, n := range b.documentsIn[:stops.MostLanguages-1] {
		if n > 0 && n*documentsPerLanguage >= total {
			set |= 1 << i
		}
	}
	return set
}

// Vocabulary ends the documents.
func (b *Builder) Vocabulary() *Vocabulary {
	var (
		spellings       shelf.Builder
		forms, trigrams = newDictionary(), newDictionary()
		lengths         = make([]byte, b.terms.Len())
		stripper        stripper
		stemmers        stemmers
		letters         skeleton
		key             = make([]byte, 0, 256)
		usual, common   = b.usual(), b.common()
		languages       stops.Languages
	)
	for term := range int32(b.terms.Len()) {
		word := b.terms.Key(term)
		spellings.Data = append(spellings.Data, word...)
		spellings.End()
		letters = stripper.strip(letters, word)
		lengths[term] = byte(len(letters))
		if len(letters) == 0 {
			continue
		}
		key = appendSkeletonKey(key[:0], letters)
		if string(key[1:]) != string(word) {
			forms.add(key, term)
		}
		for gram := range letters.trigrams {
			trigrams.add(gram, term)
		}
		usedIn := b.usedIn[term] &^ unknown
		if usedIn&common != 0 {
			usedIn &= common
		}
		if b.usedIn[term]&unknown != 0 && usedIn&common == 0 {
			usedIn |= usual
		}
		languages |= usedIn
		stemmers.keys(key, word, usedIn, func(key []byte) { forms.add(key, term) })
	}
	spellings.Data = append(spellings.Data, lengths...)
	spellings.End()
	return &Vocabulary{spellings.Shelf(), forms.shelf(), trigrams.shelf(), languages}
}

func appendSkeletonKey(dst []byte, letters skeleton) []byte {
	return letters.appendTo(append(dst, ' '))
}

// dictionary gathers the terms that have each key.
type dictionary struct {
	keys         *vocab.Table
	keyOf, terms []int32
	latest       []int32 // for each key, its last term
}

func newDictionary() *dictionary { return &dictionary{keys: vocab.NewTable()} }

func (d *dictionary) add(key []byte, term int32) {
	id := d.keys.Add(key)
	if int(id) == len(d.latest) {
		d.latest = append(d.latest, vocab.None)
	}
	if id != vocab.None && d.latest[id] != term {
		d.keyOf, d.terms, d.latest[id] = append(d.keyOf, id), append(d.terms, term), term
	}
}

func (d *dictionary) shelf() *shelf.Shelf {
	return shelf.NewDictionary(&d.keys.Keys, d.keyOf, func(i int) int32 { return d.terms[i] })
}
