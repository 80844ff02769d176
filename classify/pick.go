package classify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/copies"
	"github.com/gramsift/gramsift/classify/internal/coverage"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

// PickConfig is what Pick may know of the labelling so far. Its zero value is for the start.
type PickConfig struct {
	// Model, if not nil, makes Pick choose among the texts that it doubts most.
	Model *Model
	// Labelled are the texts that have been labelled, or handed out for it.
	Labelled []string
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int
}

// Pick returns the positions of the n texts most worth labelling next, the best first:
// those that are like many others, and unlike each other and the labelled ones. It
// never picks a text without words, nor a near-copy of one that is picked or labelled,
// so it returns fewer if there are too few others.
func Pick(ctx context.Context, texts []string, n int, config PickConfig) ([]int, error) {
	if config.Model != nil && config.Model.Numeric() {
		return nil, fmt.Errorf("%w to be in doubt about; pick without it", errNumeric)
	}
	if err := cmp.Or(notNegative("n", n), notNegative(threadsOption, config.Threads)); err != nil {
		return nil, err
	}
	n = min(n, len(texts))
	rows := newRows(texts, config.Labelled)
	random := rand.New(rand.NewPCG(7, 8))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })

	const fairSample = 3000
	shortlist := max(4*n, fairSample)
	if config.Model != nil {
		// The very most doubtful are oddities, so many more are listed than are picked.
		shortlist = max(2*n, min(20*n, len(rows)/4, shortlist))
		if err := config.Model.sortByDoubt(ctx, texts, rows, config.Threads); err != nil {
			return nil, err
		}
	}
	// One shortlist is enough, unless it is mostly copies.
	var picked []int
	for len(rows) > 0 && len(picked) < n {
		candidates := rows[:min(shortlist, len(rows))]
		taken := slices.Concat(config.Labelled, pick(texts, picked))
		chosen, err := chooseVaried(ctx, pick(texts, candidates), taken, n-len(picked), config.Threads)
		if err != nil {
			return nil, err
		}
		picked, rows = append(picked, pick(candidates, chosen)...), rows[len(candidates):]
		shortlist = max(shortlist, min(2*shortlist, fairSample))
	}
	return picked, nil
}

// newRows returns the position of each distinct text that is not labelled.
func newRows(texts, labelled []string) (rows []int) {
	seen := make(map[string]bool, len(texts)+len(labelled))
	for _, text := range labelled {
		seen[strings.TrimSpace(text)] = true
	}
	for row, text := range texts {
		text = strings.TrimSpace(text)
		if !seen[text] {
			seen[text], rows = true, append(rows, row)
		}
	}
	return rows
}

// sortByDoubt puts first the rows whose texts m is nearest to answering otherwise.
func (m *Model) sortByDoubt(ctx context.Context, texts []string, rows []int, threads int) error {
	const rowsOfJob = 256
	jobs, margins := slices.Collect(slices.Chunk(rows, rowsOfJob)), make([]float64, len(texts))
	err := parallel.For(ctx, threads, len(jobs), func(_, job int) error {
		w := m.workers.Get().(*worker)
		defer m.workers.Put(w)
		for _, row := range jobs[job] {
			margins[row] = m.margin(w, texts[row])
		}
		return nil
	})
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(margins[a], margins[b]) })
	return err
}

// margin is how far m is from giving text other labels. It is 0 for a text with no known term.
func (m *Model) margin(w *worker, text string) float64 {
	if !m.score(w, text) {
		return 0
	}
	if !m.MultiLabel() {
		return m.facts.Lead(w.odds, w.scores)
	}
	d, least, anyPasses := m.facts.decide(w.scores, w.odds, w.novelty), math.Inf(1), false
	for label := range d.Labels {
		threshold := d.Threshold(label)
		if d.cutoffs != nil && d.cutoffs[label] != noCutoff {
			threshold = d.cutoffs[label]
		}
		excess := logOdds(d.probability(label)) - logOdds(threshold)
		least, anyPasses = min(least, math.Abs(excess)), anyPasses || excess >= 0
	}
	if d.NeverEmpty && !anyPasses { // The best is given all the same.
		_, top, second := weights.Lead(d.odds)
		least = min(least, logOdds(top)-logOdds(second))
	}
	return least
}

func logOdds(p float64) float64 {
	const tiny = 1e-12
	return math.Log((p + tiny) / (1 - p + tiny))
}

// chooseVaried returns the positions of up to n candidates that cover the others best.
func chooseVaried(ctx context.Context, candidates, taken []string, n, threads int) ([]int, error) {
	const nearCopy = 0.7 // about the cosine of a text with half of itself
	all := slices.Concat(candidates, taken)
	vectorizer, vectors, err := tfidf.FitTransform(ctx, tfidf.Texts(all), likenessConfig(candidates, threads))
	if err != nil {
		return nil, err
	}
	areCopies, err := copies.Alike(ctx, all)
	if err != nil {
		return nil, err
	}
	pool := coverage.NewPool(vectors[:len(candidates)], vectorizer.Len())
	var takenRows []int
	for row := len(candidates); row < len(all) && ctx.Err() == nil; row++ {
		pool.Take(vectors[row])
		takenRows = append(takenRows, row)
	}
	return pool.Choose(ctx, n, nearCopy, func(row int) bool {
		if len(vectors[row].Columns) == 0 || slices.ContainsFunc(takenRows, func(other int) bool { return areCopies(row, other) }) {
			return false
		}
		takenRows = append(takenRows, row)
		return true
	})
}

// likenessConfig compares words and, to forgive slips, their letters. Long texts need
// no letters, and all share most of them. Numbers are all alike.
func likenessConfig(texts []string, threads int) tfidf.Config {
	const longText = 400 // bytes
	terms := analysis.Config{Accents: analysis.StripAccents, ZeroDigits: true, Words: analysis.Range{Min: 1, Max: 1}}
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	if size <= longText*len(texts) {
		terms.Chars, terms.CharsIn = analysis.Range{Min: 3, Max: 3}, analysis.InWords
	}
	return tfidf.Config{Analysis: terms, Weighting: tfidf.Weighting{TF: tfidf.SublinearTF}, HashColumns: 1 << 18, Threads: threads}
}
