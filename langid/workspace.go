package langid

import (
	"sync"

	"github.com/gramsift/gramsift/langid/internal/noise"
)

// workspace is the room for one call. A text takes three steps, each of which makes a
// new value from the last:
//
//	text → reading → decision → Result, ranking or spans
//
// Only buffers outlast a text, so no answer depends on an earlier one.
type workspace struct {
	excerpter excerpter
	scorer    scorer
	judge     judge
	unmasker  noise.Unmasker
	segmenter segmenter
	parts     []part
	ranked    []Result
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func getWorkspace() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	w.scorer.close()
	workspaces.Put(w)
}

// detect returns the decision on text, taken to be in one language.
func (w *workspace) detect(d *Detector, text string) decision {
	decided := w.answer(d, w.read(d, text))
	decided.guess = d.admit(decided.guess)
	return decided
}

// read scores text in its main script, on an excerpt if that is enough.
func (w *workspace) read(d *Detector, text string) *reading {
	return w.confirm(d, w.scorer.read(d, text, w.excerpter.take(text)))
}

// confirm returns r, or a reading of the whole text if r is of an excerpt that leaves a doubt.
func (w *workspace) confirm(d *Detector, r *reading) *reading {
	if r.isExcerpt() && !w.judge.isBeyondDoubt(d, r) {
		return w.scorer.read(d, r.whole, r.whole)
	}
	return r
}

// answer decides on a reading. Where that leaves a doubt, it looks for a disguise.
func (w *workspace) answer(d *Detector, r *reading) decision {
	decided := w.judge.decide(d, r)
	if decided.invitesUnmasking() {
		decided = w.unmask(d, decided)
	}
	return decided
}

// admit returns g, if it is sure enough to be an answer.
func (d *Detector) admit(g guess) guess {
	if g.confidence < d.config.MinConfidence {
		return noGuess
	}
	return g
}

// unmask returns the decision on the plain text, if the one that was decided on is in disguise.
func (w *workspace) unmask(d *Detector, masked decision) decision {
	plain := w.unmasker.Unmask(masked.reading.whole, masked.reading.scripts.touches > 0)
	if plain == "" {
		return masked
	}
	decided := w.judge.decide(d, w.read(d, plain))
	decided.wasUnmasked = true
	return decided
}
