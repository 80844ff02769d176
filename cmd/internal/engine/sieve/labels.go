package sieve

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/fault"
)

// Labels keeps the records to which a classifier gives one of some labels. It is safe
// for concurrent use.
type Labels struct {
	model *classify.Model
	keep  []string
}

// NewLabels checks the labels to keep, of which [engine.UnknownLabel] may be one.
func NewLabels(model *classify.Model, rejection engine.Rejection, keep []string) (*Labels, error) {
	model, err := rejection.Configure(model)
	if err != nil {
		return nil, err
	}
	l, known := &Labels{model: model}, model.Labels()
	for _, given := range keep {
		labels := []string{norm.NFC.String(given)}
		if !slices.Contains(known, labels[0]) { // A label may have a comma of its own.
			labels = strings.Split(labels[0], ",")
		}
		for _, label := range labels {
			if !slices.Contains(known, label) && label != engine.UnknownLabel {
				return nil, fault.BadOption("keep", "the model has no label %.100q for %s; its first are %q", label, fault.Option("keep"), known[:min(len(known), 10)])
			}
		}
		l.keep = append(l.keep, labels...)
	}
	return l, nil
}

// Judge returns why a text is not kept, if it is not. Unread is Broken or Undecodable
// for a record that could not be read, and otherwise Kept.
func (l *Labels) Judge(text string, unread Reason) Reason {
	answer := l.model.Predict(text)
	isKept := func(p classify.Prediction) bool { return p.Accepted && slices.Contains(l.keep, p.Label) }
	switch {
	case unread == Undecodable:
		return unread
	case isKept(answer), !answer.Accepted && slices.Contains(l.keep, engine.UnknownLabel):
		return Kept
	case unread == Broken:
		return unread
	case l.model.MultiLabel() && slices.ContainsFunc(l.model.Rank(text, math.MaxInt), isKept):
		return Kept
	case answer.Accepted:
		return OtherLabel
	}
	switch guess := l.Guess(text); {
	case guess.Label == "":
		return Undetermined
	case slices.Contains(l.keep, guess.Label):
		return LowConfidence
	}
	return OtherLabel
}

// Guess returns the model's answer, or else the most probable label, if there is any.
func (l *Labels) Guess(text string) classify.Prediction {
	answer := l.model.Predict(text)
	if answer.Accepted {
		return answer
	}
	return append(l.model.Rank(text, 1), answer)[0]
}
