package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

// subject is what eval scores: a classifier or a detector.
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
	textColumns   []string
	languages     *languageLabels // nil for a classifier
}

// marked is a text's answer, in the labels of the data.
type marked struct {
	classify.Answer
	probabilities []classify.Prediction
}

// wanted returns the labels that the subject should give a record.
func (s *subject) wanted(record records.Record) []string {
	if record.Label() == s.noLabel && !s.knows(s.noLabel) {
		return nil
	}
	return labelSet(record.Labels)
}

type subjectFlags struct {
	paths     []string
	rejection rejectionFlags
	languages []string
}

func (f *subjectFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "model", nil, "`FILE` of a classifier or a detector (default the built-in detector); give two to compare them")
	f.addOptions(cmd)
}

// addOptions adds the flags that change a subject's answers.
func (f *subjectFlags) addOptions(cmd *cobra.Command) {
	f.rejection.add(cmd)
	addLanguagesFlag(cmd, &f.languages, "languages", "let a detector answer only these `TAGS`")
}

// load returns one subject, or two of a kind.
func (f *subjectFlags) load(cmd *cobra.Command) (subjects []*subject, err error) {
	if err := f.rejection.check(); err != nil {
		return nil, err
	}
	switch {
	case len(f.paths) == 0:
		s, err := f.detectorSubject(cmd, "The built-in detector", full.Detector())
		return []*subject{s}, err
	case len(f.paths) > 2:
		return nil, usagef("eval scores one --model or compares two, and %d were given", len(f.paths))
	case slices.Contains(f.paths, ""):
		return nil, usagef("--model is empty; give it a path, or leave it out")
	}
	for _, path := range f.paths {
		s, err := f.loadOne(cmd, path)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	if subjects[0].noLabel != subjects[len(subjects)-1].noLabel {
		return nil, usagef("a classifier cannot be compared with a detector; score each by itself")
	}
	return subjects, nil
}

func (f *subjectFlags) loadOne(cmd *cobra.Command, path string) (*subject, error) {
	model, err := readModel(path, engine.Read)
	if err != nil {
		return nil, err
	}
	return f.subjectOf(cmd, path, model)
}

func (f *subjectFlags) subjectOf(cmd *cobra.Command, path string, model *engine.Model) (*subject, error) {
	switch {
	case model.Detector != nil:
		return f.detectorSubject(cmd, path, model.Detector)
	case model.Classifier != nil:
		return f.classifierSubject(cmd, path, model.Classifier)
	}
	return nil, fmt.Errorf("%s: %w: this is a %q file, and a %q or %q file is needed", path, fault.ErrWrongKind, model.Kind(), kind.Classifier, kind.Detector)
}

func (f *subjectFlags) classifierSubject(cmd *cobra.Command, name string, model *classify.Model) (*subject, error) {
	if len(f.languages) > 0 {
		return nil, usagef("--languages applies to a detector, and %s is a classifier", name)
	}
	model, err := f.rejection.given(cmd).Configure(model)
	if err != nil {
		return nil, usageError{err}
	}
	labels, info := model.Labels(), model.Info()
	return &subject{
		name: name, noLabel: engine.UnknownLabel, multiLabel: model.MultiLabel(), width: len(labels),
		thresholds: info.Thresholds, minConfidence: info.MinConfidence, textColumns: info.Config.TextColumns,
		knows: func(label string) bool { return slices.Contains(labels, label) },
		answer: func(text string) (classify.Answer, []classify.Prediction) {
			all := model.AppendProbabilities(make([]classify.Prediction, 0, len(labels)), text)
			return classify.AnswerOf(all), all
		},
	}, nil
}

func (f *subjectFlags) detectorSubject(cmd *cobra.Command, name string, detector *langid.Detector) (*subject, error) {
	for _, flag := range []string{"reject-rate", "threshold"} {
		if cmd.Flags().Changed(flag) {
			return nil, usagef("--%s applies to a classifier; give a detector --min-confidence", flag)
		}
	}
	request := engine.Detect{Languages: f.languages, MinConfidence: f.rejection.minConfidence}
	detector, err := request.Configure(detector)
	if err != nil {
		return nil, usageError{err}
	}
	languages := &languageLabels{detector: detector, tags: map[string][]string{}}
	return &subject{
		name: name, noLabel: langid.Unknown, width: 1, minConfidence: f.rejection.minConfidence, languages: languages,
		knows: func(label string) bool { return len(languages.tagsOf(label)) > 0 },
		answer: func(text string) (classify.Answer, []classify.Prediction) {
			r := detector.Detect(text)
			if r.Language == langid.Unknown {
				return classify.Answer{}, nil
			}
			return classify.Answer{Labels: []string{r.Language}, Probability: r.Confidence}, []classify.Prediction{{Label: r.Language, Probability: r.Confidence}}
		},
	}, nil
}

// languageLabels matches a detector's tags with the labels of the data, where zh
// stands for zh-Hans and zh-Hant, and pt_BR for pt. It is for one goroutine.
type languageLabels struct {
	detector *langid.Detector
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

// credit spells a right answer as the text's own label.
func (l *languageLabels) credit(m *marked, want []string) {
	for _, label := range want {
		if tags := l.tagsOf(label); len(m.Labels) > 0 && slices.Contains(tags, m.Labels[0]) {
			m.Labels[0], m.probabilities[0].Label = label, label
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

// names returns the English name of each tag and label.
func (l *languageLabels) names() map[string]string {
	names := map[string]string{}
	for _, language := range l.detector.Languages() {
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
