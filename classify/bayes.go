package classify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/rarity"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// countedFeatures are those that naive Bayes can have.
type countedFeatures interface {
	featurizer
	// subset returns features with only the given terms, which ascend.
	subset(terms []int32) (countedFeatures, error)
}

// newBayesModel completes f, as from newFacts, with what counts say. They have a
// row for each term.
func newBayesModel(f facts, features countedFeatures, counts *bayes.Counts) *Model {
	scorer := f.newScorer(counts, 0)
	name := "multinomial"
	if f.Config.Algorithm == ComplementNaiveBayes {
		name = "complement"
	}
	f.Bias, f.Recipe = scorer.Priors, fmt.Sprintf("%s naive Bayes (alpha %g)", name, f.Config.alpha())
	if phrases, ok := features.(phraseFeatures); ok && f.Familiar != nil {
		phrases.rarities, phrases.typical = termRarities(counts, float64(f.Examples)), f.Typical
		features = phrases
	}
	model := newModel(f, features, scorer)
	model.counts = counts
	return model
}

func (f *facts) newScorer(counts *bayes.Counts, absent int) *bayes.Scorer {
	return bayes.NewScorer(counts, bayes.Options{
		Complement:   f.Config.Algorithm == ComplementNaiveBayes,
		Alpha:        f.Config.alpha(),
		LabelWeights: f.Config.labelWeights(f.Labels, counts.Documents),
		Absent:       absent,
	})
}

// bayesBuilder squeezes out the rarest terms.
func bayesBuilder(features countedFeatures, counts *bayes.Counts) builder {
	var byCount []int32
	terms, hasVectorizer := features.(tfidfFeatures)
	isHashed := hasVectorizer && vocab.Of(terms.vectorizer).Hashed()
	return func(f facts, squeeze float64) (*Model, error) {
		if squeeze == 0 || isHashed {
			return newBayesModel(f, features, counts), nil
		}
		if byCount == nil {
			totals := make([]float64, features.len())
			for term := range int32(len(totals)) {
				byCount, totals[term] = append(byCount, term), counts.Total(term)
			}
			slices.SortStableFunc(byCount, func(a, b int32) int { return cmp.Compare(totals[b], totals[a]) })
		}
		kept := slices.Sorted(slices.Values(byCount[:int(math.Pow(float64(len(byCount)), 1-squeeze))]))
		subset, err := features.subset(kept)
		if err != nil {
			return nil, err
		}
		return newBayesModel(f, subset, counts.Subset(kept)), nil
	}
}

// corpusBuilder is bayesBuilder for the counts of a vectorizer's columns in the corpus that it was fitted to.
func (c Config) corpusBuilder(vectorizer *tfidf.Vectorizer, counts *bayes.Counts, copies []string) builder {
	if c.TFIDF != nil {
		return bayesBuilder(tfidfFeatures{vectorizer}, counts)
	}
	counter := newPhraseCounter(counts.Documents)
	counter.addCorpus(vectorizer, counts, copies)
	return bayesBuilder(counter.result(vocab.Of(vectorizer).Analyzer))
}

func (t *trainer) trainBayes(ctx context.Context) (*Model, error) {
	build, err := t.learnBayes(ctx)
	if err != nil {
		return nil, err
	}
	return t.finish(ctx, build, func(part *trainer) (builder, error) { return part.learnBayes(ctx) })
}

func (t *trainer) learnBayes(ctx context.Context) (builder, error) {
	vectorizer, vectors, err := tfidf.FitTransform(ctx, tfidf.Texts(t.texts), t.config.vectorizer())
	if err != nil {
		return nil, err
	}
	share := 1 / float64(t.report.Folds+1)
	count := func(leftOut int) *bayes.Counts {
		counts := bayes.NewCounts(len(t.labels), vectorizer.Len())
		for row, vector := range vectors {
			for _, label := range t.labelsOf[row] {
				if leftOut == noFold || int(t.foldOf[row]) != leftOut {
					counts.AddDocument(label, vector.Columns, vector.Values, t.weight(row))
				}
			}
		}
		t.advance(share, true)
		return counts
	}
	if t.foldOf != nil {
		scores := newHeldOut(len(vectors), len(t.labels))
		words, tallies := t.wordColumns(vectorizer), make([]rarity.Tally, len(vectors))
		err := parallel.For(ctx, t.config.threads(), t.report.Folds, func(_, fold int) error {
			counts := count(fold)
			t.scoreFold(scores, fold, counts, vectors)
			if words != nil {
				t.tallyFold(tallies, fold, counts, vectors, words)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		t.novelty, t.facts.Typical = rarity.Novelties(tallies)
		if err := t.validate(ctx, blend{scores}); err != nil {
			return nil, err
		}
	}
	var copies []string
	if t.config.Folds != 1 { // That model is promised to be the one of TrainCounts, which cannot know copies.
		copies = t.copies()
	}
	return t.config.corpusBuilder(vectorizer, count(noFold), copies), nil
}

// wordColumns says which terms are words, or is nil if the model will measure no novelty.
func (t *trainer) wordColumns(vectorizer *tfidf.Vectorizer) []bool {
	if t.config.TFIDF != nil || t.config.Uncalibrated {
		return nil
	}
	keys, words := vocab.Of(vectorizer).Keys, make([]bool, vectorizer.Len())
	for column := range words {
		words[column] = isWord(keys.Key(int32(column)))
	}
	return words
}

// tallyFold sums the rarities that the words of a fold's rows have in the counts of the others.
func (t *trainer) tallyFold(tallies []rarity.Tally, fold int, counts *bayes.Counts, vectors []tfidf.Vector, words []bool) {
	rarities := termRarities(counts, float64(len(vectors))*(1-1/float64(t.report.Folds)))
	for row, vector := range vectors {
		for _, term := range vector.Columns {
			if int(t.foldOf[row]) == fold && words[term] {
				tallies[row].Add(float64(rarities[term]))
			}
		}
	}
}

// scoreFold scores the rows of a fold with the counts of the others.
func (t *trainer) scoreFold(held heldOut, fold int, counts *bayes.Counts, vectors []tfidf.Vector) {
	// The model of this fold would not have the terms that only its rows have.
	absent := map[int32]bool{}
	for row, vector := range vectors {
		for _, term := range vector.Columns {
			if int(t.foldOf[row]) == fold && len(counts.Terms[term]) == 0 {
				absent[term] = true
			}
		}
	}
	scorer, scores := t.facts.newScorer(counts, len(absent)), make([]float64, len(t.labels))
	var seen tfidf.Vector
	for row, vector := range vectors {
		if int(t.foldOf[row]) != fold {
			continue
		}
		seen.Columns, seen.Values = seen.Columns[:0], seen.Values[:0]
		for i, term := range vector.Columns {
			if len(counts.Terms[term]) > 0 {
				seen.Columns, seen.Values = append(seen.Columns, term), append(seen.Values, vector.Values[i])
			}
		}
		copy(scores, scorer.Priors)
		scorer.Add(scores, seen.Columns, seen.Values)
		top := slices.Max(scores) // Only differences matter, and these fit a float32.
		for label, score := range scores {
			held.row(row)[label] = float32(score - top)
		}
	}
}
