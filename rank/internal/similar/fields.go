package similar

import (
	"iter"
	"math"
)

// The words of a name say much the same thing, so their information adds up to a few times
// that of the name. At 2 products were matched worse, and with no limit so was anything
// with a description.
const mostRedundancy = 4

// fieldWeights says how much the words of a row's field count. A field can do no more to
// tell rows apart than the entropy of its values, however many words it spends on that.
type fieldWeights struct {
	information []float64 // by word
	entropy     []float64 // by field; nil if there is only one
}

func (c *corpus) weighFields(fields int) (w fieldWeights) {
	if fields < 2 {
		return w
	}
	type value struct {
		field uint16
		hash  uint64
	}
	var values []value
	counts, filled := map[value]float64{}, make([]float64, fields)
	for _, text := range c.texts {
		for field := range fieldsOf(text) {
			v := value{field: field[0].field}
			for _, t := range field {
				v.hash = (v.hash + uint64(t.word) + 1) * 0x9E3779B97F4A7C15
			}
			values = append(values, v)
			counts[v]++
			filled[v.field]++
		}
	}
	w.entropy = make([]float64, fields)
	for _, v := range values {
		w.entropy[v.field] += math.Log((filled[v.field]+1)/counts[v]) / filled[v.field]
	}
	w.information = c.information
	return w
}

func (w fieldWeights) of(field []token) float64 {
	if w.entropy == nil {
		return 1
	}
	information := 0.0
	for _, t := range field {
		information += w.information[t.word]
	}
	return min(1, mostRedundancy*w.entropy[field[0].field]/information)
}

// fieldsOf yields the fields that have words.
func fieldsOf(text []token) iter.Seq[[]token] {
	return func(yield func([]token) bool) {
		for rest := text; len(rest) > 0; {
			var field []token
			field, rest = cutField(rest, rest[0].field)
			if !yield(field) {
				return
			}
		}
	}
}

// cutField returns the tokens of a field, if text starts with it.
func cutField(text []token, field uint16) (first, rest []token) {
	end := 0
	for end < len(text) && text[end].field == field {
		end++
	}
	return text[:end], text[end:]
}
