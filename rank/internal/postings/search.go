package postings

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// Term is a list, and the weight of its term in a query.
type Term struct {
	List   []byte
	Weight float64
}

// Query asks for the documents whose vectors have the greatest dot product with its terms.
type Query struct {
	Terms []Term
	Pools []Pool
	Top   int
	// Least, unless it is 0, is the lowest score that is wanted.
	Least float64
	// Accept, if it is set, says which documents are wanted.
	Accept func(document int) bool
	// UnitVectors says that no document's vector is longer than 1.
	UnitVectors bool
}

// Searcher answers one query at a time, by MaxScore. In each window it adds up the
// terms that can add most first. Once the rest together cannot lift a document from
// nothing into the best, they are only looked up for documents that still can get
// there. The hits are those of scoring every document. The zero Searcher is ready.
type Searcher struct {
	query  Query
	prunes bool // no term lowers a score
	best   Best
	// bar is a score that every hit reaches, less a margin for rounding.
	bar float64

	cursors []cursor
	// The current window.
	first      int // its first document
	parts      []part
	scores     *[windowSize]float64 // zero but for candidates
	candidates []uint16
	leaders    Best
	members    []part // of the parts that are pools
	// The current pool.
	frequencies *[windowSize]float64 // zero but for pooled
	pooled      []uint16

	// Visited counts the entries that were read or looked up.
	Visited int
}

// cursor is what is left of a term's list.
type cursor struct {
	next   block
	rest   []byte
	weight float64
	most   float64 // that it adds to any score

	// A pool has no list of its own, and its next window is the first of its members'.
	members []cursor
	k1      float64
}

// part is a term in one window.
type part struct {
	block
	weight float64
	reach  float64 // the most that it and the parts after it add to a score

	members []part // of a pool
	k1      float64
}

const (
	ended = math.MaxInt
	// A look-up costs as much as reading this many entries in order.
	lookUpCost = 16
	margin     = 1e-9
)

// Search returns the hits, best first. They last until the next call.
func (s *Searcher) Search(query Query) []Hit {
	if s.scores == nil {
		s.scores = new([windowSize]float64)
	}
	if s.frequencies == nil && len(query.Pools) > 0 {
		s.frequencies = new([windowSize]float64)
	}
	s.query, s.bar = query, math.Inf(-1)
	s.best.Reset(query.Top)
	s.openCursors()
	if query.Least != 0 {
		s.raiseBar(query.Least)
	}
	for s.nextWindow() {
		s.raiseBar(s.best.Bar())
		s.finishCandidates(s.gatherCandidates())
		s.offerCandidates()
	}
	return s.best.Sorted()
}

func (s *Searcher) raiseBar(score float64) {
	if s.prunes {
		s.bar = max(s.bar, score*(1-margin))
	}
}

// openCursors fixes the order of the terms, so that no sum depends on the pruning.
func (s *Searcher) openCursors() {
	s.cursors, s.prunes = s.cursors[:0], true
	for _, term := range s.query.Terms {
		s.cursors = append(s.cursors, s.open(term))
	}
	for _, pool := range s.query.Pools {
		c := cursor{weight: pool.Weight, most: pool.Weight, k1: pool.K1, members: make([]cursor, len(pool.Terms))}
		c.next.window = ended
		for i, term := range pool.Terms {
			c.members[i] = s.open(term)
			c.next.window = min(c.next.window, c.members[i].next.window)
		}
		s.cursors = append(s.cursors, c)
	}
	slices.SortStableFunc(s.cursors, func(a, b cursor) int { return cmp.Compare(b.most, a.most) })
}

func (s *Searcher) open(term Term) cursor {
	c := cursor{rest: term.List, weight: term.Weight}
	for scout := c; scout.advance(); {
		// The weights of a term all have the sign of its IDF.
		adds := term.Weight * weightIn(scout.next.palette, 0)
		c.most, s.prunes = max(c.most, adds), s.prunes && adds >= 0
	}
	c.advance()
	return c
}

// take returns what c has in its next window, and moves on.
func (s *Searcher) take(c *cursor) part {
	p := part{block: c.next, weight: c.weight, k1: c.k1}
	if c.members == nil {
		c.advance()
		return p
	}
	first := len(s.members)
	c.next.window = ended
	for i := range c.members {
		member := &c.members[i]
		if member.next.window == p.window {
			s.members = append(s.members, s.take(member))
		}
		c.next.window = min(c.next.window, member.next.window)
	}
	p.members = s.members[first:]
	return p
}

func (c *cursor) advance() (ok bool) {
	c.next, c.rest, ok = cutBlock(c.rest)
	if !ok {
		c.next.window = ended
	}
	return ok
}

// nextWindow moves to the next window that has any of the terms.
func (s *Searcher) nextWindow() bool {
	window := ended
	for i := range s.cursors {
		window = min(window, s.cursors[i].next.window)
	}
	if window == ended {
		return false
	}
	s.first, s.parts, s.members = window<<windowBits, s.parts[:0], s.members[:0]
	for i := range s.cursors {
		if c := &s.cursors[i]; c.next.window == window {
			s.parts = append(s.parts, s.take(c))
		}
	}
	var sum, squares float64
	for i := range slices.Backward(s.parts) {
		p := &s.parts[i]
		sum += p.most()
		squares += p.weight * p.weight
		p.reach = sum
		if s.query.UnitVectors {
			p.reach = min(sum, math.Sqrt(squares)) // Cauchy–Schwarz
		}
	}
	return true
}

// gatherCandidates adds up each part that could bring in a hit, and returns the others.
func (s *Searcher) gatherCandidates() []part {
	work := 0
	for i := range s.parts {
		p := &s.parts[i]
		// Looking ahead may cost as much as the reading did, and no more.
		work += p.len()
		if s.prunes && s.query.Top <= len(s.candidates) &&
			work >= 2*len(s.candidates)+s.query.Top*(len(s.parts)-i)*lookUpCost {
			s.scoreLeaders(s.parts[i:])
			work = 0
		}
		if p.reach < s.bar {
			return s.parts[i:]
		}
		if p.members == nil {
			s.candidates = addAll(s.scores, s.candidates, p)
		} else {
			s.addPool(p)
		}
		s.Visited += p.len()
	}
	return nil
}

// scoreLeaders raises the bar by the final scores of the candidates that are ahead.
func (s *Searcher) scoreLeaders(rest []part) {
	s.leaders.Reset(s.query.Top)
	bar := s.bar - rest[0].reach
	for _, place := range s.candidates {
		if score := s.scores[place]; score > bar && s.accepts(place) {
			s.leaders.Offer(Hit{int(place), score})
			bar = max(bar, s.leaders.Bar())
		}
	}
	if len(s.leaders.heap) < s.query.Top {
		return
	}
	lowest := math.Inf(1)
	for _, leader := range s.leaders.heap {
		for i := range rest {
			leader.Score += rest[i].at(uint16(leader.Document))
		}
		lowest = min(lowest, leader.Score)
		s.Visited += len(rest)
	}
	s.raiseBar(lowest)
}

func (s *Searcher) accepts(place uint16) bool {
	return s.query.Accept == nil || s.query.Accept(s.first+int(place))
}

// finishCandidates adds the parts to the candidates that can still reach the bar.
func (s *Searcher) finishCandidates(parts []part) {
	work := len(s.candidates)
	for i := range parts {
		p := &parts[i]
		work += p.len()
		if work >= len(s.candidates) {
			s.candidates, work = keepFrom(s.scores, s.candidates, s.bar-p.reach), 0
		}
		if p.members != nil {
			s.addPoolToCandidates(p)
			continue
		}
		if len(s.candidates)*lookUpCost > p.len() {
			addToCandidates(s.scores, p)
			s.Visited += p.len()
			continue
		}
		for _, place := range s.candidates {
			s.scores[place] += p.at(place)
		}
		s.Visited += len(s.candidates)
	}
}

func (s *Searcher) offerCandidates() {
	bar := s.best.Bar()
	if s.query.Least != 0 {
		bar = max(bar, s.query.Least)
	}
	for _, place := range s.candidates {
		// A negative IDF can bring a score back to zero, and so list a document twice.
		if score := s.scores[place]; score >= bar && score != 0 && s.accepts(place) {
			s.best.Offer(Hit{s.first + int(place), score})
			bar = max(bar, s.best.Bar())
		}
		s.scores[place] = 0
	}
	s.candidates = s.candidates[:0]
}

// The loops below are most of a search, and have no branch that depends on a score.
// Their conversions to float64 forbid a fused multiply-add, so all round alike.

// addAll adds p to the scores, and returns the candidates with those that are new.
func addAll(scores *[windowSize]float64, candidates []uint16, p *part) []uint16 {
	n := len(candidates)
	candidates = slices.Grow(candidates, p.len())[:n+p.len()]
	palette, weight := p.palette, p.weight
	for entries := p.entries; len(entries) >= entryBytes; entries = entries[entryBytes:] {
		entry := binary.LittleEndian.Uint32(entries)
		before := scores[uint16(entry)]
		scores[uint16(entry)] = before + float64(weight*weightIn(palette, uint16(entry>>16)))
		candidates[n] = uint16(entry)
		n += oneIf(math.Float64bits(before) == 0)
	}
	return candidates[:n]
}

func addToCandidates(scores *[windowSize]float64, p *part) {
	palette, weight := p.palette, p.weight
	for entries := p.entries; len(entries) >= entryBytes; entries = entries[entryBytes:] {
		entry := binary.LittleEndian.Uint32(entries)
		before := scores[uint16(entry)]
		after := before + float64(weight*weightIn(palette, uint16(entry>>16)))
		isCandidate := -uint64(oneIf(math.Float64bits(before) != 0))
		scores[uint16(entry)] = math.Float64frombits(math.Float64bits(after) & isCandidate)
	}
}

// keepFrom returns the candidates that have the least score, and clears the others.
func keepFrom(scores *[windowSize]float64, candidates []uint16, least float64) []uint16 {
	n := 0
	for _, place := range candidates {
		keep := oneIf(scores[place] >= least)
		scores[place] = math.Float64frombits(math.Float64bits(scores[place]) & -uint64(keep))
		candidates[n] = place
		n += keep
	}
	return candidates[:n]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
