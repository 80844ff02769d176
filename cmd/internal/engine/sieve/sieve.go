// Package sieve decides which records of a crawl are kept, and which of their lines.
// docs/crawl.md is its manual.
package sieve

import (
	"slices"
	"sync"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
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
	reasons    // that a detector has, and its summary counts
	OtherLabel = reasons
)

func (r Reason) String() string {
	return [...]string{"kept", "low_confidence", "other_language", "undetermined", "broken", "undecodable", "other_label"}[r]
}

// Options say what to keep.
type Options struct {
	Keep      []string // tags; none keeps every language
	DropLines bool
	// Thresholds are by the detector's own tags, each in place of the request's MinConfidence.
	Thresholds map[string]float64
	Summarize  bool
}

// Declare implements [engine.Settings].
func (o *Options) Declare(t *option.Table) {
	t.Add("keep", option.Tags(&o.Keep), "write the records in these `TAGS`, instead of results")
	t.Add("drop-foreign-lines", option.Switch(&o.DropLines), "write each record without its lines in other languages")
}

// Sieve is the rules of one run. It is safe for concurrent use.
type Sieve struct {
	options Options
	model   *engine.Model
	request engine.Detect
	// detector has no minimum confidence, so that every record has a best guess. It
	// answers with tags, as other codes may not tell a language's scripts apart.
	detector *langid.Detector
	codes    map[string]string // how each tag is written, if not as it is
	keep     map[string]bool   // by tag; nil keeps every language
	summary  summary

	byLanguage sync.Map // of the detectors for lines
}

// New checks the options. The request must be one that the model has prepared.
func New(model *engine.Model, request engine.Detect, options Options) (*Sieve, error) {
	switch {
	case options.Thresholds != nil && request.Force:
		return nil, fault.BadOption("thresholds", "%s leaves no answer und, so %s cannot apply; give one or the other", fault.Option("force"), fault.Option("thresholds"))
	case options.DropLines && (request.Spans || request.Top > 0):
		const drop = fault.Option("drop-foreign-lines")
		return nil, fault.BadOption(drop, "%s and %s would describe lines that %s removes; run them on its output", fault.Option("spans"), fault.Option("top"), drop)
	}
	guessing := request
	guessing.MinConfidence, guessing.Codes = 0, langid.BCP47
	detector, err := guessing.Configure(model.Detector)
	if err != nil {
		return nil, err
	}
	keep, err := keptTags(detector, options.Keep)
	if err != nil {
		return nil, err
	}
	return &Sieve{options: options, model: model, request: request, detector: detector, codes: codesOf(detector, request.Codes), keep: keep}, nil
}

// keptTags returns the answers that tags stand for, or nil if there are none.
func keptTags(detector *langid.Detector, tags []string) (map[string]bool, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	kept, possible := map[string]bool{}, detector.Languages()
	for _, tag := range tags {
		if tag == langid.Unknown {
			kept[tag] = true
			continue
		}
		meant, err := detector.Resolve(tag)
		if err != nil {
			return nil, fault.BadOption("keep", "%w", err)
		}
		for _, language := range meant {
			kept[language] = true
		}
		if !slices.ContainsFunc(possible, func(l langid.Language) bool { return slices.Contains(meant, l.Tag) }) {
			return nil, fault.BadOption("keep", "%s %s would keep nothing; add it to %s", fault.Option("keep"), tag, fault.Option("languages"))
		}
	}
	return kept, nil
}

// Verdict is what becomes of one record.
type Verdict struct {
	Guess  langid.Result // whatever its confidence
	Answer langid.Result // und below the threshold
	Reason Reason
	// Left is the text without its foreign lines, or "" if none was dropped.
	Left string

	bytes                      int // of the text as it was read
	droppedLines, droppedBytes int
}

var unknown = langid.Result{Language: langid.Unknown, Name: "Unknown"}

// threshold returns the least confidence that a language needs.
func (s *Sieve) threshold(tag string) float64 {
	if threshold, ok := s.options.Thresholds[tag]; ok {
		return threshold
	}
	return s.request.MinConfidence
}

// Written returns a verdict's guess or answer in the codes that were asked for.
func (s *Sieve) Written(r langid.Result) langid.Result {
	if code, ok := s.codes[r.Language]; ok {
		r.Language = code
	}
	return r
}

func codesOf(detector *langid.Detector, codes langid.Codes) map[string]string {
	if codes == langid.BCP47 || codes == "" {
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
	guesses  []langid.Result
	verdicts []Verdict
	lines    lineFilter
	detailed map[float64]engine.Worker // by threshold
}

// NewWorker returns a worker with buffers of its own.
func (s *Sieve) NewWorker() *Worker { return &Worker{sieve: s, detailed: map[float64]engine.Worker{}} }

// Judge returns a verdict for each text, which serves until the next call. Faults has
// Broken or Undecodable for a record that could not be read, and otherwise Kept.
func (w *Worker) Judge(texts []string, faults []Reason) ([]Verdict, error) {
	s := w.sieve
	w.guesses, w.verdicts = s.detector.AppendDetectEach(w.guesses[:0], texts), w.verdicts[:0]
	w.lines.reset()
	for i, text := range texts {
		verdict := s.judge(text, faults[i], w.guesses[i])
		if s.options.DropLines {
			if err := w.dropLines(text, &verdict); err != nil {
				return nil, err
			}
		}
		w.verdicts = append(w.verdicts, verdict)
	}
	if s.options.Summarize {
		s.summary.add(w.verdicts)
	}
	return w.verdicts, nil
}

// AddAnswer adds what the request gives without a sieve, with the text's threshold as its minimum.
func (w *Worker) AddAnswer(fields *result.Result, text string, v *Verdict) {
	s := w.sieve
	if !s.request.IsDetailed() {
		engine.AddLanguage(fields, s.Written(v.Answer))
		return
	}
	request := s.request
	request.MinConfidence = s.threshold(v.Guess.Language)
	if w.detailed[request.MinConfidence] == nil {
		newWorker, _ := s.model.Prepare(&request) // The request and the thresholds were checked.
		w.detailed[request.MinConfidence] = newWorker()
	}
	w.detailed[request.MinConfidence]([]string{text})(0, fields)
}

func (s *Sieve) judge(text string, unread Reason, guess langid.Result) Verdict {
	v := Verdict{Guess: guess, Answer: guess, bytes: len(text)}
	if guess.Confidence < s.threshold(guess.Language) {
		v.Answer = unknown
	}
	switch {
	case unread == Undecodable:
		v.Reason = Undecodable
	case s.keep[v.Answer.Language]:
	case unread == Broken:
		v.Reason = Broken
	case guess.Language == langid.Unknown:
		v.Reason = Undetermined
	case s.keep != nil && !s.keep[guess.Language]:
		v.Reason = OtherLanguage
	case v.Answer.Language == langid.Unknown:
		v.Reason = LowConfidence
	}
	return v
}

func (w *Worker) dropLines(text string, v *Verdict) error {
	if v.Reason != Kept || v.Answer.Language == langid.Unknown {
		return nil
	}
	detector, err := w.sieve.detectorOf(v.Answer.Language)
	if err != nil {
		return err
	}
	switch left, dropped := w.lines.filter(detector, text); {
	case dropped == 0:
	case left == "": // The whole is in a language that no line of it is in.
		v.Answer, v.Reason = unknown, Undetermined
	default:
		v.droppedLines, v.droppedBytes = dropped, len(text)-len(left)
		v.Left = left
	}
	return nil
}
