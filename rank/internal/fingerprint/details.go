package fingerprint

import "github.com/twmb/murmur3"

// In a text of fewer words, which is a few sentences, any word may be the one that matters.
const briefWords = 200

// Details are what two letters from one template differ in, though they share nearly all their runs.
type Details struct {
	// Counts has the numbers, symbols and names, and in a brief text every pair of
	// neighbouring words, by their hashes and modulo 256.
	Counts                 [64]uint8
	Negations, BriefFields uint8
}

// count adds a token to each quarter, so that only one change in 16⁴ goes unseen.
func (d *Details) count(token []byte) {
	const width = 16
	hash := murmur3.Sum64(token)
	for start := 0; start < len(d.Counts); start += width {
		d.Counts[start+int(hash%width)]++
		hash /= width
	}
}

// add counts the details of a field. Its starts end with that of the next token.
func (d *Details) add(w *wording, starts []int) {
	d.Negations += w.negations
	if w.halves < 2*briefWords {
		d.BriefFields++
		for i, end := range starts[2:] {
			d.count(w.text[starts[i]:end])
		}
		return
	}
	for _, tokens := range w.notable {
		d.count(w.text[starts[tokens.first]:starts[tokens.last+1]])
	}
}

// conflict reports whether each has a detail that the other lacks, or one a negation.
func (d *Details) conflict(other *Details) bool {
	var hasMore, hasFewer bool
	for i, count := range d.Counts {
		surplus := int8(count - other.Counts[i])
		hasMore, hasFewer = hasMore || surplus > 0, hasFewer || surplus < 0
	}
	return hasMore && hasFewer || d.Negations != other.Negations || d.BriefFields != other.BriefFields
}

// isNegation takes an English word in lower case, without its apostrophe.
func isNegation(word []byte) bool {
	switch string(word) {
	case "no", "not", "non", "never", "without", "cannot", "cant", "wont", "dont", "doesnt", "didnt",
		"isnt", "arent", "wasnt", "werent", "hasnt", "havent", "hadnt", "couldnt", "shouldnt", "wouldnt":
		return true
	}
	return false
}
