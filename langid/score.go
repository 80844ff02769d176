package langid

import (
	"math"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// scorer is the room for one call. It adds up what a text's words cost in each
// language of a script.
type scorer struct {
	scanner words.Scanner
	speller model.Speller
	scripts scriptTally

	// sums holds each column's cost for the wordCount words that were scored.
	sums      []uint16
	wordCount int

	limits         [words.Batch]uint8
	rows, unlisted [words.Batch]uint16
	sumRoom        [kernel.MaxWidth]uint16
	totals         [kernel.MaxWidth]int64
	near           [kernel.MaxWidth]uint8
	odds           [kernel.MaxWidth]float64
	variant        [words.MaxLetters]rune
	ranked         []Result
	segmenter      *segmenter
}

var scorers = sync.Pool{New: func() any { return new(scorer) }}

func getScorer() *scorer { return scorers.Get().(*scorer) }

func (s *scorer) release() {
	s.scanner.Reset("") // so that the pool does not keep the text alive
	scorers.Put(s)
}

// scoreMain tallies the text's scripts and scores it in the main one. It returns
// nil if that is not one to answer in.
func (s *scorer) scoreMain(d *Detector, text string) *contest {
	s.scripts.reset()
	if s.scanner.Reset(text); !s.scanner.Next() {
		return nil
	}
	if s.scanner.Done() && !d.config.Force && isSymbols(text, s.scanner.Words()) {
		return nil
	}
	s.scripts.add(text, s.scanner.Words())
	c := d.mainContest(&s.scripts)
	if s.scanner.Done() {
		if c != nil {
			s.scoreBatch(d, c)
		}
		return c
	}

	// A long text usually goes on in the script that it opens in.
	s.scoreBatches(d, c, func() { s.scripts.add(text, s.scanner.Words()) })
	main := d.mainContest(&s.scripts)
	if main != c && main != nil {
		s.scoreIn(d, main, text)
	}
	return main
}

// scoreIn scores the text's words in one script.
func (s *scorer) scoreIn(d *Detector, c *contest, text string) {
	s.scanner.Reset(text)
	s.scanner.Next()
	s.scoreBatches(d, c, func() {})
}

// scoreBatches scores the scanner's batch and all later ones, of which it tells
// onNext. With a nil contest it only scans.
func (s *scorer) scoreBatches(d *Detector, c *contest, onNext func()) {
	clear(s.totals[:])
	wordCount := 0
	for {
		if c != nil {
			s.scoreBatch(d, c)
			wordCount += s.wordCount
			for column, sum := range s.sums {
				s.totals[column] += int64(sum) - int64(c.priors[column])
			}
		}
		if !s.scanner.Next() {
			break
		}
		onNext()
	}
	if c == nil {
		return
	}

	// Scale the totals to those of a single batch with words like these.
	totals := s.totals[:c.Other()+1]
	for column := range totals {
		totals[column] += int64(c.priors[column])
	}
	s.wordCount = min(wordCount, words.Batch)
	scale, least := float64(max(s.wordCount, 1))/float64(max(wordCount, 1)), slices.Min(totals)
	for column := range s.sums {
		s.sums[column] = math.MaxUint16
		if column < len(totals) {
			s.sums[column] = uint16(min(math.Ceil(float64(totals[column]-least)*scale), math.MaxUint16))
		}
	}
}

// These limit what a word can cost one language above another.
const (
	nameCost  = 3 * model.PerNat // for one with a capital, as names travel
	speltCost = 10 * model.PerNat
)

// spellingMargin returns the lead that so many unlisted words seldom overturn.
func spellingMargin(unlisted int) int { return (3 + 2*min(unlisted, 4)) * model.PerNat }

// scoreBatch sets sums for the scanner's batch. Listed words cost one lookup
// and one row each. Spelling out the others takes ten times as long, so it is
// done only while they could change the answer.
func (s *scorer) scoreBatch(d *Detector, c *contest) {
	s.sums, s.wordCount = s.sumRoom[:len(c.priors)], 0
	copy(s.sums, c.priors)
	if !c.HasTables() {
		return
	}
	batch := s.scanner.Words()
	kernel.Find(s.rows[:], c.Words, s.scanner.Hashes())
	// Working without branches spares a misprediction for most words.
	var wordCount, names, unlisted int
	limits := [2]uint8{d.model.MaxCost, nameCost}
	for i := range batch {
		w, at := &batch[i], uint8(i)
		inScript, isName := count(w.Script == c.id), count(w.Capital)&count(i > 0)
		s.rows[at] *= uint16(inScript)
		s.limits[at], s.unlisted[uint8(unlisted)] = limits[isName&1], uint16(i)
		wordCount += inScript
		names += inScript & isName
		unlisted += inScript & count(s.rows[at] == 0) &^ count(w.Pair)
	}
	if 3*names > 2*wordCount { // in a title or in capitals, these are no names
		for i := range batch {
			s.limits[i] = d.model.MaxCost
		}
	}
	s.wordCount = wordCount
	kernel.AddRows(s.sums, c.WordRows, s.rows[:len(batch)], s.limits[:])

	for done, i := range s.unlisted[:unlisted] {
		if s.isSettled(d, c, spellingMargin(unlisted-done)) {
			return
		}
		s.addUnlisted(d, c, s.sums, batch[i], s.limits[i])
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// isSettled reports whether the answer leads by more than margin.
func (s *scorer) isSettled(d *Detector, c *contest, margin int) bool {
	least := kernel.Min(s.sums)
	near := kernel.AtMost(&s.near, s.sums, above(least, margin))
	if c.allowed[near[0]] {
		return len(near) == 1
	}
	// The text is clearly in another language, and so it is Unknown.
	margin += s.unknownGap(c)
	return !d.config.Force && !slices.ContainsFunc(kernel.AtMost(&s.near, s.sums, above(least, margin)), func(column uint8) bool { return c.allowed[column] })
}

func above(cost uint16, margin int) uint16 { return uint16(min(int(cost)+margin, math.MaxUint16)) }

// addUnlisted adds to sums the cost of a word that the table does not have.
func (s *scorer) addUnlisted(d *Detector, c *contest, sums []uint16, w words.Word, limit uint8) {
	letters := s.scanner.Letters(w)
	if isStretched(letters) {
		// "goooood" may be "good" or "god", and "sooo" is "so" before it is "soo".
		hashes := [2]uint64{words.Hash(shorten(s.variant[:0], letters, 2))}
		letters = shorten(s.variant[:0], letters, 1)
		hashes[1] = words.Hash(letters)
		var rows [2]uint16
		if kernel.Find(rows[:], c.Words, hashes[:]); rows != [2]uint16{} {
			// Rows are in order of frequency. Taking 1 off makes "none" the last.
			rows[0] = min(rows[0]-1, rows[1]-1) + 1
			kernel.AddRows(sums, c.WordRows, rows[:1], []uint8{limit})
			return
		}
	}
	costs, _ := s.speller.Spell(d.model, c.Script, letters)
	kernel.AddExcess(sums, costs, uint16(min(limit, speltCost)))
}

// isStretched reports whether a word has one letter three times running, as in
// "nooo". A word made mostly of such runs is more likely a hand on a keyboard.
func isStretched(letters []rune) bool {
	runs, stretched := 0, 0
	for i, letter := range letters {
		if i == 0 || letter != letters[i-1] {
			runs++
			stretched += count(i+2 < len(letters) && letter == letters[i+1] && letter == letters[i+2])
		}
	}
	return stretched > 0 && 2*stretched <= runs
}

// shorten appends letters to dst, with each run of three or more cut to length.
func shorten(dst, letters []rune, length int) []rune {
	for start, end := 0, 0; start < len(letters); start = end {
		for end < len(letters) && letters[end] == letters[start] {
			end++
		}
		if end-start < 3 {
			dst = append(dst, letters[start:end]...)
		} else {
			dst = append(dst, letters[start:start+length]...)
		}
	}
	return dst
}
