package cli

import (
	"errors"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/tfidf"
)

// vectorizerFlags are the flags of a command that fits a vectorizer or loads one.
type vectorizerFlags struct {
	fit   engine.Fit
	model vectorizerFlag
	in    input
}

func (f *vectorizerFlags) declare(t *option.Table, labels records.LabelUse) {
	f.model.declare(t)
	f.fit.Declare(t)
	f.in.declare(t, labels)
}

// resolve returns the model to apply, or else nil and the configuration to fit.
func (f *vectorizerFlags) resolve(inv *invocation) (*tfidf.Vectorizer, tfidf.Config, error) {
	v, err := f.model.load(&f.fit, &f.in)
	switch {
	case err != nil:
		return nil, tfidf.Config{}, err
	case v != nil:
		return v, v.Config(), nil
	}
	config, err := f.fit.Config(inv)
	return nil, config, err
}

// vectorizerFlag is --model for the commands that would otherwise fit one.
type vectorizerFlag struct{ path string }

func (f *vectorizerFlag) declare(t *option.Table) {
	t.Add("model", option.Input(&f.path), "apply the `FILE` that vectorize --save-model wrote, instead of fitting")
}

// load returns nil if there is no model. Otherwise it has in read the model's columns.
func (f *vectorizerFlag) load(fit *engine.Fit, in *input) (*tfidf.Vectorizer, error) {
	if f.path == "" {
		return nil, nil
	}
	if err := fit.RefuseBeside("model"); err != nil {
		return nil, err
	}
	v, err := readModel(f.path, tfidf.Read)
	if err != nil {
		return nil, err
	}
	source := v.Source()
	in.ModelTextColumns = source.TextColumns
	if in.Labels != records.LabelsIgnored {
		in.ModelLabelColumns, in.ModelLabelSeparator = source.LabelColumns, source.LabelSeparator
	}
	return v, nil
}

// blameNoTerms names the command's input in the error about a corpus with no terms.
func blameNoTerms(inv *invocation, err error) error {
	if errors.Is(err, tfidf.ErrNoTerms) {
		return inData(inv.inputName(), err)
	}
	return err
}
