package engine

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
)

// validation is the examples to estimate on. One that is also trained on would
// flatter the estimate, and is left out. A nil validation has none.
type validation struct {
	examples []Example
	isSeen   map[string]bool // by folded text
}

// ErrNoValidation is for a validation that is empty, or has only texts that are trained on.
var ErrNoValidation = errors.New("there are no examples to estimate on; validation needs texts that are not trained on")

func foldText(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func readValidation(examples iter.Seq2[Example, error]) (*validation, error) {
	if examples == nil {
		return nil, nil
	}
	v := &validation{isSeen: map[string]bool{}}
	for example, err := range examples {
		if err != nil {
			return nil, err
		}
		v.examples = append(v.examples, example)
		v.isSeen[foldText(example.Text)] = false
	}
	if len(v.examples) == 0 {
		return nil, ErrNoValidation
	}
	return v, nil
}

// exclude is given each text that is trained on.
func (v *validation) exclude(text string) {
	if v == nil {
		return
	}
	text = foldText(text)
	if _, isLater := v.isSeen[text]; isLater {
		v.isSeen[text] = true
	}
}

// checkUnseen is for after the last text that is trained on.
func (v *validation) checkUnseen() error {
	if v != nil && !slices.Contains(slices.Collect(maps.Values(v.isSeen)), false) {
		return ErrNoValidation
	}
	return nil
}

func (v *validation) score(ctx context.Context, host Host, trained *Trained) (err error) {
	if v == nil {
		return nil
	}
	if err := v.checkUnseen(); err != nil {
		return err
	}
	all := len(v.examples)
	unseen := slices.DeleteFunc(v.examples, func(e Example) bool { return v.isSeen[foldText(e.Text)] })
	trained.Seen = all - len(unseen)
	if trained.Model.Numeric() {
		trained.NumberValidation, _, err = trained.Model.EvaluateNumbers(ctx, inLibrary(unseen, true))
		return err
	}
	trained.Validation, err = trained.Model.Evaluate(ctx, inLibrary(unseen, false))
	if err != nil {
		return err
	}
	labels := trained.Model.Labels()
	warnAboutForeignLabels(host, func(label string) bool { return slices.Contains(labels, label) }, trained.Validation.Labels)
	return nil
}
