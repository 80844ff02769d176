package langid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// rank returns a decision's answer and up to n-1 runners-up, valid until the next call.
func (w *workspace) rank(d *Detector, decided decision, n int) []Result {
	answer, r := d.result(decided.guess), decided.reading
	w.ranked = append(w.ranked[:0], answer)
	if n == 1 {
		return w.ranked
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
