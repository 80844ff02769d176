package langid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// rank returns the answer for text and up to n-1 runners-up, valid until the next call.
func (w *workspace) rank(d *Detector, text string, n int) []Result {
	decided := w.detect(d, text)
	w.ranked = append(w.ranked[:0], d.result(decided.guess))
	left := 1.0 // the probability that the parts of a mixed text leave to other languages
	if mix := decided.reading.suspectMix(d); mix.contest != nil {
		left = w.rankParts(d, w.weighParts(d, text, w.findCuts(d, text, &decided), mix))
		decided = w.detect(d, text) // as the spans have used up its reading
	}
	answer, r, placed := w.ranked[0], decided.reading, len(w.ranked)
	if n == 1 {
		return w.ranked[:1]
	}
	if r.contest != nil {
		w.ranked = w.judge.appendRunnersUp(w.ranked, d, r, decided.isDoubtful, n)
	}
	for _, id := range r.scripts.present {
		if c := d.contestOf(id); c != nil && c != r.contest && c.anyAllowed {
			other := *r
			other.score = w.scorer.scoreIn(d, c, r.text)
			w.ranked = w.judge.appendRunnersUp(w.ranked, d, &other, decided.isDoubtful, n)
		}
	}
	for i := placed; i < len(w.ranked); i++ {
		w.ranked[i].Confidence *= left
	}
	runnersUp := w.ranked[1:]
	slices.SortStableFunc(runnersUp, func(a, b Result) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for i := range runnersUp {
		// One from another script can outdo an answer that has close relatives.
		if answer != unknown {
			runnersUp[i].Confidence = min(runnersUp[i].Confidence, answer.Confidence)
		}
	}
	return w.ranked[:min(n, len(w.ranked))]
}

// rankParts starts the ranking anew with the parts of a mixed text, if there are any. It returns
// the probability that they leave.
func (w *workspace) rankParts(d *Detector, parts []part) (left float64) {
	left = 1
	for i, p := range parts {
		left -= p.confidence
		if i == 0 {
			w.ranked[0] = d.result(d.admit(p.guess))
		}
		if result := d.result(p.guess); result != unknown && result != w.ranked[0] {
			w.ranked = append(w.ranked, result)
		}
	}
	return max(left, 0)
}

// appendRunnersUp appends the n best languages of a reading that ranked lacks.
func (j *judge) appendRunnersUp(ranked []Result, d *Detector, r *reading, isDoubtful bool, n int) []Result {
	var room [kernel.MaxWidth]uint8
	columns := room[:r.contest.Other()+1]
	for i := range columns {
		columns[i] = uint8(i)
	}
	t := j.tabulate(d, r, j.weigh(d, r), columns)
	share := r.trust(isDoubtful) * t.known / t.totalOdds
	slices.SortStableFunc(t.standings, func(a, b standing) int { return cmp.Compare(a.cost, b.cost) })
	before := len(ranked)
	for _, entry := range t.standings {
		if len(ranked)-before == n {
			break
		}
		if entry.language < 0 || !d.allowed[entry.language] {
			continue
		}
		result := d.result(guess{entry.language, share * t.oddsOf(entry)})
		language := languageOf(result)
		if !slices.ContainsFunc(ranked, func(r Result) bool { return languageOf(r) == language }) {
			ranked = append(ranked, result)
		}
	}
	return ranked
}

// languageOf returns a result's tag without its script, in any of the Codes.
func languageOf(r Result) string {
	tag, _, _ := strings.Cut(r.Language, "_")
	return langcode.WithoutScript(tag)
}
