package langid

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// sure is the confidence that leaves no doubt worth looking into.
const sure = 0.9

// guess is a Result by the language's number, which is small enough to pass in registers.
type guess struct {
	language   int
	confidence float64
}

var noGuess = guess{language: -1}

func (d *Detector) result(g guess) (r Result) {
	d.setResult(&r, g)
	return r
}

// setResult spares a batch the copy of each Result, which would stall on the stores that made it.
func (d *Detector) setResult(r *Result, g guess) {
	if g == noGuess {
		*r = unknown
		return
	}
	r.Language, r.Name, r.Confidence = d.code(g.language), d.model.Languages[g.language].Name, g.confidence
}

// decision is the answer for a text, with all that ranking and spans need to know of how it
// was reached. Four fields in 32 bytes stay in registers.
type decision struct {
	guess
	reading *reading
	finding
	wasUnmasked bool // so the reading is of the plain text
}

// finding is how well a text fits.
type finding struct {
	// column is the cheapest, if the text was not refused before any was weighed.
	column  uint8
	verdict verdict
	// isDoubtful is set if the text was examined, or no language is sure.
	isDoubtful bool
	// mayBeUnknown is set unless it is sure to be in one of the model's languages.
	mayBeUnknown bool
}

// isHeld reports whether no column stands for the text.
func (f finding) isHeld() bool { return f.verdict == memberLeads || f.verdict == fitsNothing }

// invitesUnmasking reports whether a disguise could be what leaves the decision in doubt.
func (x decision) invitesUnmasking() bool {
	isShortAndUnsure := x.confidence < sure && (x.reading.wordCount <= noise.ShortText || x.guess == noGuess)
	return isShortAndUnsure || x.mayBeUnknown || x.reading.isEntwined()
}

// judge is the room for deciding on a reading.
type judge struct {
	standings []standing
	examiner  examiner
}

func (j *judge) decide(d *Detector, r *reading) decision {
	c := r.contest
	if c == nil {
		return decision{guess: d.fallBack(r.scripts), reading: r, finding: finding{isDoubtful: true, mayBeUnknown: true}}
	}
	l := j.weigh(d, r)
	var best choice
	if c.allowed[l.column] && !c.hasKin && !l.needsTail(c) { // as for most texts
		best = choice{language: c.Languages[l.column], share: l.known / l.totalOdds, known: l.known}
	} else {
		best = j.choose(d, r, l)
	}
	found := finding{
		column: uint8(l.column), verdict: best.verdict,
		isDoubtful: best.share < sure || best.verdict != unexamined, mayBeUnknown: best.known < sure,
	}
	if best.language < 0 {
		return decision{guess: noGuess, reading: r, finding: found}
	}
	return decision{guess: guess{best.language, r.trust(found.isDoubtful) * best.share}, reading: r, finding: found}
}

// lead is how the cheapest column stands.
type lead struct {
	column    int     // the first of those that cost least
	totalOdds float64 // of the field against it
	known     float64 // from glance
}

// needsTail reports whether the members of the tails have to be asked.
func (l lead) needsTail(c *contest) bool { return l.known == 0 || c.favoured != nil }

func (j *judge) weigh(d *Detector, r *reading) lead {
	// The adder's whole array spares a check of bounds. The loop is long for a single word.
	sums := (*[kernel.MaxWidth]uint16)(r.sums[:kernel.MaxWidth])
	least, odds := r.field.least, r.field.oddsByCost
	total, first := 0.0, uint32(math.MaxUint32)
	for _, column := range r.field.columns {
		excess := sums[column] - least
		total += odds[excess]
		first = min(first, uint32(excess)<<8|uint32(column))
	}
	column := int(uint8(first))
	return lead{column, total, j.glance(d, r, column)}
}

// choice is the likeliest allowed language of a script.
type choice struct {
	language int     // -1 if the text is in none
	share    float64 // its probability in the script
	known    float64 // that of any of the model's languages
	verdict  verdict
}

func (j *judge) choose(d *Detector, r *reading, l lead) choice {
	columns := r.field.columns
	if !slices.ContainsFunc(columns, func(column uint8) bool { return r.contest.allowed[column] }) {
		columns = r.withBestAllowed(columns)
	}
	t := j.tabulate(d, r, l, columns)
	none := choice{language: -1, known: t.known, verdict: t.verdict}
	best, odds := t.bestAllowed(d)
	if best == nil {
		return none
	}
	isFar := best.cost-t.leader.cost > r.unknownGap()
	if !d.config.Force && (isFar || t.leader.language < 0 || t.known < leastKnown) {
		return none
	}
	return choice{best.language, t.known * odds / t.totalOdds, t.known, t.verdict}
}

// withBestAllowed appends the cheapest allowed column, if there is one, to columns.
func (s *score) withBestAllowed(columns []uint8) []uint8 {
	c, best := s.contest, -1
	for column := range c.Languages {
		if c.allowed[column] && (best < 0 || s.sums[column] < s.sums[best]) {
			best = column
		}
	}
	if best < 0 {
		return columns
	}
	return append(columns, uint8(best))
}

// trust returns the probability that the text is prose in a language of its contest's script.
func (r *reading) trust(isDoubtful bool) float64 {
	// A list of names or a piece of code is as much at home in a text in any other language.
	const notProse = 0.45
	id := r.contest.id
	share, all := r.scripts.share(id), r.batch.Words()
	if !r.isLong && (r.isTitle && noise.IsListOfNames(r.text, all) || isDoubtful && id == words.Latin && noise.IsCode(r.text, all)) {
		return notProse * share
	}
	return share
}

// fallBack answers for text in no script that has an allowed language.
func (d *Detector) fallBack(scripts *scriptTally) guess {
	if !d.config.Force || !slices.ContainsFunc(scripts.present, func(id words.Script) bool { return d.contestOf(id) != nil }) {
		return noGuess
	}
	commonest := -1
	for language, isAllowed := range d.allowed {
		if isAllowed && (commonest < 0 || d.prior(language) < d.prior(commonest)) {
			commonest = language
		}
	}
	if commonest < 0 {
		return noGuess
	}
	return guess{language: commonest}
}
