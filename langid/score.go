package langid

import (
	"math"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// scorer is the room for one call. It adds up what a text's words cost in each
// language of a script.
type scorer struct {
	scanner words.Scanner
	speller model.Speller
	scripts scriptTally

	text    string
	whole   string // what text is an excerpt of, or ""
	excerpt []byte
	opening *contest // for the main script of the text's first batch

	// sums holds each column's cost for the wordCount words that were scored.
	sums      []uint16
	wordCount int
	// unlisted holds the places of those to spell out, of which the first spelt were.
	unlisted   []uint8
	spelt      int
	isSpelling bool // the speller is on the next
	// longGain is how much less they cost the cheapest column than the Background, for a
	// text of several batches. longUnspelt is how many of them were neither listed nor spelt.
	longGain, longUnspelt        int
	isLong, isTitle, wasUnmasked bool
	// isDoubtful is set if the text fits poorly, or no language is sure.
	isDoubtful bool
	// known is the probability that it is in one of the model's languages.
	known   float64
	verdict verdict
	repeats repeats

	limits, unlistedRoom [words.Batch]uint8
	rows                 [words.Batch]uint16
	sumRoom              [kernel.MaxWidth]uint16
	totals               [kernel.MaxWidth]int64
	near                 [kernel.MaxWidth]uint8
	field                field
	variant              [words.MaxLetters]rune
	standings            []standing
	ranked               []Result
	unmasker             unmasker
	examiner             *examiner
	segmenter            *segmenter
}

var scorers = sync.Pool{New: func() any { return new(scorer) }}

func getScorer() *scorer { return scorers.Get().(*scorer) }

func (s *scorer) release() {
	s.text, s.whole, s.opening = "", "", nil // so that the pool keeps none alive
	s.scanner.Tables = nil
	s.scanner.Reset("")
	scorers.Put(s)
}

// scoreMain tallies the text's scripts and scores it in the main one. It returns
// nil if that is not one to answer in.
func (s *scorer) scoreMain(d *Detector, text string) *contest {
	s.open(d, text)
	return s.scoreOpened(d)
}

func (s *scorer) scoreOpened(d *Detector) *contest {
	s.lookUp(d)
	s.sum(d)
	s.lookUpSpelling()
	return s.finish(d)
}

// open, lookUp, sum, lookUpSpelling and finish are the steps of scoreMain. Each asks for
// the memory that the next will read, which can arrive while other texts take their steps.
func (s *scorer) open(d *Detector, text string) {
	if excerpt := s.takeExcerpt(text); excerpt != "" {
		s.openAll(d, excerpt)
		s.whole = text
		return
	}
	s.openAll(d, text)
}

func (s *scorer) openAll(d *Detector, text string) {
	s.text, s.whole, s.opening, s.isLong, s.isTitle = text, "", nil, false, false
	s.scanner.Tables = &d.wordTables
	s.scanner.Reset(text)
	s.scanner.Next()
}

func (s *scorer) lookUp(d *Detector) {
	s.scripts.reset()
	s.repeats.reset()
	batch := s.scanner.Words()
	if len(batch) == 0 || s.scanner.Done() && !d.config.Force && isSymbols(s.text, batch) {
		return
	}
	// Most texts are all in the script of their first word.
	first := s.survey(batch[0].Script, d.model.MaxCost)
	switch {
	case !s.scanner.Done():
		s.scripts.add(&s.scanner)
	case first.words == len(batch):
		s.scripts.addAmount(first.script, 1) // With one script, the amount does not matter.
	default:
		s.tallyMixed(d)
	}
	if s.opening = d.mainContest(&s.scripts); s.opening == nil {
		return
	}
	if s.opening.id != first.script {
		first = s.survey(s.opening.id, d.model.MaxCost)
	}
	s.findBatch(d, s.opening, first)
}

func (s *scorer) sum(d *Detector) {
	if s.opening != nil {
		s.sumListed(d, s.opening)
	}
}

func (s *scorer) lookUpSpelling() {
	if s.isSpelling {
		s.speller.LookUp()
	}
}

func (s *scorer) finish(d *Detector) *contest {
	c := s.opening
	if c != nil {
		s.finishSpelling(d, c)
	}
	if !s.scanner.Done() {
		// A long text usually goes on in the script that it opens in.
		s.scoreRest(d, c, func() { s.scripts.add(&s.scanner) })
		if c = d.mainContest(&s.scripts); c != s.opening && c != nil {
			s.scoreIn(d, c, s.text)
		}
	}
	if s.whole != "" && !s.isBeyondDoubt(d, c) {
		s.openAll(d, s.whole)
		return s.scoreOpened(d)
	}
	return c
}

// scoreIn scores the text's words in one script.
func (s *scorer) scoreIn(d *Detector, c *contest, text string) {
	s.scanner.Reset(text)
	s.scanner.Next()
	s.repeats.reset()
	s.scoreBatch(d, c)
	s.scoreRest(d, c, func() {})
}

func (s *scorer) scoreBatch(d *Detector, c *contest) {
	s.findBatch(d, c, s.survey(c.id, d.model.MaxCost))
	s.sumListed(d, c)
	s.lookUpSpelling()
	s.finishSpelling(d, c)
}

// scoreRest adds to the batch that was just scored all later ones, of which it tells
// onNext. With a nil contest it only scans.
func (s *scorer) scoreRest(d *Detector, c *contest, onNext func()) {
	clear(s.totals[:])
	wordCount, unspelt := 0, 0
	for {
		if c != nil {
			if wordCount += s.wordCount; c.HasTables() {
				unspelt += len(s.findUnlisted()) - s.spelt
			}
			for column, sum := range s.sums {
				s.totals[column] += int64(sum) - int64(c.priors[column])
			}
		}
		if !s.scanner.Next() {
			break
		}
		if onNext(); c != nil {
			s.scoreBatch(d, c)
		}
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
	if s.isLong = true; c.HasBackground() {
		best := slices.Index(totals, least)
		s.longUnspelt = int(float64(unspelt) * scale)
		s.longGain = int(float64(s.totals[c.Background()]-least+int64(c.priors[best])) * scale)
	}
	for column := range s.sums {
		s.sums[column] = math.MaxUint16
		if column < len(totals) {
			s.sums[column] = uint16(min(math.Ceil(float64(totals[column]-least)*scale), math.MaxUint16))
		}
	}
	s.findNear(d)
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
