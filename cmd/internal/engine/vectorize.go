package engine

import (
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/tfidf"
)

// Vectorize asks for each text's vector. It has no options, as a vectorizer holds its own.
type Vectorize struct{}

// Declare implements [Settings].
func (*Vectorize) Declare(*option.Table) {}

// Needs implements [Request].
func (*Vectorize) Needs() kind.Kind { return kind.Vectorizer }

func (*Vectorize) prepare(m *Model) (Job, error) {
	return func() Worker {
		var vector tfidf.Vector
		addVector := VectorFields(m.Vectorizer)
		return oneByOne(func(text string, r *result.Result) {
			m.Vectorizer.TransformInto(&vector, text)
			addVector(r, vector)
		})
	}, nil
}

// VectorFields returns a function for one goroutine, which adds a vector of v as
// the lists columns, terms and values. Hashed columns have no terms.
func VectorFields(v *tfidf.Vectorizer) func(r *result.Result, vector tfidf.Vector) {
	hasTerms := v.Config().HashColumns == 0
	var columns, terms, values []byte
	return func(r *result.Result, vector tfidf.Vector) {
		columns, terms, values = columns[:0], terms[:0], values[:0]
		for i, column := range vector.Columns {
			if i > 0 {
				columns, terms, values = append(columns, ','), append(terms, ','), append(values, ',')
			}
			columns = strconv.AppendInt(columns, int64(column), 10)
			values = strconv.AppendFloat(values, vector.Values[i], 'g', -1, 64)
			if hasTerms {
				terms = result.AppendString(terms, v.Term(int(column)))
			}
		}
		r.EncodedList("columns", string(columns))
		if hasTerms {
			r.EncodedList("terms", string(terms))
		}
		r.EncodedList("values", string(values))
	}
}
