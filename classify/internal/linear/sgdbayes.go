package linear

// Survey notes a row for ScaleByBayes. Call it between Reset and the first Step.
func (s *SGD) Survey(row []Entry, targets []float32) {
	if s.present == nil {
		s.present, s.positives = make([]float64, s.columns), make([]float64, s.models)
		s.scales = zeroedBlocks(s.scales, s.columns, s.models)
	}
	s.spare = append(s.spare[:0], row...)
	for i, e := range row {
		s.spare[i].Value = 1
		s.present[e.Column]++
	}
	clear(s.steps)
	for model, target := range targets {
		if target > 0 {
			s.steps[model/Width][model%Width] = 1
			s.positives[model] += float64(len(row))
		}
	}
	for b := range s.steps {
		if s.steps[b] != (Lanes{}) {
			add(s.scales[b], s.spare, &s.steps[b])
		}
	}
}

// ScaleByBayes regularises a column less, and learns it faster, the better it tells
// a model's classes apart in the rows surveyed. The scale is that of Binary's
// NB-SVM, blended with a plain share of 1. The last column, the intercept, has 1.
func (s *SGD) ScaleByBayes(plain float32) {
	const smoothing, leastShare = 3, 1e-7
	if s.present == nil {
		s.scales = nil
		return
	}
	total := 2.0
	for _, n := range s.present {
		total += n
	}
	for b, block := range s.scales {
		lanes := min(Width, s.models-b*Width)
		var share, factor Lanes
		for l := range lanes {
			share[l] = float32((s.positives[b*Width+l] + 1) / total)
		}
		var sum [Width]float64
		for column, n := range s.present {
			for l, p := range block[column][:lanes] {
				ratio := roughLog((p/share[l] + smoothing) / (max(float32(n)-p, 0)/max(1-share[l], leastShare) + smoothing))
				block[column][l] = ratio * ratio
				sum[l] += float64(float64(ratio*ratio) * n)
			}
		}
		for l := range lanes {
			factor[l] = (1 - plain) * float32(total/(sum[l]+2))
		}
		for column := range block {
			for l := range lanes {
				block[column][l] = plain + float32(factor[l]*block[column][l])
				if column == len(block)-1 {
					block[column][l] = 1
				}
			}
		}
	}
	s.present = nil
}
