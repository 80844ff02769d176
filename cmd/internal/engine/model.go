package engine

import (
	"bufio"
	"fmt"
	"io"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// Model is a model of any kind. Exactly one of the first fields is set.
type Model struct {
	Detector   *langid.Detector
	Vectorizer *tfidf.Vectorizer
	Classifier *classify.Model
	Index      *rank.Collection

	// Observe, unless nil, hears each of Answers that a Worker gives, on its goroutine.
	Observe observer
}

type observer func(answer string, confidence float64)

func (o observer) hear(answer string, confidence float64) {
	if o != nil {
		o(answer, confidence)
	}
}

// Kind says which field is set.
func (m *Model) Kind() kind.Kind {
	switch {
	case m.Detector != nil:
		return kind.Detector
	case m.Vectorizer != nil:
		return kind.Vectorizer
	case m.Index != nil:
		return kind.Index
	}
	return kind.Classifier
}

// Answers returns the labels or languages that m can give, after the word for none.
// An index finds something or nothing, with no confidence. A vectorizer and a model of numbers have no answers.
func (m *Model) Answers() (answers []string) {
	switch {
	case m.Detector != nil:
		answers = []string{langid.Unknown}
		for _, language := range m.Detector.Languages() {
			answers = append(answers, language.Tag)
		}
	case m.Classifier != nil && !m.Numeric():
		answers = append([]string{UnknownLabel}, m.Classifier.Labels()...)
	case m.Index != nil:
		answers = []string{noHits, someHits}
	}
	return answers
}

// CountUnseen returns how many of a text's words m does not hold, and how many there are.
func (m *Model) CountUnseen(text string) (unseen, total int) {
	switch {
	case m.Detector != nil:
		return m.Detector.CountUnseen(text)
	case m.Vectorizer != nil:
		return m.Vectorizer.CountUnseen(text)
	case m.Index != nil:
		return m.Index.CountUnseen(text)
	}
	return m.Classifier.CountUnseen(text)
}

// Read reads a whole model file of any kind that answers texts.
func Read(file io.Reader) (*Model, error) {
	r := bufio.NewReader(file)
	found, err := kind.Peek(r)
	if err != nil {
		return nil, err
	}
	m := new(Model)
	switch found {
	case kind.Detector:
		m.Detector, err = langid.Read(r)
	case kind.Vectorizer:
		m.Vectorizer, err = tfidf.Read(r)
	case kind.Classifier:
		m.Classifier, err = classify.Read(r)
	case kind.Index:
		m.Index, err = rank.ReadCollection(r)
	default:
		err = fmt.Errorf("%w: a %q file answers no texts; give a detector, a vectorizer, a classifier or an index", fault.ErrWrongKind, found)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}
