// Package answer turns what a model says of a text into the fields that the
// command line prints and the server returns.
package answer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/internal/result"
	"github.com/gramsift/gramsift/langid"
)

// DetectOptions chooses the fields besides language, confidence and name.
type DetectOptions struct {
	Top    int // candidates to list, if above 0
	Spans  bool
	Shares bool
}

// Detect returns a function that adds a text's fields to r. It is for one
// goroutine at a time.
func Detect(detector *langid.Detector, options DetectOptions) func(text string, r *result.Result) {
	if options == (DetectOptions{}) {
		return func(text string, r *result.Result) { addLanguage(r, detector.Detect(text), result.Everywhere) }
	}
	var ranked []langid.Result
	var spans []langid.Span
	return func(text string, r *result.Result) {
		if options.Top == 0 {
			addLanguage(r, detector.Detect(text), result.Everywhere)
		} else {
			ranked = detector.AppendRank(ranked[:0], text, options.Top)
			addLanguage(r, ranked[0], result.InJSON)
			r.Show(result.Everywhere)
			r.List("candidates")
			for _, candidate := range ranked {
				r.Object("")
				addLanguage(r, candidate, result.Everywhere)
				r.End()
			}
			r.End()
		}
		if options.Spans || options.Shares {
			spans = detector.AppendSpans(spans[:0], text)
		}
		if options.Shares {
			addShares(r, langid.Shares(spans))
		}
		if options.Spans {
			addSpans(r, spans)
		}
	}
}

// Batch takes some texts, and returns the function that adds the fields of each
// to r. That serves until the next call.
type Batch func(texts []string) (write func(i int, r *result.Result))

// OneByOne makes a Batch of a function that answers one text.
func OneByOne(answer func(text string, r *result.Result)) Batch {
	var current []string
	write := func(i int, r *result.Result) { answer(current[i], r) }
	return func(texts []string) func(int, *result.Result) {
		current = texts
		return write
	}
}

// DetectEach is Detect for batches, in which plain answers come quicker.
func DetectEach(detector *langid.Detector, options DetectOptions) Batch {
	if options != (DetectOptions{}) {
		return OneByOne(Detect(detector, options))
	}
	var answers []langid.Result
	write := func(i int, r *result.Result) { addLanguage(r, answers[i], result.Everywhere) }
	return func(texts []string) func(int, *result.Result) {
		answers = detector.AppendDetectEach(answers[:0], texts)
		return write
	}
}

func addLanguage(r *result.Result, answer langid.Result, where result.Audience) {
	r.Show(where)
	r.String("language", answer.Language)
	r.Probability("confidence", answer.Confidence)
	r.Show(result.InJSON)
	r.String("name", answer.Name)
	r.Show(where)
}

// In text, shares and spans are one column each, so that every line has as many.

func addShares(r *result.Result, shares []langid.Share) {
	brief := make([]string, len(shares))
	r.Show(result.InJSON)
	r.List("shares")
	for i, share := range shares {
		r.Object("")
		r.String("language", share.Language)
		r.Probability("share", share.Fraction)
		r.String("name", share.Name)
		r.End()
		brief[i] = fmt.Sprintf("%s:%.4f", share.Language, share.Fraction)
	}
	r.End()
	r.Show(result.InText)
	r.String("shares", strings.Join(brief, ","))
}

func addSpans(r *result.Result, spans []langid.Span) {
	brief := make([]string, len(spans))
	r.Show(result.InJSON)
	r.List("spans")
	for i, span := range spans {
		r.Object("")
		addLanguage(r, span.Result, result.InJSON)
		r.Int("start", span.Start)
		r.Int("end", span.End)
		r.End()
		brief[i] = fmt.Sprintf("%s:%d-%d", span.Language, span.Start, span.End)
	}
	r.End()
	r.Show(result.InText)
	r.String("spans", strings.Join(brief, ","))
}

// ParseHints reads hints written as TAG or TAG=WEIGHT.
func ParseHints(written []string) ([]langid.Hint, error) {
	hints := make([]langid.Hint, len(written))
	for i, text := range written {
		tag, weight, hasWeight := strings.Cut(text, "=")
		if hints[i].Language = tag; !hasWeight {
			continue
		}
		var err error
		if hints[i].Weight, err = strconv.ParseFloat(weight, 64); err != nil || hints[i].Weight == 0 {
			return nil, errors.New("the hint " + strconv.Quote(text) + " needs a positive weight, as in de=50")
		}
	}
	return hints, nil
}

// Language adds the fields that describe one of a detector's languages.
func Language(r *result.Result, language langid.Language) {
	r.String("language", language.Tag)
	r.String("name", language.Name)
	r.Show(result.InText)
	r.String("scripts", strings.Join(language.Scripts, ","))
	r.Show(result.InJSON)
	r.List("scripts")
	for _, script := range language.Scripts {
		r.String("", script)
	}
	r.End()
	r.Show(result.Everywhere)
	r.Int("words", language.Words)
}
