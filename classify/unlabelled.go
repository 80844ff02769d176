package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/pile"
	"github.com/gramsift/gramsift/classify/internal/subword"
	"github.com/gramsift/gramsift/classify/internal/wordvec"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// unlabelled is the pile of Config.Unlabelled, and what cross-validation made of it.
type unlabelled struct {
	*pile.Pile
	vectors [][]float32
	// isExample marks the pile's texts that are among the examples.
	isExample []bool
	outlook   outlook

	isWeighed bool
	// weight is that of the vectors, as in vectorFacts, and bayes that of the spread labels.
	weight, bayes float64
}

// outlook is what a pile is expected to give. Cross-validation may overrule that, but on a few
// dozen rows it can tell little: alone, it let piles on other subjects cost 3 points.
type outlook struct {
	// weights are those to try for the vectors, starting with the one that is expected.
	weights []float64
	// toReweigh is the loss over all rows that another must save.
	toReweigh float64
	// toSpread is what spreading the labels must save. Below 0, it is expected to help. Where the
	// labels cut across the pile's subjects, as kinds of issue do across projects, it costs 5 or more.
	toSpread float64
}

// outlookOf judges a pile without the labels. With 10 examples a label, eight sets are under 0.04
// foreign to their own texts, and over 0.12 to those of others. Piles of 30 and 150 texts cost
// some of them 3 or 4 points at the full weight, and gain a point on average at the low one.
// Three multi-label sets also did better at the low one.
func outlookOf(c pile.Comparison, multiLabel bool) outlook {
	const mostForeign, leastKnown, manyTexts, fewestTexts = 0.1, 0.9, 400, 20
	switch isAkin := c.Foreign <= mostForeign; {
	case isAkin && c.Others >= manyTexts && !multiLabel:
		return outlook{[]float64{1, 2, 0.5, 0}, 15, -2}
	case (isAkin || c.Known >= leastKnown) && c.Others >= fewestTexts: // small, or wider than the examples
		return outlook{[]float64{0.3, 0.7, 0}, 3, 3}
	}
	return outlook{[]float64{0, 0.7, 0.3}, 6, 6}
}

// helps is true until the pile is found not to. A nil u does not.
func (u *unlabelled) helps() bool { return u != nil && u.weight > 0 }

func (u *unlabelled) used() int {
	if !u.helps() {
		return 0
	}
	return len(u.Texts)
}

// describe continues a recipe.
func (u *unlabelled) describe() string {
	switch {
	case u == nil:
		return ""
	case !u.helps():
		return ", without the unlabelled texts, which did not help"
	}
	return fmt.Sprintf(", with %d unlabelled texts (weight %g for their vectors, %.2g for naive Bayes)", len(u.Texts), u.weight, u.bayes)
}

func (t *trainer) readPile(ctx context.Context) error {
	if t.config.Unlabelled == nil {
		return nil
	}
	analyzer, err := analysis.New(t.config.words())
	if err != nil {
		return err
	}
	sample, err := pile.Read(ctx, lex.Of(analyzer), t.config.Unlabelled, t.config.Threads)
	if err != nil {
		return err
	}
	if len(sample.Texts) == 0 {
		return badOption(unlabelledOption, "has no text with a word in it; check that these are the texts")
	}
	t.advance(0, true)
	u := &unlabelled{Pile: sample}
	t.pile = u
	comparison := sample.Compare(t.texts)
	u.isExample, u.outlook = comparison.IsExample, outlookOf(comparison, t.multiLabel)
	if sample.Words.Len() == 0 {
		return nil
	}
	u.weight = 1 // until it is weighed
	u.vectors, err = sample.Vectors(ctx, t.config.Threads)
	if err != nil {
		return err
	}
	t.advance(0.05, true)
	return (&wordvec.Table{Vectors: u.vectors}).Whiten(ctx)
}

// addPile gives d the terms of the pile and the columns of its vectors, unless it finds that those
// do not help. It returns each term's reach in texts like the pile's.
func (t *trainer) addPile(ctx context.Context, d *design, corpus *subword.Corpus) (reach []float32, err error) {
	u, guests := t.pile, corpus.Invite(d.folding)
	terms, texts := u.invite(guests)
	dense := &denseColumns{vectors: u.vectors, places: slices.Repeat([]int32{vocab.None}, d.folding.Rows())}
	for place, term := range terms {
		if term != vocab.None {
			dense.places[term] = int32(place)
		}
	}
	sums := dense.sums(corpus, len(t.texts))
	if !u.isWeighed { // Otherwise that was done on all the rows, of which these are a part.
		if err := t.weighPile(ctx, d, sums); err != nil || !u.helps() {
			return nil, err
		}
	}
	d.addDense(dense, sums, u.weight)

	if u.bayes > 0 {
		const mostPairs = 100_000
		terms = append(terms, guests.CommonPairs(texts, mostPairs)...)
		d.spread = newSpreader(terms, d.folding.Rows())
	}
	reach = make([]float32, d.folding.Rows())
	for i, words := range texts {
		terms, value := guests.Terms(words)
		for _, term := range terms {
			reach[term] += value * value * textsToCome / float32(len(texts))
		}
		if d.spread != nil && !u.isExample[i] {
			d.spread.addUnlabelled(terms, value)
		}
	}
	for row := 0; d.spread != nil && row < len(t.texts); row++ {
		d.spread.addRow(corpus.TermsOf(row))
	}
	return reach, nil
}

func (t *trainer) weighPile(ctx context.Context, d *design, sums denseSums) (err error) {
	u := t.pile
	u.isWeighed, u.weight, u.bayes = true, 0, t.bayesWeight()
	if sums.meanLength > 0 {
		u.weight, err = t.weighVectors(ctx, d, sums, u.outlook.weights, u.outlook.toReweigh)
	}
	return err
}

// invite returns the term for each of the pile's words, or vocab.None, and its texts as such
// terms. Two joined characters are a pair to a model, so the texts leave them out.
func (u *unlabelled) invite(guests *subword.Guests) (terms []int32, texts [][]int32) {
	terms = slices.Repeat([]int32{vocab.None}, u.Words.Len())
	isJoined := make([]bool, len(terms))
	for place := range int32(len(terms)) {
		_, _, isJoined[place] = u.Halves(place)
		if !isJoined[place] {
			terms[place] = guests.Word(u.Words.Key(place))
		}
	}
	for place := range int32(len(terms)) {
		if first, second, ok := u.Halves(place); ok && terms[first] != vocab.None && terms[second] != vocab.None {
			terms[place] = guests.Pair(terms[first], terms[second])
		}
	}
	for _, places := range u.Texts {
		text := make([]int32, 0, len(places))
		for _, place := range places {
			if place == vocab.None {
				text = append(text, vocab.None)
			} else if !isJoined[place] {
				text = append(text, terms[place])
			}
		}
		texts = append(texts, text)
	}
	return terms, texts
}
