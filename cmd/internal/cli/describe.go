package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func describeClassifierFile(path string) (report, error) {
	model, err := readModel(path, classify.Read)
	if err != nil {
		return nil, err
	}
	info, labels := model.Info(), model.Labels()
	config, err := reportOf(info.Config)
	if err != nil {
		return nil, err
	}
	r := report{{"recipe", info.Recipe}, {"examples", info.Examples}, {"features", info.Terms}}
	if model.Numeric() {
		r, labels = append(r, report{{"numeric", true}, {"least", info.Least}, {"most", info.Most}}...), []string{"down", "up"}
	} else {
		r = append(r, report{{"labels", labels}, {"multi_label", model.MultiLabel()}, {"min_confidence", cutoff(info.MinConfidence)}}...)
	}
	r = append(r, fact{"config", config})
	if e := info.NumberEstimate; e != nil {
		r = append(r, fact{"cross_validation", report{{"mae", float32(e.MAE)}, {"rmse", float32(e.RMSE)}, {"rank_correlation", fraction(e.RankCorrelation)}}})
	}
	var thresholds report
	for _, label := range slices.Sorted(maps.Keys(info.Thresholds)) {
		thresholds = append(thresholds, fact{label, cutoff(info.Thresholds[label])})
	}
	if thresholds != nil {
		r = append(r, fact{"thresholds", thresholds})
	}
	if e := info.Estimate; e != nil {
		r = append(r, fact{"cross_validation", report{{"accuracy", fraction(e.Accuracy)}, {"macro_f1", fraction(e.MacroF1)}, {"ece", fraction(e.ECE)}}})
	}
	return withStrongestTerms(r, model, labels), nil
}

func withStrongestTerms(r report, model *classify.Model, labels []string) report {
	const termsShown = 10
	var strongest report
	for label, terms := range model.StrongestTerms(termsShown) {
		texts := make([]string, len(terms))
		for i, term := range terms {
			texts[i] = term.Text
		}
		if len(texts) > 0 {
			strongest = append(strongest, fact{labels[label], texts})
		}
	}
	if len(strongest) > 0 {
		r = append(r, fact{"strongest_terms", strongest})
	}
	return r
}

// fraction prints with four decimals.
type fraction float64

func (f fraction) String() string { return fmt.Sprintf("%.4f", float64(f)) }

// cutoff is a threshold, which four decimals could round to 0 or 1.
type cutoff float64

func (c cutoff) String() string { return evalpage.Brief(float64(c)) }

func describeDetectorFile(path string) (report, error) {
	detector, err := readModel(path, langid.Read)
	if err != nil {
		return nil, err
	}
	var tags []string
	for _, language := range detector.Languages() {
		tags = append(tags, language.Tag)
	}
	return report{{"languages", tags}}, nil
}

func describeVectorizerFile(path string) (report, error) {
	v, err := readModel(path, tfidf.Read)
	if err != nil {
		return nil, err
	}
	stamp, err := readModel(path, func(r io.Reader) (stamp report, err error) {
		file, err := modelfile.Read(r, modelfile.Vectorizer, ^uint32(0))
		if err == nil {
			err = file.JSON("analyzer", &stamp)
		}
		return stamp, err
	})
	if err != nil {
		return nil, err
	}
	details, err := describeVectorizer(v)
	return append(report{{"analyzer", stamp}}, details...), err
}

func describeVectorizer(v *tfidf.Vectorizer) (report, error) {
	config, err := reportOf(v.Config())
	r := report{{"documents", v.Documents()}, {"columns", v.Len()}, {"config", config}}
	if v.Config().HashColumns > 0 {
		return r, err
	}
	const shown = 10
	var commonest []int
	for column := range v.Len() {
		if len(commonest) < shown || v.DF(column) > v.DF(commonest[shown-1]) {
			commonest = append(commonest[:min(len(commonest), shown-1)], column)
			slices.SortStableFunc(commonest, func(a, b int) int { return cmp.Compare(v.DF(b), v.DF(a)) })
		}
	}
	terms := make([]string, len(commonest))
	for i, column := range commonest {
		terms[i] = v.Term(column)
	}
	return append(r, fact{"commonest_terms", terms}), err
}

func describeIndexFile(path string) (report, error) {
	collection, err := readModel(path, rank.ReadCollection)
	if err != nil {
		return nil, err
	}
	return reportOf(collection.Info())
}

func describeCountsFile(path string) (report, error) {
	return readModel(path, func(r io.Reader) (report, error) {
		file, err := counts.NewReader(r)
		if err != nil {
			return nil, err
		}
		terms, occurrences := make([]int64, len(file.Tables)), make([]int64, len(file.Tables))
		for file.Next() {
			terms[file.Entry.Table()]++
			occurrences[file.Entry.Table()] += file.Entry.Total
		}
		facts := report{{"documents", file.Documents}, {"labelled", file.Labelled}}
		var labels report
		for _, label := range file.Labels {
			labels = append(labels, fact{label.Name, label.Documents})
		}
		if labels != nil {
			facts = append(facts, fact{"labels", labels})
		}
		for i, name := range []string{"counted", "naive_bayes_features"}[:len(file.Tables)] {
			settings, err := reportOf(file.Tables[i])
			if err != nil {
				return nil, err
			}
			facts = append(facts, fact{name, report{{"terms", terms[i]}, {"occurrences", occurrences[i]}, {"settings", settings}}})
		}
		return facts, file.Err()
	})
}
