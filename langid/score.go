package langid

import "github.com/gramsift/gramsift/langid/internal/noise"

// scorer makes the reading of a text: it finds the main script, and adds up what the
// words cost in each language of that.
type scorer struct {
	// reading is the one under way. It starts from nothing for each text.
	reading reading
	scripts scriptTally
	adder   adder
	batch   batch
}

// read scores text, which is whole or an excerpt of it.
func (s *scorer) read(d *Detector, whole, text string) *reading {
	s.open(d, whole, text)
	s.lookUp(d)
	s.sum(d)
	s.lookUpSpelling()
	return s.finish(d)
}

// open, lookUp, sum, lookUpSpelling and finish are the steps of read. Each asks for
// the memory that the next will read, which can arrive while other texts take their steps.
func (s *scorer) open(d *Detector, whole, text string) {
	r := &s.reading
	r.text, r.whole, r.scripts, r.batch, r.score = text, whole, &s.scripts, &s.batch, score{}
	s.batch.start(d, text)
}

func (s *scorer) lookUp(d *Detector) {
	r, b := &s.reading, &s.batch
	s.scripts.reset()
	all := b.Words()
	if len(all) == 0 || b.Done() && !d.config.Force && noise.IsSymbols(r.text, all) {
		return
	}
	// Most texts are all in the script of their first word.
	first := b.survey(all[0].Script, d.model.MaxCost)
	switch {
	case !b.Done():
		s.scripts.add(&b.Scanner)
	case first.words == len(all):
		s.scripts.addAmount(first.script, 1) // With one script, the amount does not matter.
	default:
		s.scripts.addMixed(d, &b.Scanner)
	}
	c := d.mainContest(&s.scripts)
	if c == nil {
		return
	}
	if c.id != first.script {
		first = b.survey(c.id, d.model.MaxCost)
	}
	r.contest = c
	r.wordCount, r.isTitle = b.lookUp(c, first, d.model.MaxCost)
}

func (s *scorer) sum(d *Detector) {
	if r := &s.reading; r.contest != nil {
		s.adder.sumListed(d, &s.batch, &r.score)
	}
}

func (s *scorer) lookUpSpelling() { s.adder.lookUpSpelling(&s.reading.score) }

func (s *scorer) finish(d *Detector) *reading {
	r := &s.reading
	s.adder.finishSpelling(d, &s.batch, &r.score)
	if !s.batch.Done() {
		r.score = s.finishLong(d, r.text, r.score)
	}
	return r
}

// close lets go of the text and the model, so that the pool keeps neither alive.
func (s *scorer) close() {
	s.reading.text, s.reading.whole, s.reading.contest = "", "", nil
	s.batch.Tables = nil
	s.batch.Reset("")
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
