package langid

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

const unknownGap, unknownGapPerWord = 6 * model.PerNat, 2 * model.PerNat

// unknownGap returns how far every allowed language must be behind another one
// for the text to be Unknown. It grows with each word, so that text in a close
// relative of an allowed language still gets that, with a low confidence.
func (s *scorer) unknownGap(c *contest) int {
	return unknownGap + unknownGapPerWord*s.wordCount/unitsPerWord(c)
}

// unitsPerWord returns how many of the scanner's words make a real one: in Han, two
// characters and two pairs.
func unitsPerWord(c *contest) int { return 1 + 3*count(c.id == words.Han) }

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

func (s *scorer) detect(d *Detector, text string) Result {
	return d.result(s.answer(d, s.scoreMain(d, text)))
}

// answer is for the text that was just scored in c. Where that leaves a doubt, it
// looks for a disguise, and then leaves the scorer with the plain text.
func (s *scorer) answer(d *Detector, c *contest) guess {
	s.wasUnmasked = false
	best := s.decide(d, c)
	isShortAndUnsure := best.confidence < sure && (s.wordCount <= shortText || best == noGuess)
	if isShortAndUnsure || s.known < sure || s.verdict == memberLeads || s.isEntwined() {
		best = s.unmasked(d, c, best)
	}
	if best.confidence < d.config.MinConfidence {
		return noGuess
	}
	return best
}

func (s *scorer) unmasked(d *Detector, c *contest, masked guess) guess {
	text := cmp.Or(s.whole, s.text) // as scoring again would overwrite an excerpt
	plain, isGuess := s.unmasker.unmask(text, s.scripts.touches > 0)
	if plain == nil {
		return masked
	}
	maskedGain := s.bestGain(c)
	// The string is dropped before its bytes are used again.
	c = s.scoreMain(d, unsafe.String(unsafe.SliceData(plain), len(plain)))
	if s.wasUnmasked = !isGuess || s.bestGain(c) >= maskedGain+model.MostGain; !s.wasUnmasked {
		c = s.scoreMain(d, text)
	}
	return s.decide(d, c)
}

// decide answers for the text that was just scored in c.
func (s *scorer) decide(d *Detector, c *contest) guess {
	if s.verdict, s.known = unexamined, 0; c == nil {
		return s.fallBack(d)
	}
	if c.mayBeMisdecoded && !d.config.Force && isMisdecoded(s.text) {
		s.verdict = fitsNothing
		return noGuess
	}
	field := s.weighField(d, c)
	s.known = field.known
	var language int
	var share float64
	if c.allowed[field.first] && !c.hasTwins && field.known > 0 && c.favoured == nil {
		language, share = c.Languages[field.first], field.known/field.totalOdds // as for most texts
	} else {
		language, share = s.choose(d, c, field)
	}
	if language < 0 {
		return noGuess
	}
	s.isDoubtful = share < sure || s.verdict != unexamined
	return guess{language, s.trust(c) * share}
}

// trust returns the probability that the text is prose in a language of c's script.
func (s *scorer) trust(c *contest) float64 {
	share, all := s.scripts.share(c.id), s.scanner.Words()
	if !s.isLong && (s.isTitle && isListOfNames(s.text, all) || s.isDoubtful && c.id == words.Latin && isCode(s.text, all)) {
		return notProse * share
	}
	return share
}

// choose returns the likeliest allowed language with its probability in the script,
// or -1 if the text is in none.
func (s *scorer) choose(d *Detector, c *contest, f *field) (language int, share float64) {
	columns := f.columns
	if !slices.ContainsFunc(columns, func(column uint8) bool { return c.allowed[column] }) {
		columns = s.withBestAllowed(c, columns)
	}
	t := s.tabulate(d, c, f, columns)
	s.known = t.known
	best, odds := -1, 0.0
	for i, entry := range t.standings {
		if entry.language < 0 || !d.allowed[entry.language] {
			continue
		}
		if own := t.oddsOf(entry); best < 0 || own > odds || own == odds && entry.cost < t.standings[best].cost {
			best, odds = i, own
		}
	}
	if best < 0 {
		return -1, 0
	}
	isFar := t.standings[best].cost-t.leader.cost > s.unknownGap(c)
	if !d.config.Force && (isFar || t.leader.language < 0 || t.known < leastKnown) {
		return -1, 0
	}
	return t.standings[best].language, t.known * odds / t.totalOdds
}

// withBestAllowed appends the cheapest allowed column, if there is one, to columns.
func (s *scorer) withBestAllowed(c *contest, columns []uint8) []uint8 {
	best := -1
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

// fallBack answers for text in no script that has an allowed language.
func (s *scorer) fallBack(d *Detector) guess {
	if !d.config.Force || !slices.ContainsFunc(s.scripts.present, func(id words.Script) bool { return d.contestOf(id) != nil }) {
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

// field is the columns that are near the best one.
type field struct {
	columns    []uint8
	least      uint16
	oddsByCost []float64

	first     int // the first of those that cost least
	totalOdds float64
	known     float64 // from glance

	room [kernel.MaxWidth]uint8
}

// weighField completes the field that findNear began.
func (s *scorer) weighField(d *Detector, c *contest) *field {
	f := &s.field
	sums, least, odds := &s.sumRoom, f.least, f.oddsByCost
	total, first := 0.0, uint32(math.MaxUint32)
	for _, column := range f.columns {
		excess := sums[column] - least
		total += odds[excess]
		first = min(first, uint32(excess)<<8|uint32(column))
	}
	f.first, f.totalOdds = int(uint8(first)), total
	f.known = s.glance(d, c, f.first)
	return f
}

// standing is how a language did on a text.
type standing struct {
	language int // -1 for letters that are no language
	twin     int // the same for the scripts of one language
	cost     int
	odds     float64 // against the leader
}

// table is the standings of a text's columns and members.
type table struct {
	standings []standing
	leader    standing
	totalOdds float64
	// known is the probability that the text is in any of the model's languages.
	known float64
}

// tabulate returns the standings of columns, which include the field's, and of the
// members that come near. They are valid until the next call.
func (s *scorer) tabulate(d *Detector, c *contest, f *field, columns []uint8) table {
	t := table{standings: s.standings[:0], known: f.known}
	for _, column := range columns {
		entry := standing{language: -1, twin: -1, cost: int(s.sums[column])}
		if int(column) < c.Other() {
			entry.language, entry.twin = c.Languages[column], c.Languages[c.twins[column]]
		}
		t.standings = append(t.standings, entry)
	}
	if f.known == 0 || c.favoured != nil {
		t.standings, t.known = s.examine(d, c, t.standings, f.known)
	}
	t.leader = slices.MinFunc(t.standings, func(a, b standing) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(min(a.language, 0), min(b.language, 0)))
	})
	for i := range t.standings {
		if entry := &t.standings[i]; entry.cost-t.leader.cost < len(f.oddsByCost) {
			entry.odds = f.oddsByCost[entry.cost-t.leader.cost]
			t.totalOdds += entry.odds
		}
	}
	s.standings = t.standings
	return t
}

// oddsOf returns the odds of a language together with its twins, which can outdo a
// cheaper language: zh-Hans and zh-Hant do, for a character that both write.
func (t *table) oddsOf(of standing) (odds float64) {
	for i := range t.standings {
		if t.standings[i].twin == of.twin {
			odds += t.standings[i].odds
		}
	}
	return odds
}

// rank returns the answer and up to n-1 runners-up, valid until the next call.
func (s *scorer) rank(d *Detector, text string, n int) []Result {
	answer := s.detect(d, text)
	s.ranked = append(s.ranked[:0], answer)
	if n == 1 {
		return s.ranked
	}
	main := d.mainContest(&s.scripts)
	if main != nil {
		s.appendRunnersUp(d, main, n)
	}
	for _, id := range s.scripts.present {
		if c := d.contestOf(id); c != nil && c != main && c.anyAllowed {
			s.scoreIn(d, c, s.text)
			s.appendRunnersUp(d, c, n)
		}
	}
	runnersUp := s.ranked[1:]
	slices.SortStableFunc(runnersUp, func(a, b Result) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for i := range runnersUp {
		// One from another script can outdo an answer that has close rivals.
		if answer != unknown {
			runnersUp[i].Confidence = min(runnersUp[i].Confidence, answer.Confidence)
		}
	}
	return s.ranked[:min(n, len(s.ranked))]
}

// appendRunnersUp ranks the n best languages of the script that was just scored.
func (s *scorer) appendRunnersUp(d *Detector, c *contest, n int) {
	var room [kernel.MaxWidth]uint8
	columns := room[:c.Other()+1]
	for i := range columns {
		columns[i] = uint8(i)
	}
	t := s.tabulate(d, c, s.weighField(d, c), columns)
	share := s.trust(c) * t.known / t.totalOdds
	slices.SortStableFunc(t.standings, func(a, b standing) int { return cmp.Compare(a.cost, b.cost) })
	for _, entry := range t.standings {
		if entry.language < 0 || !d.allowed[entry.language] {
			continue
		}
		result := d.result(guess{entry.language, share * t.oddsOf(entry)})
		language := languageOf(result)
		if !slices.ContainsFunc(s.ranked, func(r Result) bool { return languageOf(r) == language }) {
			s.ranked = append(s.ranked, result)
			if n--; n == 0 {
				return
			}
		}
	}
}

// languageOf returns a result's tag without its script, in any of the Codes.
func languageOf(r Result) string {
	tag, _, _ := strings.Cut(r.Language, "_")
	return langcode.WithoutScript(tag)
}
