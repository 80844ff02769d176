package bayes

import "math"

// Options say how counts become scores.
type Options struct {
	// Complement scores a label by how badly a text fits all the others (Rennie et al. 2003).
	Complement bool
	// Alpha is added to every count.
	Alpha float64
	// LabelWeights is nil, or multiplies each label's counts.
	LabelWeights []float64
	// Absent is how many of the terms to leave out of V, as the vocabulary of a fold lacks them.
	Absent int
}

// Scorer gives the joint log likelihoods of scikit-learn's MultinomialNB and ComplementNB.
//
// With n for the count of term t under label k, and V terms, a term's weight splits
// into a part for the label, one for the term, and one that is 0 wherever n is:
//
//	multinomial: log (n+α)/(Nₖ+αV)         = log α/(Nₖ+αV) + 0          + log(1 + n/α)
//	complement: −log (Nₜ−n+α)/(N−Nₖ+αV)    = log(N−Nₖ+αV)  − log(Nₜ+α) − log(1 − n/(Nₜ+α))
//
// So the weights are as sparse as the counts.
type Scorer struct {
	// Priors is where a text's scores start.
	Priors []float64

	byLabel []float64
	terms   []termWeights
	cells   []Cell
}

type termWeights struct {
	common     float64
	start, end int
}

// NewScorer derives the weights from c.
func NewScorer(c *Counts, o Options) *Scorer {
	labels := len(c.Documents)
	weight := func(label int) float64 {
		if o.LabelWeights == nil {
			return 1
		}
		return o.LabelWeights[label]
	}
	s := &Scorer{Priors: make([]float64, labels), byLabel: make([]float64, labels), terms: make([]termWeights, len(c.Terms))}
	labelTotals, total := make([]float64, labels), 0.0
	for term, cells := range c.Terms {
		start, termTotal := len(s.cells), 0.0
		for _, cell := range cells {
			cell.Count *= weight(int(cell.Label))
			labelTotals[cell.Label] += cell.Count
			termTotal += cell.Count
			s.cells = append(s.cells, cell)
		}
		total += termTotal
		s.terms[term] = termWeights{start: start, end: len(s.cells)}
		if o.Complement {
			s.terms[term].common = -math.Log(termTotal + o.Alpha)
		}
		for i := start; i < len(s.cells); i++ {
			n := s.cells[i].Count
			if o.Complement {
				s.cells[i].Count = math.Log((termTotal + o.Alpha) / (termTotal - n + o.Alpha))
			} else {
				s.cells[i].Count = math.Log1p(n / o.Alpha)
			}
		}
	}

	smoothing, documents := o.Alpha*float64(max(1, len(c.Terms)-o.Absent)), 0.0
	for label, n := range c.Documents {
		documents += n * weight(label)
	}
	for label, n := range c.Documents {
		if o.Complement {
			s.byLabel[label] = math.Log(max(0, total-labelTotals[label]) + smoothing)
			continue
		}
		s.byLabel[label] = math.Log(o.Alpha / (labelTotals[label] + smoothing))
		// A label has no documents only inside cross-validation, where it needs a finite score.
		s.Priors[label] = math.Log(max(n, 0.5) * weight(label) / documents)
	}
	return s
}

// Add adds the weights of a vector to scores.
func (s *Scorer) Add(scores []float64, terms []int32, values []float64) {
	length, common := 0.0, 0.0
	for i, term := range terms {
		length += values[i]
		common += values[i] * s.terms[term].common
	}
	for i, term := range terms { // The loop above has no branch to miss, so it fetched these together.
		value, weights := values[i], &s.terms[term]
		for _, cell := range s.cells[weights.start:weights.end] {
			scores[cell.Label] += value * cell.Count
		}
	}
	for label, weight := range s.byLabel {
		scores[label] += length*weight + common
	}
}
