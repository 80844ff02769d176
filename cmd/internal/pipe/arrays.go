package pipe

import (
	"context"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

func vectorize(c *Call) (any, error) {
	if err := c.configure(threadsOption{&c.threads}); err != nil {
		return nil, err
	}
	vectors, err := c.Model.Vectorizer.TransformAll(context.Background(), c.Texts(), c.threads)
	c.AddMatrix(vectors)
	return nil, err
}

// AddMatrix adds the three arrays of a CSR matrix: values, columns, and where each row starts.
func (c *Call) AddMatrix(rows []tfidf.Vector) {
	values, columns, starts := make(pieces, len(rows)), make(pieces, len(rows)), make([]int64, len(rows)+1)
	for i, row := range rows {
		values[i], columns[i] = bytesOf(row.Values), bytesOf(row.Columns)
		starts[i+1] = starts[i] + int64(len(row.Columns))
	}
	c.frames = append(c.frames, values, columns, pieces{bytesOf(starts)})
}

// verdicts has a row for each text, and a column for each label.
type verdicts struct {
	probabilities []float64 // zeros for a text with no known term
	accepted      []bool
}

// listProbabilities gives the two arrays of verdicts, unrounded, as log loss and ROC curves need.
func listProbabilities(c *Call) (any, error) {
	if err := c.configure(threadsOption{&c.threads}); err != nil {
		return nil, err
	}
	newWorker := func() func([]string) (verdicts, error) { return judge{c.Model.Classifier}.verdicts }
	c.frames = make([]pieces, 2)
	return nil, parallel.Map(context.Background(), c.threads, c.batches, newWorker, func(v verdicts) error {
		c.frames[0], c.frames[1] = append(c.frames[0], bytesOf(v.probabilities)), append(c.frames[1], bytesOf(v.accepted))
		return nil
	})
}

type judge struct{ *classify.Model }

func (j judge) verdicts(texts []string) (verdicts, error) {
	width := len(j.Labels())
	v := verdicts{make([]float64, len(texts)*width), make([]bool, len(texts)*width)}
	var row []classify.Prediction
	for i, text := range texts {
		row = j.AppendProbabilities(row[:0], text)
		for label, p := range row {
			v.probabilities[i*width+label], v.accepted[i*width+label] = p.Probability, p.Accepted
		}
	}
	return v, nil
}

// listValues gives a frame with a numeric model's value for each text, unrounded.
func listValues(c *Call) (any, error) {
	if err := c.configure(threadsOption{&c.threads}); err != nil {
		return nil, err
	}
	predict := func(texts []string) ([]float64, error) { //nolint:unparam // parallel.Map sets the signature.
		values := make([]float64, len(texts))
		for i, text := range texts {
			values[i] = c.Model.Classifier.PredictNumber(text).Value
		}
		return values, nil
	}
	c.frames = make([]pieces, 1)
	return nil, parallel.Map(context.Background(), c.threads, c.batches, func() func([]string) ([]float64, error) { return predict }, func(values []float64) error {
		c.frames[0] = append(c.frames[0], bytesOf(values))
		return nil
	})
}
