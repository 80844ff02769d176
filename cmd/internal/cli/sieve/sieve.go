// Package sieve decides which records of a crawl are kept, and which of their lines.
// docs/crawl.md is its manual.
package sieve

import (
	"errors"
	"sync"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/langid"
)

// Reason says why a record is not kept.
type Reason int

// The reasons, after Kept.
const (
	Kept Reason = iota
	LowConfidence
	OtherLanguage
	Undetermined
	Broken
	Undecodable
	reasons
)

func (r Reason) String() string {
	return [reasons]string{"kept", "low_confidence", "other_language", "undetermined", "broken", "undecodable"}[r]
}

// Sieve is the rules of one run. It is safe for concurrent use.
type Sieve struct {
	// Detector has no minimum confidence, so that every record has a best guess. It
	// answers with tags, as other codes may not tell a language's scripts apart.
	Detector      *langid.Detector
	Codes         map[string]string // how each tag is written, if not as it is
	MinConfidence float64
	Thresholds    map[string]float64 // by tag, in place of MinConfidence
	Keep          map[string]bool    // by tag; nil keeps every language
	DropLines     bool
	Summary       *Summary // if one is wanted

	byLanguage sync.Map // of the detectors for lines
}

// Verdict is what becomes of one record.
type Verdict struct {
	Guess  langid.Result // whatever its confidence
	Answer langid.Result // und below the threshold
	Reason Reason

	bytes                      int // of the text as it was read
	droppedLines, droppedBytes int
}

var unknown = langid.Result{Language: langid.Unknown, Name: "Unknown"}

// Threshold returns the least confidence that a language needs.
func (s *Sieve) Threshold(tag string) float64 {
	if threshold, ok := s.Thresholds[tag]; ok {
		return threshold
	}
	return s.MinConfidence
}

// Written returns a verdict's guess or answer in the Codes.
func (s *Sieve) Written(r langid.Result) langid.Result {
	if code, ok := s.Codes[r.Language]; ok {
		r.Language = code
	}
	return r
}

// CodesOf returns the Codes for a detector's tags.
func CodesOf(detector *langid.Detector, codes langid.Codes) map[string]string {
	if codes == langid.BCP47 {
		return nil
	}
	byTag := map[string]string{}
	for _, language := range detector.Languages() {
		byTag[language.Tag] = codes.Of(language)
	}
	return byTag
}

// Worker judges records on one goroutine.
type Worker struct {
	sieve    *Sieve
	texts    []string
	guesses  []langid.Result
	verdicts []Verdict
	lines    lineFilter
}

// NewWorker returns a worker with buffers of its own.
func (s *Sieve) NewWorker() *Worker { return &Worker{sieve: s} }

// Judge returns a verdict for each row, and drops the foreign lines of those that are
// kept. Both serve until the next call.
func (w *Worker) Judge(rows []records.Row) ([]Verdict, error) {
	s := w.sieve
	w.texts, w.verdicts = w.texts[:0], w.verdicts[:0]
	for i := range rows {
		w.texts = append(w.texts, rows[i].Text)
	}
	w.guesses = s.Detector.AppendDetectEach(w.guesses[:0], w.texts)
	clear(w.texts)
	w.lines.reset()
	for i := range rows {
		verdict := s.judge(&rows[i], w.guesses[i])
		if s.DropLines {
			if err := w.dropLines(&rows[i], &verdict); err != nil {
				return nil, err
			}
		}
		w.verdicts = append(w.verdicts, verdict)
	}
	if s.Summary != nil {
		s.Summary.add(w.verdicts)
	}
	return w.verdicts, nil
}

func (s *Sieve) judge(row *records.Row, guess langid.Result) Verdict {
	v := Verdict{Guess: guess, Answer: guess, bytes: len(row.Text)}
	if guess.Confidence < s.Threshold(guess.Language) {
		v.Answer = unknown
	}
	switch {
	case errors.Is(row.Err, records.ErrUndecodable):
		v.Reason = Undecodable
	case s.Keep[v.Answer.Language]:
	case row.Err != nil:
		v.Reason = Broken
	case guess.Language == langid.Unknown:
		v.Reason = Undetermined
	case s.Keep != nil && !s.Keep[guess.Language]:
		v.Reason = OtherLanguage
	case v.Answer.Language == langid.Unknown:
		v.Reason = LowConfidence
	}
	return v
}

func (w *Worker) dropLines(row *records.Row, v *Verdict) error {
	if err := records.CheckEditable(row, "--drop-foreign-lines"); err != nil {
		return err
	}
	if v.Reason != Kept || v.Answer.Language == langid.Unknown {
		return nil
	}
	detector, err := w.sieve.detectorOf(v.Answer.Language)
	if err != nil {
		return err
	}
	switch left, dropped := w.lines.filter(detector, row.Text); {
	case dropped == 0:
	case left == "": // The whole is in a language that no line of it is in.
		v.Answer, v.Reason = unknown, Undetermined
	default:
		v.droppedLines, v.droppedBytes = dropped, len(row.Text)-len(left)
		records.SetText(row, left)
	}
	return nil
}
