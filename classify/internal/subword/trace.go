package subword

import (
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Trace shares out the weights of text's terms among its words, and passes each
// word to visit with its place in text. A term's weight is split evenly over its
// occurrences, and a pair's between its two words.
func (v *Vocabulary) Trace(text string, weight func(term int32) float64, visit func(start, end int, share float64)) {
	scanner := v.analyzer.NewScanner()
	scanner.TrackOrigin = true
	scanner.Reset(text)
	eachWord := func(do func(term []byte, word lex.Word)) {
		scanner.Words(func(words []lex.Word) {
			for _, word := range words {
				if term := spelling(scanner, word); term != nil {
					do(term, word)
				}
			}
		})
	}

	count := 0 // A list that grew would take several times the memory.
	scanner.Words(func(words []lex.Word) { count += len(words) })
	sequence, distinct := make([]int32, 1, count+2), vocab.NewTable()
	s, unknown := speller{Vocabulary: v}, vocab.NewTable()
	var weights, repeats []float64 // of the distinct words
	eachWord(func(term []byte, _ lex.Word) {
		id := s.find(term)
		if id == vocab.None { // It is numbered as in an Encoder, so that the same pairs are found.
			id = int32(v.words.Len()) + unknown.Add(s.identity(term))
		}
		sequence = append(sequence, id)
		number := distinct.Add(s.identity(term))
		if int(number) == len(weights) {
			weights, repeats = append(weights, s.wordWeight(term, weight)), append(repeats, 0)
		}
		repeats[number]++
	})
	pairShare, place := v.pairShares(append(sequence, edge), weight), 0
	eachWord(func(term []byte, word lex.Word) {
		place++
		number := distinct.Find(s.identity(term))
		start, end := scanner.Origin(word.Start, word.End)
		visit(min(start, end), end, pairShare(place)+weights[number]/repeats[number])
	})
}

// pairShares returns what the word at a place between the edges of a sequence gets of its pairs.
func (v *Vocabulary) pairShares(sequence []int32, weight func(term int32) float64) func(place int) float64 {
	end := len(sequence) - 1
	find := func(first, second int) int32 {
		if first < 0 || second > end {
			return vocab.None
		}
		return v.pairs.find(makePair(sequence[first], sequence[second], second-first > 1))
	}
	halves := map[int32]float64{}
	for second := range sequence {
		for d := 1; d <= v.settings.Distance; d++ {
			halves[find(second-d, second)]++
		}
	}
	delete(halves, vocab.None)
	for id, repeats := range halves {
		halves[id] = weight(int32(v.words.Len())+id) / repeats / 2
	}
	// An edge passes its half to the other word. Two pass theirs to their neighbours.
	ofEdges := 0.0
	if end <= v.settings.Distance {
		ofEdges = halves[find(0, end)]
	}
	return func(place int) (share float64) {
		for d := 1; d <= v.settings.Distance; d++ {
			share += halves[find(place-d, place)] * float64(1+oneIf(place-d == 0))
			share += halves[find(place, place+d)] * float64(1+oneIf(place+d == end))
		}
		return share + ofEdges*float64(oneIf(place == 1)+oneIf(place == end-1))
	}
}

// identity is the same for words that a text counts once, as two numbers of one shape are.
func (s *speller) identity(word []byte) []byte {
	if s.words.Find(word) != vocab.None {
		return word
	}
	id, unknown := s.standIn(word)
	if id != vocab.None {
		return s.words.Key(id)
	}
	return unknown
}

func (s *speller) wordWeight(word []byte, weight func(term int32) float64) float64 {
	if id := s.find(word); id != vocab.None {
		return weight(id)
	}
	sum := 0.0
	for _, place := range s.cut(s.identity(word)) {
		if id := s.grams.Find(s.cutter.gram(place)); id != vocab.None {
			sum += weight(int32(s.Phrases()) + id)
		}
	}
	return sum
}
