package linear

import "math"

// SGD fits the models of Binary or Softmax by stochastic gradient descent, in memory
// that does not depend on the number of rows. It minimises
//
//	½ Decay Σⱼ wⱼ²/scaleⱼ + mean of weightᵢ loss(row i)
//
// Each step is implicit: it allows for how the step itself changes the row's
// scores, so no rate makes it overshoot.
type SGD struct {
	Loss Loss
	// Exclusive makes it one multinomial model rather than binary ones. It needs Logistic.
	Exclusive bool
	Decay     float64

	columns, models int
	blocks          [][]Lanes // by block of Width models, then by column
	factor          float64   // of every weight, so that decay touches none

	scales             [][]Lanes // like blocks; all 1 if nil
	present, positives []float64 // entries surveyed: by column, and of each model's positive rows

	scores []float32
	steps  []Lanes
	spare  []Entry
}

// Reset sets every weight to zero. Later calls must give the same sizes.
func (s *SGD) Reset(columns, models int) {
	s.columns, s.models, s.factor = columns, models, 1
	s.blocks = zeroedBlocks(s.blocks, columns, models)
	s.scores, s.steps = make([]float32, len(s.blocks)*Width), make([]Lanes, len(s.blocks))
}

func zeroedBlocks(blocks [][]Lanes, columns, models int) [][]Lanes {
	if blocks == nil {
		blocks = make([][]Lanes, (models+Width-1)/Width)
	}
	for b := range blocks {
		blocks[b] = zeroedTable(blocks[b], columns)
	}
	return blocks
}

// Scores returns each model's product with a row. It lasts until the next call of Scores or Step.
func (s *SGD) Scores(row []Entry) []float32 {
	var product Lanes
	for b, block := range s.blocks {
		dot(&product, row, block)
		for l, sum := range product {
			s.scores[b*Width+l] = sum * float32(s.factor)
		}
	}
	return s.scores[:s.models]
}

// Step learns from a row. As in Binary, a target is y × weight; if Exclusive, the
// one positive target is the row's class and weight. The sum of all steps' rate ×
// Decay must stay below 50, or the factor underflows.
func (s *SGD) Step(row []Entry, targets []float32, rate float64) {
	s.factor /= 1 + float64(rate*s.Decay)
	scores := s.Scores(row)
	clear(s.steps)
	if s.Exclusive {
		s.softmaxSteps(row, scores, targets, rate)
	} else {
		s.binarySteps(row, scores, targets, rate)
	}
	for b := range s.steps {
		switch step := &s.steps[b]; {
		case *step == Lanes{}:
		case s.scales == nil:
			add(s.blocks[b], row, step)
		default:
			addScaled(s.blocks[b], row, step, s.scales[b])
		}
	}
}

// Passing over smaller slopes saves most of the writes.
const negligibleSlope = 1e-4

// setStep takes one Newton step on the implicit equation, which for the squared hinge solves it.
func (s *SGD) setStep(model int, slope, curvature, rate, norm float64) {
	s.steps[model/Width][model%Width] = float32(rate * slope / (1 + float64(rate*curvature*norm)) / s.factor)
}

func (s *SGD) binarySteps(row []Entry, scores, targets []float32, rate float64) {
	var norms Lanes
	normsOf := -1 // the block
	for model, target := range targets {
		y, weight := math.Copysign(1, float64(target)), math.Abs(float64(target))
		margin := float64(y * float64(scores[model]))
		slope, curvature := 2*(1-margin), 2.0
		if s.Loss == Logistic {
			slope = 1 / (1 + math.Exp(margin))
			curvature = logisticCurvature(slope)
		}
		if slope < negligibleSlope {
			continue
		}
		if model/Width != normsOf {
			normsOf = model / Width
			s.squaredNorms(&norms, row, normsOf)
		}
		s.setStep(model, y*slope, curvature, rate*weight, float64(norms[model%Width]))
	}
}

// squaredNorms sets norms to Σⱼ scaleⱼ xⱼ² for the models of a block.
func (s *SGD) squaredNorms(norms *Lanes, row []Entry, block int) {
	if s.scales == nil {
		norm := float32(SquaredNorm(row))
		for l := range norms {
			norms[l] = norm
		}
		return
	}
	s.spare = append(s.spare[:0], row...)
	for i := range s.spare {
		s.spare[i].Value *= s.spare[i].Value
	}
	dot(norms, s.spare, s.scales[block])
}

// logisticCurvature is the most that p(1-p) reaches as a miss falls to zero.
func logisticCurvature(miss float64) float64 {
	miss = min(miss, 0.5)
	return miss * (1 - miss)
}

func (s *SGD) softmaxSteps(row []Entry, scores, targets []float32, rate float64) {
	class, top := 0, scores[0]
	for model, score := range scores {
		top = max(top, score)
		if targets[model] > 0 {
			class = model
		}
	}
	total := 0.0
	for model, score := range scores {
		scores[model] = float32(math.Exp(float64(score - top)))
		total += float64(scores[model])
	}
	// All steps are damped alike, by the row's own class: twice, as the others move too.
	var norms Lanes
	s.squaredNorms(&norms, row, class/Width)
	norm := float64(norms[class%Width])
	curvature := 2 * logisticCurvature(1-float64(scores[class])/total)
	for model, odds := range scores {
		slope := -float64(odds) / total
		if model == class {
			slope++
		}
		if math.Abs(slope) >= negligibleSlope {
			s.setStep(model, slope, curvature, rate*float64(targets[class]), norm)
		}
	}
}

// Take returns the weights of a block of Width models by column, and forgets them.
func (s *SGD) Take(block int) []Lanes {
	weights := s.blocks[block]
	s.blocks[block], s.scales = nil, nil
	for column := range weights {
		for l := range weights[column] {
			weights[column][l] *= float32(s.factor)
		}
	}
	return weights
}
