package classify

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// basePrice is what a weight must be worth, in the sense of package weights, for
// any model to keep it. At this price pruning costs no measurable accuracy.
const basePrice = 2e-6

// builder makes a model with the given facts. It shrinks as squeeze goes from 0 to 1.
type builder func(f facts, squeeze float64) (*Model, error)

// linearBuilder prunes and quantises the weights in cells, which it empties when first called.
func linearBuilder(source termSource, bias []float64, cells []weights.Batches) builder {
	const dearest = 1e12
	gather := sync.OnceValue(func() *weights.Exact {
		batches := slices.Concat(cells...)
		clear(cells)
		return weights.NewExact(batches, source.reach, len(bias))
	})
	return func(f facts, squeeze float64) (*Model, error) {
		exact, price := gather(), basePrice*math.Pow(dearest, squeeze)
		kept, terms, gain, err := source.keep(exact.Terms(price), squeeze > 0)
		if err != nil {
			return nil, err
		}
		f.Bias = bias
		table, err := exact.Quantize(terms, price, gain)
		return newModel(f, kept, table), err
	}
}

// fit returns the least squeezed model that has no more bytes than any f.Config.MaxSize.
func (build builder) fit(ctx context.Context, f facts) (_ *Model, isPruned bool, _ error) {
	maxSize := f.Config.MaxSize
	const (
		halvings = 12
		spare    = 64 // for a MinConfidence
	)
	var fitting *Model
	smallest := int64(math.MaxInt64)
	squeeze, low, high := 0.0, 0.0, 1.0
	for range 1 + halvings {
		model, err := build(f, squeeze)
		if err != nil || maxSize == 0 {
			return model, false, err
		}
		size, err := model.WriteTo(io.Discard)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, false, err
		}
		size += spare
		switch {
		case size > maxSize:
			low, smallest = squeeze, min(smallest, size)
		case squeeze == 0:
			return model, false, nil
		case model.features.len() <= 1: // It has learnt nothing.
			high = squeeze
		default:
			fitting, high = model, squeeze
		}
		squeeze = (low + high) / 2
	}
	if fitting == nil {
		return nil, false, fault.OverLimit(maxSizeOption, "the model cannot be made to fit %s %d; the smallest has %d bytes", maxSizeOption, maxSize, smallest)
	}
	return fitting, true, nil
}

// tfidfSource returns the terms of a vectorizer, given the sum of each one's squared
// values over the corpus. A norm depends on every term, so all stay unless size matters.
func tfidfSource(vectorizer *tfidf.Vectorizer, energy []float32) termSource {
	all, reach := make([]int32, len(energy)), make([]float32, len(energy))
	for column := range all {
		all[column], reach[column] = int32(column), energy[column]*linear.Recurrence(vectorizer.DF(column))
	}
	return termSource{reach, func(wanted []int32, squeeze bool) (featurizer, []int32, float64, error) {
		if !squeeze || vocab.Of(vectorizer).Hashed() {
			return tfidfFeatures{vectorizer}, all, 1, nil
		}
		if len(wanted) == 0 {
			wanted = all[:1]
		}
		subset, err := vectorizer.Subset(wanted)
		return tfidfFeatures{subset}, wanted, normGain(vectorizer.Config().Weighting, reach, wanted), err
	}}
}

// normGain undoes, on average, the growth of the values that a norm no longer
// shares out among all the terms.
func normGain(weighting tfidf.Weighting, reach []float32, kept []int32) float64 {
	whole, part := 0.0, 0.0
	for _, r := range reach {
		whole += float64(r)
	}
	for _, term := range kept {
		part += float64(reach[term])
	}
	switch {
	case part == 0, weighting.Norm == tfidf.NoNorm, weighting.Norm == "" && weighting.TF == tfidf.BM25TF:
		return 1
	case weighting.Norm == tfidf.L1:
		return part / whole
	}
	return math.Sqrt(part / whole)
}
