package near

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/shelf"
	"github.com/gramsift/gramsift/rank/internal/stops"
)

// Word is a term of a Vocabulary that may stand for a word of a query.
type Word struct {
	Term     int
	Likeness float64 // 1 for the word itself
	// IsForm says that it is the same word, as it is or with another ending.
	IsForm bool
}

// These bound the work for one word, however large the vocabulary.
const mostCompared, mostNear, mostForms = 128, 16, 256

// Finder finds near words, on one goroutine.
type Finder struct {
	vocabulary *Vocabulary
	terms      *shelf.Shelf

	found []Word // for the current word
	err   error  // the first sign of a damaged file

	stripper     stripper
	stemmers     stemmers
	query, other skeleton
	key          []byte

	shared  []uint8 // for each term, how many trigrams of the query it has
	sharing []int32
	closest postings.Best
}

// NewFinder returns a Finder. terms is the dictionary of the terms' numbers.
func NewFinder(vocabulary *Vocabulary, terms *shelf.Shelf) *Finder {
	return &Finder{vocabulary: vocabulary, terms: terms, key: make([]byte, 0, 256)}
}

// Spelling returns a term as the documents have it.
func (f *Finder) Spelling(term int) []byte {
	spelling, err := f.vocabulary.Spellings.Get(term)
	f.err = cmp.Or(f.err, err)
	return spelling
}

func (f *Finder) lookUp(dictionary *shelf.Shelf, key []byte) shelf.Numbers {
	terms, err := dictionary.Find(key)
	f.err = cmp.Or(f.err, err)
	return terms
}

// add keeps the greater likeness of a term that was found before.
func (f *Finder) add(word Word) {
	at := slices.IndexFunc(f.found, func(w Word) bool { return w.Term == word.Term })
	if at < 0 {
		f.found = append(f.found, word)
	} else if word.Likeness > f.found[at].Likeness {
		f.found[at] = word
	}
}

func (f *Finder) addForms(terms shelf.Numbers, likeness float64) {
	for i := range min(terms.Len(), mostForms) {
		f.add(Word{terms.At(i), likeness, true})
	}
}

// withSkeleton passes on the terms that have those letters.
func (f *Finder) withSkeleton(letters skeleton, visit func(term int)) {
	f.key = appendSkeletonKey(f.key[:0], letters)
	for _, terms := range [...]shelf.Numbers{f.lookUp(f.terms, f.key[1:]), f.lookUp(f.vocabulary.Forms, f.key)} {
		for i := range terms.Len() {
			visit(terms.At(i))
		}
	}
}

// findItself finds the word.
func (f *Finder) findItself(word []byte) { f.addForms(f.lookUp(f.terms, word), 1) }

// findRespelt finds the word with other accents or links.
func (f *Finder) findRespelt(word []byte) {
	f.query = f.stripper.strip(f.query, word)
	if len(f.query) > 0 {
		f.withSkeleton(f.query, func(term int) { f.add(Word{term, sameLetters, false}) })
	}
}

// findSolid finds linked words written as one.
func (f *Finder) findSolid(linked []byte) {
	f.query = f.stripper.strip(f.query, linked)
	if len(f.query) == 0 {
		return
	}
	f.withSkeleton(f.query, func(term int) {
		if !isLinked(f.Spelling(term)) { // Otherwise its parts were found.
			f.add(Word{term, partly, false})
		}
	})
}

// findForms finds the word respelt, and with other endings.
func (f *Finder) findForms(word []byte) {
	f.findRespelt(word)
	if len(f.query) == 0 {
		return
	}
	f.stemmers.keys(f.key, word, f.vocabulary.Languages, func(key []byte) { f.addForms(f.lookUp(f.vocabulary.Forms, key), sameStem) })
}

// findAlike finds the words that share most of the word's letters.
func (f *Finder) findAlike(word []byte) {
	f.query = f.stripper.strip(f.query, word)
	if len(f.query) < shortestRun && !isOpenSyllable(f.query) {
		return
	}
	forms := len(f.found)
	for _, hit := range f.sharingTrigrams() {
		f.compare(hit.Document, word)
	}
	// A swap in a short word leaves no trigram as it was.
	var swapped []int
	for letters := range f.query.swaps() {
		f.withSkeleton(letters, func(term int) { swapped = append(swapped, term) })
	}
	for _, term := range swapped {
		f.compare(term, word)
	}
	slices.SortStableFunc(f.found[forms:], func(a, b Word) int { return cmp.Compare(b.Likeness, a.Likeness) })
	f.found = f.found[:min(len(f.found), forms+mostNear)]
}

func (f *Finder) compare(term int, word []byte) {
	spelling := f.Spelling(term)
	f.other = f.stripper.strip(f.other, spelling)
	// The parts of linked words are terms too, and must not count twice.
	if isLinked(spelling) && (bytes.Contains(spelling, word) || commonPrefix(f.query, f.other) < len(f.query) && !isSlip(f.query, f.other)) {
		return
	}
	const shortStopWord = 4
	if len(f.other) <= shortStopWord && stops.Of(spelling)&f.vocabulary.Languages != 0 {
		return
	}
	if weight := likeness(f.query, f.other); weight >= leastAlike {
		f.add(Word{term, weight, false})
	}
}

// isLinked is true of wi-fi, and not of 3.14.
func isLinked(word []byte) bool {
	for at, r := range string(word) {
		if isLink(r) && (r != '.' || at == 0 || word[at-1] < '0' || word[at-1] > '9') {
			return true
		}
	}
	return false
}

// sharingTrigrams returns the terms with most of the query's trigrams, for their length.
func (f *Finder) sharingTrigrams() []postings.Hit {
	count := f.vocabulary.Spellings.Len() - 1
	lengths := f.Spelling(count)
	if len(lengths) != count {
		f.err = cmp.Or(f.err, modelfile.Damaged("bad lengths of terms"))
		return nil
	}
	if f.shared == nil {
		f.shared = make([]uint8, count)
	}
	for gram := range f.query.trigrams {
		terms := f.lookUp(f.vocabulary.Trigrams, gram)
		for i := range terms.Len() {
			if term := terms.At(i); uint(term) < uint(count) {
				if f.shared[term] == 0 {
					f.sharing = append(f.sharing, int32(term))
				}
				f.shared[term]++
			}
		}
	}
	f.closest.Reset(mostCompared)
	for _, term := range f.sharing {
		shared, length := int(f.shared[term]), int(lengths[term])
		f.shared[term] = 0
		// A run of letters has two trigrams fewer than letters.
		if needed := min(length, (len(f.query)+1)/2) - 2; shared >= needed {
			f.closest.Offer(postings.Hit{Document: int(term), Score: float64(shared) / float64(length+len(f.query))})
		}
	}
	f.sharing = f.sharing[:0]
	return f.closest.Sorted()
}
