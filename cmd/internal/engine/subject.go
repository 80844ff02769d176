package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid"
)

// subject is what is scored: a classifier or a detector.
type subject struct {
	name       string
	noLabel    string // what it answers in place of a label
	multiLabel bool
	knows      func(label string) bool
	// answer gives a text's answer, and the probabilities of up to width labels.
	answer func(text string) (classify.Answer, []classify.Prediction)
	width  int

	thresholds    map[string]float64
	minConfidence float64
	classifier    *classify.Model // nil for a detector
	languages     *languageLabels // nil for a classifier
}

// marked is a text's answer, in the labels of the data.
type marked struct {
	classify.Answer
	probabilities []classify.Prediction
}

// wanted returns the labels that the subject should give a text that has these.
func (s *subject) wanted(labels []string) []string {
	if len(labels) > 0 && labels[0] == s.noLabel && !s.knows(s.noLabel) {
		return nil
	}
	return LabelSet(labels)
}

func (e *Evaluate) classifierSubject(name string, model *classify.Model) (*subject, error) {
	if len(e.Languages) > 0 {
		return nil, badOption("languages", "applies to a detector, and %s is a classifier", name)
	}
	model, err := e.Configure(model)
	if err != nil {
		return nil, blameOptions(err)
	}
	labels, info := model.Labels(), model.Info()
	return &subject{
		name: name, noLabel: UnknownLabel, multiLabel: model.MultiLabel(), width: len(labels),
		thresholds: info.Thresholds, minConfidence: info.MinConfidence, classifier: model,
		knows: func(label string) bool { return slices.Contains(labels, label) },
		answer: func(text string) (classify.Answer, []classify.Prediction) {
			all := model.AppendProbabilities(make([]classify.Prediction, 0, len(labels)), text)
			return answerOf(all), all
		},
	}, nil
}

// answerOf returns the labels that are accepted among a text's predictions, which are in order of label.
func answerOf(predictions []classify.Prediction) (answer classify.Answer) {
	var accepted []classify.Prediction
	for _, p := range predictions {
		answer.Probability = max(answer.Probability, p.Probability)
		if p.Accepted {
			accepted = append(accepted, p)
		}
	}
	slices.SortStableFunc(accepted, func(a, b classify.Prediction) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(b.Score, a.Score))
	})
	for _, p := range accepted {
		answer.Labels, answer.Probability = append(answer.Labels, p.Label), accepted[0].Probability
	}
	return answer
}

// detectorSubject holds a guess to its threshold afterwards, as a sieve does, so that
// the curves also show what a lower threshold would give.
func (e *Evaluate) detectorSubject(model NamedModel) (*subject, error) {
	const remedy = "applies to a classifier; give a detector %s"
	minConfidence := 0.0
	switch {
	case e.RejectRate != nil:
		return nil, badOption("reject-rate", remedy, fault.Option("min-confidence"))
	case e.Thresholds != nil:
		return nil, badOption("threshold", remedy+", or on the command line --thresholds FILE", fault.Option("min-confidence"))
	case e.MinConfidence != nil:
		minConfidence = *e.MinConfidence
	}
	detector, err := (&Detect{Languages: e.Languages}).Configure(model.Detector)
	if err != nil {
		return nil, blameOptions(err)
	}
	languages, answers := &languageLabels{detector: detector, all: model.Detector.Languages(), tags: map[string][]string{}}, map[string]bool{}
	for _, language := range detector.Languages() {
		answers[language.Tag] = true
	}
	return &subject{
		name: model.Name, noLabel: langid.Unknown, width: 1, thresholds: model.Thresholds, minConfidence: minConfidence, languages: languages,
		knows: func(label string) bool {
			return slices.ContainsFunc(languages.tagsOf(label), func(tag string) bool { return answers[tag] })
		},
		answer: func(text string) (classify.Answer, []classify.Prediction) {
			r := detector.Detect(text)
			if r.Language == langid.Unknown {
				return classify.Answer{}, nil
			}
			threshold, isOwn := model.Thresholds[r.Language]
			if !isOwn {
				threshold = minConfidence
			}
			guess := []classify.Prediction{{Label: r.Language, Probability: r.Confidence, Accepted: r.Confidence >= threshold}}
			return answerOf(guess), guess
		},
	}, nil
}

// languageLabels matches a detector's tags with the labels of the data, where zh
// stands for zh-Hans and zh-Hant, and pt_BR for pt. It is for one goroutine.
type languageLabels struct {
	detector *langid.Detector
	all      []langid.Language
	tags     map[string][]string // of each label seen so far
}

func (l *languageLabels) tagsOf(label string) []string {
	tags, seen := l.tags[label]
	if !seen {
		tags, _ = l.detector.Resolve(label) // A label that it does not know is met by no tag.
		l.tags[label] = tags
	}
	return tags
}

// credit spells a right guess as the text's own label.
func (l *languageLabels) credit(m *marked, want []string) {
	for _, label := range want {
		if tags := l.tagsOf(label); len(m.probabilities) > 0 && slices.Contains(tags, m.probabilities[0].Label) {
			m.probabilities[0].Label = label
			m.Answer = answerOf(m.probabilities)
		}
	}
}

// labelOf returns the narrowest of the data's labels that an answer counts for, or else the answer.
func (l *languageLabels) labelOf(answer string) string {
	if _, isLabel := l.tags[answer]; isLabel {
		return answer
	}
	best := ""
	for label, tags := range l.tags {
		if slices.Contains(tags, answer) && (best == "" || cmp.Or(cmp.Compare(len(tags), len(l.tags[best])), cmp.Compare(label, best)) < 0) {
			best = label
		}
	}
	return cmp.Or(best, answer)
}

// names returns the English name of each tag and label, also of those that were ruled out.
func (l *languageLabels) names() map[string]string {
	names := map[string]string{}
	for _, language := range l.all {
		names[language.Tag] = language.Name
	}
	for label, tags := range l.tags {
		if len(tags) == 1 {
			names[label] = names[tags[0]]
		} else if len(tags) > 1 {
			names[label], _, _ = strings.Cut(names[tags[0]], " (") // without its script
		}
	}
	return names
}
