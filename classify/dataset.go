package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
)

// Example is a text with its label.
type Example struct {
	Text  string
	Label string
	// Labels, in place of Label, is any number of labels. If some example has none or
	// several, the model is multi-label. An example with none needs an empty list, not nil.
	Labels []string
	// Value, in place of labels, is the number to learn with Config.Numeric.
	Value float64
	// Group, if not empty, keeps the examples that share it in one fold of
	// cross-validation. The estimate is then for new groups: new authors, say.
	Group string
	// Weight makes the example count that many times in learning and calibration,
	// though once in the estimate. Zero means 1.
	Weight float64
}

// Examples presents a slice as a corpus.
func Examples(examples []Example) iter.Seq2[Example, error] {
	return func(yield func(Example, error) bool) {
		for _, example := range examples {
			if !yield(example, nil) {
				return
			}
		}
	}
}

func (e Example) labels() ([]string, error) {
	labels := e.Labels
	switch {
	case e.Value != 0:
		return nil, errors.New("has a Value, which only a numeric model takes")
	case labels == nil:
		labels = []string{e.Label}
	case e.Label != "":
		return nil, errors.New("has both Label and Labels; give one of them")
	}
	if err := e.checkWeight(); err != nil {
		return nil, err
	}
	for _, label := range labels {
		if label == "" || !utf8.ValidString(label) {
			return nil, errors.New("has a label that is empty or not UTF-8")
		}
	}
	return labels, nil
}

func (e Example) checkWeight() error {
	if e.Weight != 0 && !inRange(e.Weight) {
		return fmt.Errorf("has the weight %g; give one from 1e-10 to 1e10", e.Weight)
	}
	return nil
}

// dataset is the examples, with their labels numbered in order.
type dataset struct {
	texts      []string
	labelsOf   [][]int32 // each ascends
	labels     []string
	sizes      []float64 // the examples of each label
	multiLabel bool
	weights    []float64        // nil if all are 1
	groups     map[string][]int // the rows of each Example.Group

	// Numeric examples have values. The targets are those on the scale of a score, and line leads back.
	values  []float64
	targets []float32
	line    *calibrate.Line
}

// add takes all of an example but its labels or value.
func (d *dataset) add(example Example) {
	if example.Group != "" {
		d.groups[example.Group] = append(d.groups[example.Group], len(d.texts))
	}
	d.texts, d.weights = append(d.texts, example.Text), append(d.weights, cmp.Or(example.Weight, 1))
}

func (d *dataset) dropEqualWeights() {
	if !slices.ContainsFunc(d.weights, func(weight float64) bool { return weight != 1 }) {
		d.weights = nil
	}
}

// collect reads the examples. Their labels are added to those known.
func collect(ctx context.Context, examples iter.Seq2[Example, error], known []string, maxLabels int) (*dataset, error) {
	maxLabels = max(cmp.Or(maxLabels, defaultMaxLabels), len(known))
	d, ids := &dataset{groups: map[string][]int{}}, map[string]int32{}
	for id, label := range known {
		ids[label] = int32(id)
	}
	for example, err := range examples {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		labels, err := example.labels()
		if err != nil {
			return nil, fmt.Errorf("example %d %w", len(d.texts)+1, err)
		}
		row := make([]int32, len(labels))
		for i, label := range labels {
			if _, seen := ids[label]; !seen {
				if len(ids) == maxLabels {
					return nil, tooManyLabels(int64(len(d.texts)+1), maxLabels, label)
				}
				ids[label] = int32(len(ids))
			}
			row[i] = ids[label]
		}
		d.add(example)
		d.labelsOf = append(d.labelsOf, row)
	}
	d.dropEqualWeights()
	d.labels = slices.Sorted(maps.Keys(ids))
	if err := checkEnough(int64(len(d.texts)), d.labels); err != nil {
		return nil, err
	}
	d.renumber(ids)
	return d, nil
}

func checkEnough(examples int64, labels []string) error {
	switch {
	case examples == 0:
		return errors.New("there are no examples to train on")
	case len(labels) == 0:
		return errors.New("no example has a label")
	case len(labels) == 1:
		return fmt.Errorf("the only label is %q; a classifier needs examples of at least two", labels[0])
	}
	return nil
}

// renumber turns the labels' ids into their positions in order.
func (d *dataset) renumber(ids map[string]int32) {
	position := make([]int32, len(ids))
	for i, label := range d.labels {
		position[ids[label]] = int32(i)
	}
	d.sizes = make([]float64, len(ids))
	for i, row := range d.labelsOf {
		for at, id := range row {
			row[at] = position[id]
		}
		slices.Sort(row)
		d.labelsOf[i] = slices.Compact(row)
		d.multiLabel = d.multiLabel || len(d.labelsOf[i]) != 1
		for _, label := range d.labelsOf[i] {
			d.sizes[label]++
		}
	}
}

func (d *dataset) has(row, label int) bool { return slices.Contains(d.labelsOf[row], int32(label)) }

func (d *dataset) names(labels []int32) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = d.labels[label]
	}
	return names
}

// labelWeights returns how many times an example of each label counts.
func (c Config) labelWeights(labels []string, sizes []float64) []float64 {
	weights, average := make([]float64, len(labels)), mean(sizes)
	for i, label := range labels {
		weights[i] = cmp.Or(c.ClassWeights[label], 1)
		if c.BalanceClasses {
			weights[i] = average / max(sizes[i], 1)
		}
	}
	return weights
}

// weight returns how many times a row counts, apart from its labels' weights.
func (d *dataset) weight(row int) float64 {
	if d.weights == nil {
		return 1
	}
	return d.weights[row]
}
