package calibrate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
)

func TestExpAll(t *testing.T) {
	odds := make([]float64, 1)
	for x := 0.0; x > -300; x -= 0.013 {
		if got := expAll(odds, []float64{x + 1}, 1, 2); math.Abs(got/math.Exp(2*(x+1-1))-1) > 2e-13 {
			t.Fatalf("exp(%g) = %g, want %g", 2*x, got, math.Exp(2*x))
		}
	}
	if got := expAll(odds, []float64{-1e300}, 0, 1); !(got >= 0 && got < 1e-300) {
		t.Errorf("far below the top, got %g", got)
	}
}

func TestFitSoftmaxFindsTheTemperature(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]Sample, 20_000)
	for i := range samples {
		scores := []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		// The best of the scores with Gumbel noise is a draw from their softmax.
		beta, noisy := math.Exp(1-0.3*scores[Best(scores)]), make([]float64, len(scores))
		for k, score := range scores {
			noisy[k] = beta*score - math.Log(random.ExpFloat64())
		}
		samples[i] = Sample{Scores: scores, Label: int32(Best(noisy))}
	}
	for _, level := range []float64{-4, 0, 5} {
		if got, _, _ := FitSoftmax(Softmax{Level: level, Cue: TopScore}, 2, samples); math.Abs(got.Level-1) > 0.05 || math.Abs(got.Slope+0.3) > 0.05 {
			t.Errorf("from %g, got %+v", level, got)
		}
	}
}

func TestFitSoftmaxFindsTheTilts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	first, second := []float64{0, -1, -3}, []float64{0, 1, 0}
	want := []float64{0, -0.3 + 0.5, -0.9}
	samples := make([]Sample, 40_000)
	for i := range samples {
		scores, noisy := make([]float64, 3), make([]float64, 3)
		for k := range scores {
			scores[k] = random.NormFloat64()
			noisy[k] = 2*(scores[k]+want[k]) - math.Log(random.ExpFloat64())
		}
		samples[i] = Sample{Scores: scores, Label: int32(Best(noisy))}
	}
	got, offsets, _ := FitSoftmax(Softmax{}, 2, samples, first, second)
	if math.Abs(math.Exp(got.Level)-2) > 0.05 || math.Abs(offsets[1]-want[1]) > 0.03 || math.Abs(offsets[2]-want[2]) > 0.03 {
		t.Errorf("got %+v and the offsets %v", got, offsets)
	}
}

// Scores are drawn so that the true probabilities are known: the softmax of twice
// the scores, or for each label by itself, the sigmoid of twice its score less one.
func TestFitGivesTheTrueProbabilities(t *testing.T) {
	const rows, labels = 20_000, 3
	for _, multiLabel := range []bool{false, true} {
		truth := func(scores []float64) (p [labels]float64) {
			sum := math.Exp(2*scores[0]) + math.Exp(2*scores[1]) + math.Exp(2*scores[2])
			for label, score := range scores {
				p[label] = math.Exp(2*score) / sum
				if multiLabel {
					p[label] = 1 / (1 + math.Exp(1-2*score))
				}
			}
			return p
		}
		random, scores := rand.New(rand.NewPCG(3, 3)), make([][]float64, rows)
		h := &HeldOut{Sizes: []float64{1, 1, 1}, Weights: []float64{1, 1, 1}, LabelsOf: make([][]int32, rows)}
		h.Scores = func(dst []float64, row int) []float64 { return append(dst[:0], scores[row]...) }
		for row := range scores {
			h.Rows, scores[row] = append(h.Rows, row), []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
			draw := random.Float64()
			for label, p := range truth(scores[row]) {
				if multiLabel {
					draw = random.Float64()
				}
				if draw >= 0 && draw < p {
					h.LabelsOf[row] = append(h.LabelsOf[row], int32(label))
				}
				draw -= p
			}
		}
		h.Novelty = make([]float32, rows)
		c := New(Logits, labels, rows, multiLabel)
		if err := cmp.Or(c.Fit(t.Context(), h, 2), c.Verify(labels)); err != nil {
			t.Fatal(err)
		}
		odds := make([]float64, labels)
		for _, scores := range scores[:20] {
			_, total := c.Probabilities(odds, scores, 0)
			for label, want := range truth(scores) {
				if got := odds[label] / total; math.Abs(got-want) > 0.02 {
					t.Errorf("multi-label %t, scores %.2f: label %d has %.3f, want %.3f", multiLabel, scores, label, got, want)
				}
			}
		}
	}
}

func TestTargets(t *testing.T) {
	cuts := []Cut{{0.9, 10, 9}, {0.7, 100, 86}, {0.5, 120, 96}, {0.1, 400, 100}}
	for target, want := range map[float64]float64{0.7: 0.5, 0.8: 0.7, 0.9: 0.9, 0.99: 0.9} {
		if got, hasMargin := ForPrecision(cuts, target); got.Threshold != want || hasMargin != (target <= 0.8) {
			t.Errorf("for a precision of %g, got %+v, margin %t", target, got, hasMargin)
		}
	}
	for target, want := range map[float64]float64{0.8: 0.7, 0.85: 0.5, 1: 0.1} {
		if got, hasMargin := ForRecall(cuts, 100, target); got.Threshold != want || hasMargin != (target < 1) {
			t.Errorf("for a recall of %g, got %+v, margin %t", target, got, hasMargin)
		}
	}
}

func TestFitSigmoid(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(2, 2)), Sigmoid{Level: -3, Slope: 2}
	outcomes := make([]Outcome, 50_000)
	for i := range outcomes {
		score := random.NormFloat64()
		outcomes[i] = Outcome{float32(score), random.Float64() < 1/(1+math.Exp(3-2*score))}
	}
	got, _ := FitSigmoid(Sigmoid{Slope: 1}, outcomes)
	if math.Abs(got.Level-truth.Level) > 0.1 || math.Abs(got.Slope-truth.Slope) > 0.1 {
		t.Errorf("got %+v", got)
	}

	f1 := func(threshold float64) float64 {
		var hits, attempts float64
		for _, o := range outcomes {
			given := got.Probability(float64(o.Score)) >= threshold
			if given && o.True {
				hits, attempts = hits+1, attempts+2
			} else if given || o.True {
				attempts++
			}
		}
		return 2 * hits / attempts
	}
	got.FitThreshold(outcomes)
	for other := 0.05; other < 1; other += 0.05 {
		if f1(other) > f1(got.Threshold)+0.005 {
			t.Errorf("the threshold %.2f has a better F1 than %.2f", other, got.Threshold)
		}
	}
}

func TestSeparableOutcomesStayFinite(t *testing.T) {
	got, _ := FitSigmoid(Sigmoid{Slope: 1}, []Outcome{{-1, false}, {1, true}})
	if p := got.Probability(1); !(p > 0.6 && p < 0.95) {
		t.Errorf("two outcomes give the probability %g", p)
	}
}
