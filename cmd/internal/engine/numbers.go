package engine

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
)

var (
	decimal = regexp.MustCompile(`^[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?$`)
	// thousands is one number to the English, and another to the Germans.
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
)

// parseNumber takes a decimal point or a decimal comma.
func parseNumber(label string) (float64, bool) {
	label = strings.TrimSpace(label)
	number, err := strconv.ParseFloat(strings.Replace(label, ",", ".", 1), 64)
	return number, err == nil && decimal.MatchString(label) && !thousands.MatchString(label)
}

// ErrNotNumber is for a label that had to be one. The error names the example's place.
var ErrNotNumber = errors.New("not a number")

// Value returns the example's label as a number.
func (e Example) Value() (float64, error) {
	if len(e.Labels) == 1 {
		if number, ok := parseNumber(e.Labels[0]); ok {
			return number, nil
		}
		if thousands.MatchString(strings.TrimSpace(e.Labels[0])) {
			return 0, fmt.Errorf("%s: the label %q is %w that all read alike, as its comma may mark decimals or thousands; write a point, or nothing, in its place", e.Place(), e.Labels[0], ErrNotNumber)
		}
	}
	return 0, fmt.Errorf("%s: the label %.40q is %w such as 4, -0.25 or 1200; mend it, or leave the row out", e.Place(), strings.Join(e.Labels, ", "), ErrNotNumber)
}

func (e Example) numeric() (classify.Example, error) {
	value, err := e.Value()
	return classify.Example{Text: e.Text, Value: value, Group: e.Group, Weight: e.Weight}, err
}

// inLibrary yields the examples as the library takes them for a model of labels or of numbers.
func inLibrary(examples []Example, isNumeric bool) iter.Seq2[classify.Example, error] {
	return func(yield func(classify.Example, error) bool) {
		for _, e := range examples {
			example, err := e.plain(), error(nil)
			if isNumeric {
				example, err = e.numeric()
			}
			if !yield(example, err) {
				return
			}
		}
	}
}

// areContinuous reports whether distinct labels are plainly measurements: many numbers,
// some with fractions. Whole numbers may be the codes of categories, and so may 1.1 beside
// 1.10, or 01.5. A few labels such as "n/a" are taken for faults in the column.
func areContinuous(labels []string) bool {
	const fewest = 10
	fractions, numbers := map[float64]bool{}, 0
	for _, label := range labels {
		if thousands.MatchString(label) { // It may be a fraction, and if so the user has to say.
			label = strings.Replace(label, ",", ".", 1)
		}
		number, ok := parseNumber(label)
		if !ok {
			continue
		}
		numbers++
		if number == math.Trunc(number) {
			continue
		}
		if isPadded := len(label) > 1 && label[0] == '0' && label[1] >= '0' && label[1] <= '9'; isPadded || fractions[number] && len(labels) < 10*fewest {
			return false
		}
		fractions[number] = true
	}
	return numbers >= fewest && 4*len(fractions) >= numbers && 10*numbers >= 8*len(labels)
}

// areMostlyUnique reports whether labels are numbers of which few recur, as prices do.
// As classes they could not be learnt.
func areMostlyUnique(labels []string, examples int) bool {
	const fewest = 30
	return len(labels) >= fewest && 2*len(labels) > examples && couldBeNumbers(labels)
}

// soleLabels returns the distinct labels, or none if an example has several or none.
func soleLabels(examples []Example) (labels []string) {
	isSeen := map[string]bool{}
	for _, e := range examples {
		if len(e.Labels) != 1 {
			return nil
		}
		if !isSeen[e.Labels[0]] {
			labels, isSeen[e.Labels[0]] = append(labels, e.Labels[0]), true
		}
	}
	return labels
}

// couldBeNumbers reports whether a model's labels might have been meant as numbers.
func couldBeNumbers(labels []string) bool {
	return len(labels) > 2 && !slices.ContainsFunc(labels, func(label string) bool {
		_, ok := parseNumber(label)
		return !ok
	})
}

const numericOption = fault.Option("numeric")

// Numeric reports whether m predicts a number.
func (m *Model) Numeric() bool { return m.Classifier != nil && m.Classifier.Numeric() }

// usualDecimals is how many a result's numbers have.
const usualDecimals = 4

// DecimalsOf returns how many show a numeric model's values to a ten-thousandth of their range.
func DecimalsOf(model *classify.Model) int {
	info := model.Info()
	return usualDecimals + max(0, -int(math.Floor(math.Log10(info.Most-info.Least)+0.5)))
}
