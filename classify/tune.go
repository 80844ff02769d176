package classify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
)

// Measure is a score that thresholds can be chosen for.
type Measure string

// MacroF1 is the mean F1 of the labels, in which a rare label counts as much as a
// common one. The thresholds of a multi-label model are always chosen for it.
const MacroF1 Measure = "macro-f1"

// Tuning is what a model's thresholds gain and give up, on the held-out scores.
type Tuning struct {
	// Before is the estimate without them.
	Before Summary `json:"before"`
	// Labels are those that were given a threshold, in order.
	Labels []TunedLabel `json:"labels"`
}

// TunedLabel is one label's part of a Tuning.
type TunedLabel struct {
	Label     string  `json:"label"`
	Threshold float64 `json:"threshold"`
	// TargetPrecision and TargetRecall are those of the Config, or 0.
	TargetPrecision float64     `json:"target_precision,omitzero"`
	TargetRecall    float64     `json:"target_recall,omitzero"`
	Before          LabelScores `json:"before"`
	After           LabelScores `json:"after"`
	// Missed says that no threshold reached the target. That ends training with an
	// error, so only a model of an earlier release has it.
	Missed bool `json:"missed,omitzero"`
	// Unsure says that the target was reached on too few examples to rely on: under
	// 30, or too few to leave a margin for chance.
	Unsure bool `json:"unsure,omitzero"`
}

// tune chooses the thresholds that the config asks for. Then assess completes the Tuning.
func (t *trainer) tune(ctx context.Context, b blend) error {
	c := t.config
	optimizes := c.Optimize != "" && !t.multiLabel
	if len(c.Thresholds)+len(c.TargetPrecision)+len(c.TargetRecall) == 0 && !optimizes {
		return nil
	}
	u := tuner{trainer: t, hasMargin: map[string]bool{}, beyondReach: map[int]int{}}
	t.facts.setThresholds()
	before := t.estimate(b, u.keep)
	u.set(c.Thresholds)
	if optimizes {
		if err := u.optimize(ctx); err != nil {
			return err
		}
	}
	// Exclusive labels take texts from each other, so each choice is made again.
	const rounds = 2
	for range rounds {
		if err := u.meetTargets(ctx); err != nil {
			return err
		}
	}
	t.facts.Tuning = &Tuning{Before: before.Summary, Labels: []TunedLabel{}}
	for _, label := range slices.Sorted(maps.Keys(t.facts.Thresholds)) {
		hasMargin, hasTarget := u.hasMargin[label]
		t.facts.Tuning.Labels = append(t.facts.Tuning.Labels, TunedLabel{
			Label: label, Threshold: t.facts.Thresholds[label], Before: before.scoresOf(label), Unsure: hasTarget && !hasMargin,
			TargetPrecision: c.TargetPrecision[label], TargetRecall: c.TargetRecall[label],
		})
	}
	return nil
}

// conclude notes how the thresholds did. A nil Tuning has none.
func (t *Tuning) conclude(after *Evaluation) {
	const fewestToRelyOn = 30
	for i := 0; t != nil && i < len(t.Labels); i++ {
		l := &t.Labels[i]
		l.After = after.scoresOf(l.Label)
		l.Missed = l.After.Precision < l.TargetPrecision || l.After.Recall < l.TargetRecall
		isFew := l.TargetPrecision > 0 && l.After.Predicted < fewestToRelyOn || l.TargetRecall > 0 && l.After.Support < fewestToRelyOn
		l.Unsure = (l.Unsure || isFew) && !l.Missed
	}
}

// checkMet returns an error if a target was missed. A nil Tuning has none.
func (t *Tuning) checkMet() error {
	for i := 0; t != nil && i < len(t.Labels); i++ {
		l := t.Labels[i]
		if !l.Missed {
			continue
		}
		measure, target, reached := "precision", l.TargetPrecision, l.After.Precision
		if l.TargetRecall > 0 {
			measure, target, reached = "recall", l.TargetRecall, l.After.Recall
		}
		// It is rounded down, so that it can be asked for.
		return fmt.Errorf("a %s of %g for %q cannot be met; the best that can be had is %.3f. Lower the target, or add examples",
			measure, target, l.Label, math.Floor(1000*reached)/1000)
	}
	return nil
}

// tuner tries thresholds on the held-out probabilities of the rows that can be judged.
type tuner struct {
	*trainer
	rows          []int
	probabilities [][]float32
	choices       []int // each row's exclusive label under the thresholds so far, or noLabel
	hasMargin     map[string]bool
	beyondReach   map[int]int // by label, its rows that no threshold can give it to
}

const noLabel = -1

func (u *tuner) keep(row int, d *decision, _ Answer) {
	if u.isLoneRow(row) {
		return
	}
	if d.isBlank {
		for _, label := range u.labelsOf[row] {
			u.beyondReach[int(label)]++
		}
		return
	}
	probabilities := make([]float32, len(d.odds))
	for label := range probabilities {
		probabilities[label] = float32(d.probability(label))
	}
	u.rows, u.probabilities, u.choices = append(u.rows, row), append(u.probabilities, probabilities), append(u.choices, d.choice)
}

// set adds thresholds to the facts, and brings the choices up to date.
func (u *tuner) set(thresholds map[string]float64) {
	u.facts.setThresholds(u.facts.Thresholds, thresholds)
	for name := range thresholds {
		label, _ := u.facts.labelIndex(name)
		for i, choice := range u.choices {
			if choice == label || u.standingAt(i, label) == passing {
				u.choices[i] = u.chooseWithout(i, noLabel)
			}
		}
	}
}

func (u *tuner) standingAt(i, label int) standing {
	if label == noLabel {
		return barred
	}
	return u.facts.standing(label, float64(u.probabilities[i][label]))
}

// chooseWithout is decision.choose for the i-th row, with one label left out.
func (u *tuner) chooseWithout(i, left int) int {
	choice, highest := noLabel, barred
	for label, p := range u.probabilities[i] {
		s := u.standingAt(i, label)
		if label != left && s != barred && (s > highest || s == highest && p > u.probabilities[i][choice]) {
			choice, highest = label, s
		}
	}
	return choice
}

// contest is what a threshold for one label can change.
type contest struct {
	cuts      []calibrate.Cut // at least one
	positives int
	// By row, fallbacks has the choice without the label, and claims the highest
	// threshold at which the label beats it, or noCutoff.
	fallbacks []int
	claims    []float32
}

func (u *tuner) contest(label int) contest {
	c := contest{positives: u.beyondReach[label], fallbacks: slices.Clone(u.choices), claims: make([]float32, len(u.rows))}
	var outcomes []calibrate.Outcome
	for i, row := range u.rows {
		if c.fallbacks[i] == label {
			c.fallbacks[i] = u.chooseWithout(i, label)
		}
		p, fallback, isTrue := u.probabilities[i][label], c.fallbacks[i], u.has(row, label)
		if isTrue {
			c.positives++
		}
		c.claims[i] = noCutoff
		if isOutranked := !u.multiLabel && u.standingAt(i, fallback) == passing && u.probabilities[i][fallback] > p; !isOutranked {
			c.claims[i], outcomes = p, append(outcomes, calibrate.Outcome{Score: p, True: isTrue})
		}
	}
	// The last cut has no score below it to leave room for the rounding to 32 bits.
	c.cuts = calibrate.Cuts(outcomes)
	if len(c.cuts) == 0 {
		c.cuts = []calibrate.Cut{{Threshold: 0.5}}
	}
	c.cuts[len(c.cuts)-1].Threshold *= 1 - 1e-6
	return c
}

func (u *tuner) meetTargets(ctx context.Context) error {
	for _, target := range u.config.targets() {
		for _, name := range slices.Sorted(maps.Keys(target.byLabel)) {
			label, _ := u.facts.labelIndex(name)
			c := u.contest(label)
			var cut calibrate.Cut
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case c.positives == 0 || u.isLone != nil && u.isLone[label]:
				return badOption(target.option, "cannot be measured for %q, which has too few examples; give %s in its place", name, thresholdOption)
			case target.option == targetPrecisionOption:
				cut, u.hasMargin[name] = calibrate.ForPrecision(c.cuts, target.byLabel[name])
			default:
				cut, u.hasMargin[name] = calibrate.ForRecall(c.cuts, c.positives, target.byLabel[name])
			}
			u.set(map[string]float64{name: cut.Threshold})
		}
	}
	return nil
}

// optimize offers each label, from the rarest, the threshold for its own best F1,
// and keeps those that raise the sum over all labels. The commonest gets none, so
// that every text still gets a label.
func (u *tuner) optimize(ctx context.Context) error {
	const leastGain = 0.01
	bySize := make([]int, len(u.labels))
	for label := range bySize {
		bySize[label] = label
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(u.sizes[a], u.sizes[b]) })
	for _, label := range bySize[:len(bySize)-1] {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := u.labels[label]
		if _, isFixed := u.config.Thresholds[name]; isFixed || u.config.TargetPrecision[name]+u.config.TargetRecall[name] > 0 {
			continue
		}
		c := u.contest(label)
		threshold, choices := calibrate.ForF1(c.cuts, c.positives), c.fallbacks
		for i, claim := range c.claims {
			if float64(claim) >= threshold {
				choices[i] = label
			}
		}
		if u.sumOfF1(choices) > u.sumOfF1(u.choices)+leastGain {
			u.set(map[string]float64{name: threshold})
		}
	}
	return nil
}

func (u *tuner) sumOfF1(choices []int) (sum float64) {
	hits, attempts := make([]int, len(u.labels)), make([]int, len(u.labels))
	for i, choice := range choices {
		truth := int(u.labelsOf[u.rows[i]][0])
		attempts[truth]++
		if choice != noLabel {
			attempts[choice]++
		}
		if choice == truth {
			hits[truth]++
		}
	}
	for label := range hits {
		sum += ratio(2*hits[label], attempts[label])
	}
	return sum
}
