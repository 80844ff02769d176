package classify

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/subword"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/tfidf"
)

// docs/model-format.md describes the file.
const formatVersion = 4

// WriteTo saves m. The same examples and Config give the same bytes.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	file := modelfile.NewWriter(w, modelfile.Classifier, formatVersion)
	file.JSON("model", m.facts)
	m.features.write(file)
	if table, ok := m.weights.(*weights.Table); ok {
		file.Section("weights", table.Bytes())
	} else {
		file.Section("counts", m.counts.Bytes())
	}
	return file.Finish()
}

// Read loads what WriteTo saved. It reads r to its end.
func Read(r io.Reader) (*Model, error) {
	file, err := modelfile.Read(r, modelfile.Classifier, formatVersion)
	if err != nil {
		return nil, err
	}
	f, err := readFacts(file)
	if err != nil {
		return nil, err
	}
	features, err := readFeatures(file, f.Features, &f.Config)
	if err != nil {
		return nil, err
	}
	if terms, ok := features.(countedFeatures); ok && f.Config.Algorithm.isBayes() {
		return readBayes(file, f, terms)
	}
	data, err := file.Section("weights")
	if err != nil {
		return nil, err
	}
	table, err := weights.Parse(data, features.len(), len(f.Bias))
	if err != nil {
		return nil, err
	}
	return newModel(f, features, table), nil
}

func readFacts(file *modelfile.File) (f facts, err error) {
	if err := file.StrictJSON("model", &f); err != nil {
		return f, err
	}
	if f.Config.Algorithm.isBayes() {
		f.Features = cmp.Or(f.Features, tfidfKind)
	}
	f.Features = cmp.Or(f.Features, f.Config.featureKind())
	f.Scale = f.Config.Algorithm.scale()
	newer := func(what string, name any) error {
		return fmt.Errorf("%w (%s %q); upgrade gramsift", fault.ErrNewer, what, name)
	}
	switch {
	case f.Features != subwordKind && f.Features != phraseKind && f.Features != tfidfKind:
		return f, newer("features", f.Features)
	case f.Config.Algorithm != "" && !slices.Contains(algorithms, f.Config.Algorithm):
		return f, newer("algorithm", f.Config.Algorithm)
	}
	return f, f.check()
}

func readBayes(file *modelfile.File, f facts, features countedFeatures) (*Model, error) {
	data, err := file.Section("counts")
	if err != nil {
		return nil, err
	}
	counts, err := bayes.Parse(data, len(f.Labels), features.len())
	if err != nil {
		return nil, err
	}
	return newBayesModel(f, features, counts), nil
}

// readFeatures also gives config the version of the analysis that made them.
func readFeatures(file *modelfile.File, kind string, config *Config) (_ featurizer, err error) {
	if kind == tfidfKind {
		vectorizer, err := readVectorizer(file)
		if err != nil {
			return nil, err
		}
		config.analysis().Version = vectorizer.Config().Analysis.Version
		return tfidfFeatures{vectorizer}, nil
	}
	config.Analysis.Version, err = lex.ReadStamp(file)
	if err != nil {
		return nil, err
	}
	terms := config.words()
	if kind == phraseKind {
		terms = config.vectorizer().Analysis
	}
	analyzer, err := analysis.New(terms)
	if err != nil {
		return nil, modelfile.Damaged("%v", err)
	}
	if kind == phraseKind {
		return readPhrases(file, lex.Of(analyzer))
	}
	vocabulary, err := subword.Read(file, lex.Of(analyzer))
	return subwordFeatures{vocabulary}, err
}

func readVectorizer(file *modelfile.File) (*tfidf.Vectorizer, error) {
	data, err := file.Section("vectorizer")
	if err != nil {
		return nil, err
	}
	return tfidf.Read(bytes.NewReader(data))
}

// check finds what would make a prediction fail, or not be a probability.
func (f *facts) check() error {
	if err := f.Config.check(); err != nil {
		return modelfile.Damaged("%v", err)
	}
	labels := len(f.Labels)
	huge := func(x float64) bool { return math.Abs(x) > math.MaxFloat32 }
	isProbability := func(p float32) bool { return p >= 0 && p <= 1 }
	switch {
	case f.Config.Algorithm == "":
		return modelfile.Damaged("no algorithm")
	case f.Features != f.Config.featureKind() && (f.Features != tfidfKind || !f.Config.Algorithm.isBayes()): // as before format 4
		return modelfile.Damaged("the features are not those of the config")
	case labels < 2 || labels > weights.MaxWidth || f.Labels[0] == "" || !slices.IsSorted(f.Labels),
		len(slices.Compact(slices.Clone(f.Labels))) < labels:
		return modelfile.Damaged("bad labels")
	case !f.Config.Algorithm.isBayes() && len(f.Bias) != linearWidth(labels, f.MultiLabel()), slices.ContainsFunc(f.Bias, huge):
		return modelfile.Damaged("bad bias")
	case f.Typical < 0 || f.Typical > 1:
		return modelfile.Damaged("bad typical rarity")
	case checkThresholds(f.Thresholds) != nil, checkKnown(thresholdOption, f.Thresholds, f.Labels) != nil:
		return modelfile.Damaged("bad thresholds")
	case !isProbability(float32(f.MinConfidence)), slices.ContainsFunc(f.Confidences, func(p float32) bool { return !isProbability(p) }):
		return modelfile.Damaged("bad confidences")
	}
	if f.Config.Numeric != (f.Line != nil) || f.Line != nil && (f.Line.Verify() != nil || f.MultiLabel() || !slices.Equal(f.Labels, sides)) {
		return modelfile.Damaged("bad line")
	}
	if err := f.Verify(labels); err != nil {
		return modelfile.Damaged("%v", err)
	}
	return nil
}
