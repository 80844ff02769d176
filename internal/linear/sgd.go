package linear

import "math"

// SGD fits the models of Binary or Softmax by stochastic gradient descent, in memory
// that does not depend on the number of rows. It minimises
//
//	½ Decay Σⱼ wⱼ² + mean of weightᵢ loss(row i)
//
// Each step is implicit: it allows for how the step itself changes the row's
// scores, so no rate makes it overshoot.
type SGD struct {
	Loss Loss
	// Exclusive makes it one multinomial model rather than binary ones. It needs Logistic.
	Exclusive bool
	Decay     float64

	models int
	blocks [][]Lanes // by block of Width models, then by column
	scale  float64   // of every weight, so that decay touches none
	scores []float32
	steps  []Lanes
}

// Reset sets every weight to zero.
func (s *SGD) Reset(columns, models int) {
	if s.blocks == nil {
		s.blocks = make([][]Lanes, (models+Width-1)/Width)
		for b := range s.blocks {
			s.blocks[b] = make([]Lanes, columns)
		}
	} else {
		for _, block := range s.blocks {
			clear(block)
		}
	}
	s.models, s.scale = models, 1
	s.scores, s.steps = make([]float32, len(s.blocks)*Width), make([]Lanes, len(s.blocks))
}

// Scores returns each model's product with a row. It lasts until the next call of Scores or Step.
func (s *SGD) Scores(row []Entry) []float32 {
	var product Lanes
	for b, block := range s.blocks {
		dot(&product, row, block)
		for l, sum := range product {
			s.scores[b*Width+l] = sum * float32(s.scale)
		}
	}
	return s.scores[:s.models]
}

// Step learns from a row. As in Binary, a target is y × weight; if Exclusive, the
// one positive target is the row's class and weight. The sum of all steps' rate ×
// Decay must stay below 50, or the scale underflows.
func (s *SGD) Step(row []Entry, targets []float32, rate float64) {
	s.scale /= 1 + float64(rate*s.Decay)
	scores, norm := s.Scores(row), SquaredNorm(row)
	clear(s.steps)
	if s.Exclusive {
		s.softmaxSteps(scores, targets, rate, norm)
	} else {
		s.binarySteps(scores, targets, rate, norm)
	}
	for b := range s.steps {
		if s.steps[b] != (Lanes{}) {
			add(s.blocks[b], row, &s.steps[b])
		}
	}
}

// setStep takes one Newton step on the implicit equation, which for the squared hinge solves it.
func (s *SGD) setStep(model int, slope, curvature, rate, norm float64) {
	const negligible = 1e-4 // Passing over such slopes saves most of the writes.
	if math.Abs(slope) > negligible {
		s.steps[model/Width][model%Width] = float32(rate * slope / (1 + float64(rate*curvature*norm)) / s.scale)
	}
}

func (s *SGD) binarySteps(scores, targets []float32, rate, norm float64) {
	for model, target := range targets {
		y, weight := math.Copysign(1, float64(target)), math.Abs(float64(target))
		margin := y * float64(scores[model])
		if s.Loss == Logistic {
			miss := 1 / (1 + math.Exp(margin))
			s.setStep(model, y*miss, logisticCurvature(miss), rate*weight, norm)
		} else if margin < 1 {
			s.setStep(model, 2*y*(1-margin), 2, rate*weight, norm)
		}
	}
}

// logisticCurvature is the most that p(1-p) reaches as a miss falls to zero.
func logisticCurvature(miss float64) float64 {
	miss = min(miss, 0.5)
	return miss * (1 - miss)
}

func (s *SGD) softmaxSteps(scores, targets []float32, rate, norm float64) {
	class, top := 0, scores[0]
	for model, score := range scores {
		if top = max(top, score); targets[model] > 0 {
			class = model
		}
	}
	total := 0.0
	for model, score := range scores {
		scores[model] = float32(math.Exp(float64(score - top)))
		total += float64(scores[model])
	}
	// One curvature for all keeps the steps' sum at zero. It is doubled as the rivals move too.
	curvature := 2 * logisticCurvature(1-float64(scores[class])/total)
	for model, odds := range scores {
		slope := -float64(odds) / total
		if model == class {
			slope++
		}
		s.setStep(model, slope, curvature, rate*float64(targets[class]), norm)
	}
}

// Take returns the weights of a block of Width models by column, and forgets them.
func (s *SGD) Take(block int) []Lanes {
	weights := s.blocks[block]
	s.blocks[block] = nil
	for column := range weights {
		for l := range weights[column] {
			weights[column][l] *= float32(s.scale)
		}
	}
	return weights
}
