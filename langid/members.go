package langid

import (
	"slices"

	"github.com/gramsift/gramsift/langid/internal/model"
)

// isStray reports whether a word is unlisted, or clearly more at home in another column.
func isStray(c *contest, row uint16, column int) bool {
	const strayCost = 1.5 * model.PerNat
	return count(row == 0)|count(c.cost(row, column) >= strayCost) != 0
}

// shortlisted is the most favoured members, and the most others, that a text is scored in.
const shortlisted = 4

// poll finds the members of the tails that list a text's strays.
type poll struct {
	hashes  []uint64
	room    [sampleSize + 1]uint64 // for them
	buckets [sampleSize][]byte
	touched byte
	gains   []int16 // of each member, from those words

	shortlist []candidate
}

type candidate struct {
	member, merit int
	isFavoured    bool
}

// take looks up hashes, and returns the greatest of the gains.
func (p *poll) take(d *Detector) (most int) {
	p.gains = append(p.gains[:0], make([]int16, len(d.members))...)
	gains := p.gains
	for i := range d.model.Tails {
		t := &d.model.Tails[i]
		p.findBuckets(t, p.hashes)
		for word, hash := range p.hashes {
			most = max(most, model.AddGains(gains[:t.Len()], p.buckets[word], hash))
		}
		gains = gains[t.Len():]
	}
	clear(p.buckets[:len(p.hashes)]) // so that the pool keeps no model alive
	return most
}

// findBuckets touches every bucket before any is searched, so that their cache misses overlap.
func (p *poll) findBuckets(t *model.Tail, hashes []uint64) {
	for word, hash := range hashes {
		p.buckets[word] = t.Bucket(hash)
	}
	for _, bucket := range p.buckets[:len(hashes)] {
		if len(bucket) > 0 {
			p.touched += bucket[0] + bucket[len(bucket)-1]
		}
	}
}

// hintsAtMember reports whether one member lists many of the strays of a reading.
// Those are few and rare, so this takes a fraction of the time of examining.
func (p *poll) hintsAtMember(d *Detector, r *reading, column int) bool {
	c, b := r.contest, r.batch
	if c.members == 0 || r.isLong {
		return c.members > 0
	}
	all, strays := b.Words(), 0
	for i, hash := range b.Hashes() {
		p.room[min(strays, sampleSize)] = hash
		strays += count(all[i].Script == c.id) & count(isStray(c, b.rows[uint8(i)], column))
	}
	p.hashes = p.room[:min(strays, sampleSize)]
	const leastGain, gainPerWord, usualGainOfStray = 16, 9.6, 19
	needed := leastGain + int(gainPerWord*float64(r.wordCount))
	return len(p.hashes)*usualGainOfStray >= needed && p.take(d) >= needed
}

// findMembers returns the few members that do best on the sample's strays.
func (e *examiner) findMembers(d *Detector, c *contest, column int, onlyFavoured bool) []candidate {
	p := &e.poll
	if c.members == 0 {
		return nil
	}
	p.hashes, p.shortlist = p.room[:0], p.shortlist[:0]
	for i, hash := range e.hashes {
		if isStray(c, e.rows[i], column) {
			p.hashes = append(p.hashes, hash)
		}
	}
	least := max(p.take(d)*4/5, 1)
	for _, member := range c.favoured {
		p.consider(d, candidate{member: member, isFavoured: true}, 0)
	}
	if onlyFavoured {
		return p.shortlist
	}
	favoured := len(p.shortlist)
	for member, gain := range p.gains {
		if int(gain) < least || d.members[member].Script != c.place {
			continue
		}
		if _, isFavoured := slices.BinarySearch(c.favoured, member); !isFavoured {
			p.consider(d, candidate{member: member}, favoured)
		}
	}
	return p.shortlist
}

// consider gives a member its place in the shortlist after those before from, if it has one.
func (p *poll) consider(d *Detector, c candidate, from int) {
	c.merit = int(p.gains[c.member]) - d.prior(d.members[c.member].Language)
	at := len(p.shortlist)
	for at > from && p.shortlist[at-1].merit < c.merit {
		at--
	}
	if at < from+shortlisted {
		p.shortlist = slices.Insert(p.shortlist[:min(len(p.shortlist), from+shortlisted-1)], at, c)
	}
}

// fitMember reports false for a member whose listed words give it no chance of reaching a gain.
func (e *examiner) fitMember(d *Detector, r *reading, listed candidate, toReach float64) (fit, bool) {
	m := &d.members[listed.member]
	e.poll.findBuckets(m.tail, e.hashes)
	for i, hash := range e.hashes {
		e.gains[i] = int16(model.GainIn(e.poll.buckets[i], hash, m.place))
	}
	clear(e.poll.buckets[:len(e.hashes)])
	// Spellings can add to a member's gain, but seldom more than this for each word.
	const reach = 2 * model.PerNat
	if f := e.sumGains(0); f.gain+reach*f.words < toReach && !listed.isFavoured {
		return fit{}, false
	}
	for i := range e.sample {
		w := &e.sample[i]
		if e.gains[i] != 0 || w.Pair {
			continue
		}
		letters := r.batch.Letters(w.Word)
		if w.background < 0 {
			w.background = e.speller.Weigh(d.model, r.contest.Script, letters).Background
		}
		e.profiler.Load(letters)
		e.gains[i] = int16(w.background - e.profiler.Cost(m.tail, m.place))
	}
	f := e.sumGains(m.UsualGain)
	f.isMember = true
	return f, true
}
