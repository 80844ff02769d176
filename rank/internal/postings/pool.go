package postings

// Pool is terms that count as one. Their lists hold frequencies, and with f the sum
// of a document's, each times its term's weight, the pool adds Weight × f / (f + K1).
type Pool struct {
	Terms      []Term
	Weight, K1 float64
}

// saturate returns what p adds for a pooled frequency.
func (p *part) saturate(frequency float64) float64 {
	return p.weight * frequency / (frequency + p.k1)
}

// len returns the number of entries.
func (p *part) len() int {
	n := p.block.len()
	for i := range p.members {
		n += p.members[i].len()
	}
	return n
}

// most returns the most that p adds to a score.
func (p *part) most() float64 {
	if p.members == nil {
		return p.weight * weightIn(p.palette, 0)
	}
	frequency := 0.0
	for i := range p.members {
		frequency += p.members[i].most()
	}
	return p.saturate(frequency)
}

// at returns what p adds to the score of the document at a place.
func (p *part) at(place uint16) float64 {
	if p.members == nil {
		return float64(p.weight * p.weightAt(place))
	}
	frequency := 0.0
	for i := range p.members {
		frequency += p.members[i].at(place)
	}
	return p.saturate(frequency)
}

// addPool is addAll for a pool.
func (s *Searcher) addPool(p *part) {
	for i := range p.members {
		s.pooled = addAll(s.frequencies, s.pooled, &p.members[i])
	}
	for _, place := range s.pooled {
		if s.scores[place] == 0 {
			s.candidates = append(s.candidates, place)
		}
		s.scores[place] += p.saturate(s.frequencies[place])
		s.frequencies[place] = 0
	}
	s.pooled = s.pooled[:0]
}

// addPoolToCandidates reads each list of a pool or looks the candidates up in it, whichever costs less.
func (s *Searcher) addPoolToCandidates(p *part) {
	for i := range p.members {
		member := &p.members[i]
		if len(s.candidates)*lookUpCost > member.len() {
			s.pooled = addAll(s.frequencies, s.pooled, member)
			s.Visited += member.len()
			continue
		}
		for _, place := range s.candidates {
			s.frequencies[place] += member.at(place)
		}
		s.Visited += len(s.candidates)
	}
	for _, place := range s.candidates {
		s.scores[place] += p.saturate(s.frequencies[place])
		s.frequencies[place] = 0
	}
	for _, place := range s.pooled {
		s.frequencies[place] = 0
	}
	s.pooled = s.pooled[:0]
}
