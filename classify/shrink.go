package classify

import (
	"cmp"
	"context"
	"io"
	"math"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// basePrice is what a weight must be worth, in the sense of package weights, for
// any model to keep it. At this price pruning costs no measurable accuracy.
const basePrice = 2e-6

// newLinearModel prunes and quantises weights, as far as f.Config.MaxSize needs.
func newLinearModel(ctx context.Context, f facts, source termSource, exact *weights.Exact) (*Model, error) {
	const dearest = 1e12
	return fitSize(ctx, f.Config.MaxSize, func(squeeze float64) (*Model, error) {
		price := basePrice * math.Pow(dearest, squeeze)
		kept, terms, gain, err := source.keep(exact.Terms(price), squeeze > 0)
		if err != nil {
			return nil, err
		}
		table, err := exact.Quantize(terms, price, gain)
		return newModel(f, kept, table), err
	})
}

// fitSize returns the least squeezed model of at most maxSize bytes, if that is not
// zero. Models shrink as squeeze goes from 0 to 1.
func fitSize(ctx context.Context, maxSize int64, build func(squeeze float64) (*Model, error)) (*Model, error) {
	const (
		halvings = 12
		spare    = 64 // for a MinConfidence
	)
	var fitting *Model
	smallest := int64(math.MaxInt64)
	squeeze, low, high := 0.0, 0.0, 1.0
	for range 1 + halvings {
		model, err := build(squeeze)
		if err != nil || maxSize == 0 {
			return model, err
		}
		size, err := model.WriteTo(io.Discard)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		size += spare
		switch {
		case size > maxSize:
			low, smallest = squeeze, min(smallest, size)
		case squeeze == 0:
			return model, nil
		case model.features.len() <= 1: // It has learnt nothing.
			high = squeeze
		default:
			fitting, high = model, squeeze
		}
		squeeze = (low + high) / 2
	}
	if fitting == nil {
		return nil, fault.OverLimit(maxSizeOption, "the model cannot be made to fit %s %d; the smallest has %d bytes", maxSizeOption, maxSize, smallest)
	}
	return fitting, nil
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
