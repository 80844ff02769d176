package pile

import (
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Reader finds a Pile's words in one text at a time, on one goroutine.
type Reader struct {
	pile    *Pile
	scanner *lex.Scanner

	list, previous []byte
	count          int
	places         []int32
	seen           []bool // by place; all false between texts
}

// NewReader returns a Reader for p.
func (p *Pile) NewReader() *Reader { return &Reader{pile: p, scanner: p.analyzer.NewScanner()} }

// split returns the list of a text's words, which lasts until the next call.
func (r *Reader) split(text string) []byte {
	r.list, r.previous, r.count = r.list[:0], nil, 0
	r.scanner.Reset(text)
	r.scanner.Words(r.add)
	return r.list
}

func (r *Reader) add(words []lex.Word) {
	const longestWord = 64 // bytes
	for _, word := range words {
		if r.count >= tokensOfText {
			return
		}
		term := r.scanner.Text[word.Start:word.End]
		if r.scanner.Filters() {
			term = r.scanner.Filter(term)
		}
		if len(term) == 0 || len(term) > longestWord {
			r.previous = nil
			continue
		}
		r.list, r.count = append(append(r.list, term...), wordEnd), r.count+1
		spelt := r.list[len(r.list)-1-len(term) : len(r.list)-1]
		if word.Joined && r.previous != nil {
			r.list, r.count = append(append(append(append(r.list, r.previous...), joint), term...), wordEnd), r.count+1
		}
		r.previous = spelt
	}
}

// Places returns the distinct words of a text that the pile has. They last until the next call.
func (r *Reader) Places(text string) []int32 {
	r.places = r.places[:0]
	for word := range eachWord(r.split(text)) {
		r.places = append(r.places, r.pile.Words.Find(word))
	}
	return r.Distinct(r.places)
}

// Hash is that of all the words of the last text given to Places, by which [Read] knows a copy.
func (r *Reader) Hash() uint64 { return hashOf(r.list) }

// Distinct is Places for one of the pile's Texts.
func (r *Reader) Distinct(text []int32) []int32 {
	if r.seen == nil {
		r.seen = make([]bool, r.pile.Words.Len())
	}
	r.places = r.places[:0]
	for _, place := range text {
		if place != vocab.None && !r.seen[place] {
			r.places, r.seen[place] = append(r.places, place), true
		}
	}
	for _, place := range r.places {
		r.seen[place] = false
	}
	return r.places
}
